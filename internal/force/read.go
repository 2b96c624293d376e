package force

import (
	"cmp"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmoor/podmoor/internal/catalog"
	"github.com/podmoor/podmoor/internal/yamltree"
)

// checkType refuses a field's value that Kubernetes would not take and a filter could not extend.
func checkType(site catalog.Site, field catalog.Field, value *node) error {
	wrong := func(at *node, path yamltree.Path, want string) error {
		return yamltree.WrongType(at, slices.Concat(site.Path(field), path), want)
	}
	switch {
	case yamltree.IsNull(value):
	case field == catalog.NodeSelector && !yamltree.IsMapping(value):
		return wrong(value, nil, "a mapping")
	case field == catalog.NodeSelector && site.ByAffinity:
		_, err := readAffinity(site, value)
		return err
	case field == catalog.NodeSelector:
		for key, label := range yamltree.Entries(value) {
			if !yamltree.IsScalar(label) {
				return wrong(label, yamltree.Keys(key.Value), "a string")
			}
		}
	case field == catalog.Tolerations && !yamltree.IsSequence(value):
		return wrong(value, nil, "a list")
	case field == catalog.Tolerations:
		for i, item := range value.Content {
			if !yamltree.IsMapping(item) && !yamltree.IsNull(item) {
				return wrong(item, yamltree.Path{}.Item(i, ""), "a mapping")
			}
		}
	case !yamltree.IsScalar(value):
		return wrong(value, nil, "a string")
	}
	return nil
}

func readAffinity(site catalog.Site, nodeAffinity *node) (affinity *corev1.NodeSelector, err error) {
	required := yamltree.Get(nodeAffinity, Required)
	if !yamltree.IsNull(required) && yamltree.Decode(required, &affinity) != nil {
		path := site.Below(site.NodeAffinity).Key(Required)
		err = &yamltree.Error{Line: required.Line, Message: path.String() + " must hold nodeSelectorTerms, a list of terms whose expressions have lists of strings as values"}
	}
	return affinity, err
}

// set stores a field's value.
func (v *Values) set(site catalog.Site, field catalog.Field, value *node) {
	switch field {
	case catalog.NodeSelector:
		if site.ByAffinity {
			value = labelsOfAffinity(value)
		}
		v.NodeSelector = yamltree.TextMap(value)
	case catalog.Tolerations:
		v.Tolerations = ReadTolerations(value)
	case catalog.PriorityClassName:
		v.PriorityClassName = yamltree.OptionalText(value)
	case catalog.StorageClassName:
		v.StorageClassName = yamltree.OptionalText(value)
	}
}

// ReadTolerations reads a list of tolerations, and spells out the default operator.
func ReadTolerations(list *node) []corev1.Toleration {
	var tolerations []corev1.Toleration
	for _, item := range yamltree.Items(list) {
		t := tolerated(item)
		toleration := corev1.Toleration{Key: t.key, Operator: corev1.TolerationOperator(t.operator), Value: t.value, Effect: corev1.TaintEffect(t.effect)}
		if text := yamltree.GetText(item, "tolerationSeconds"); text != "" {
			seconds, _ := strconv.ParseInt(text, 10, 64)
			toleration.TolerationSeconds = &seconds
		}
		tolerations = append(tolerations, toleration)
	}
	return tolerations
}

func readPod(site catalog.Site, root *node) *Pod {
	pod := &Pod{HostNetwork: yamltree.GetText(site.Node, "hostNetwork") == "true"}
	for _, volume := range yamltree.Items(yamltree.Get(site.Node, "volumes")) {
		if name := yamltree.GetText(volume, "persistentVolumeClaim", "claimName"); name != "" {
			pod.Mounts = append(pod.Mounts, name)
		}
	}
	if site.Follows != "" {
		pod.Follows = yamltree.GetText(root, "metadata", "labels", site.Follows)
	}
	return pod
}

func readClaim(site catalog.Site, root *node) *Claim {
	spec := site.ClaimSpec.In(site.Node)
	claim := &Claim{
		Name:      claimName(site, root),
		Size:      yamltree.Text(site.Size.In(site.Node)),
		Tied:      yamltree.GetText(spec, "volumeName") != "" || !yamltree.IsNull(yamltree.Get(spec, "selector")),
		Ephemeral: site.IsEphemeral(),
	}
	for _, mode := range yamltree.Items(yamltree.Get(spec, "accessModes")) {
		claim.AccessModes = append(claim.AccessModes, yamltree.Text(mode))
	}
	return claim
}

// claimName is the name in the claim's metadata, or else the last telling one on the way to it.
func claimName(site catalog.Site, root *node) string {
	if metadata, ok := site.Metadata(); ok {
		if name := yamltree.GetText(metadata.In(root), "name"); name != "" {
			return name
		}
	}
	for _, step := range slices.Backward(site.Base) {
		if step.Name != "" && (step.IsItem || !isBoilerplate(step.Name)) {
			return step.Name
		}
	}
	return yamltree.GetText(root, "metadata", "name")
}

// LegacyClassPath leads to the annotation that beats a claim's storageClassName; nil if the claim has no metadata.
func LegacyClassPath(site catalog.Site) yamltree.Path {
	if metadata, ok := site.Metadata(); ok {
		return metadata.Key("annotations", corev1.BetaStorageClassAnnotation)
	}
	return nil
}

// ClassInEffect returns the value that decides a claim's class, or nil.
func ClassInEffect(site catalog.Site, root *node) *node {
	if !site.Takes(catalog.StorageClassName) {
		return nil
	}
	var legacy *node
	if path := LegacyClassPath(site); path != nil {
		legacy = path.In(root)
	}
	own, inSpec := site.Path(catalog.StorageClassName).In(root), yamltree.Get(site.ClaimSpec.In(site.Node), "storageClassName")
	return cmp.Or(unlessNull(legacy), unlessNull(own), unlessNull(inSpec))
}

func unlessNull(value *node) *node {
	if yamltree.IsNull(value) {
		return nil
	}
	return value
}
