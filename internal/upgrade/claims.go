package upgrade

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/podmoor/podmoor/internal/catalog"
	"github.com/podmoor/podmoor/internal/finding"
	"github.com/podmoor/podmoor/internal/force"
	"github.com/podmoor/podmoor/internal/inventory"
	"github.com/podmoor/podmoor/internal/prose"
	"github.com/podmoor/podmoor/internal/yamltree"
)

// class is the two places in which a claim can name its class.
type class struct{ field, legacy *node }

func classOf(claim *node) class {
	return class{yamltree.Get(claim, "spec", "storageClassName"), yamltree.Get(claim, "metadata", "annotations", corev1.BetaStorageClassAnnotation)}
}

func (c class) String() string {
	if !yamltree.IsNull(c.legacy) {
		return prose.Class(yamltree.OptionalText(c.legacy)) + " in the legacy annotation"
	}
	return prose.Class(yamltree.OptionalText(c.field))
}

func (c class) equals(other class) bool {
	return yamltree.Equal(c.field, other.field) && yamltree.Equal(c.legacy, other.legacy)
}

func (u *update) pinClass(target int, installed class) force.Pin {
	return force.Pin{
		Target: target, Field: catalog.StorageClassName, Value: installed.field,
		With: []catalog.Seed{{Path: force.LegacyClassPath(u.Sites[target]), Value: installed.legacy}},
	}
}

// compareClaim follows the API server's rules for a PersistentVolumeClaim's class.
func (u *update) compareClaim() {
	old, updated := classOf(u.installed.Node), classOf(u.Node)
	from := old.String()
	hadField, hadLegacy := !yamltree.IsNull(old.field), !yamltree.IsNull(old.legacy)
	keepsLegacy := yamltree.Equal(old.legacy, updated.legacy)
	var allowed bool
	switch {
	case len(u.Targets) == 0 || old.equals(updated):
		allowed = true
	case hadField:
		// A manifest without a class leaves the cluster's default be, but removes one that a manifest gave.
		allowed = keepsLegacy && u.live && yamltree.IsNull(updated.field) && !isClassFromManifest(u.installed.Node)
	case hadLegacy:
		allowed = yamltree.Equal(updated.field, old.legacy) && (keepsLegacy || yamltree.IsNull(updated.legacy))
	case u.live:
		allowed = keepsLegacy
	default:
		from = "the cluster's default class"
		allowed = keepsLegacy && slices.ContainsFunc(u.Inventory.StorageClasses, func(c inventory.StorageClass) bool {
			return c.IsDefault && c.Name == yamltree.Text(updated.field)
		})
	}
	if !allowed {
		u.refuse(fmt.Sprintf("claim %q would move from %s to %s", u.Name, from, updated),
			"back up the data, run "+u.kubectlDelete("pvc")+", upgrade and restore; existing volumes keep their class", u.pinClass(0, old))
	}
}

// isClassFromManifest reports whether a client, and not the cluster, set a live claim's class.
func isClassFromManifest(claim *node) bool {
	return slices.ContainsFunc(yamltree.Items(yamltree.Get(claim, "metadata", "managedFields")), func(entry *node) bool {
		return yamltree.GetText(entry, "manager") != "kube-controller-manager" && yamltree.Get(entry, "fieldsV1", "f:spec", "f:storageClassName") != nil
	})
}

// compareClaimTemplates compares a StatefulSet's, of which nothing may change.
func (u *update) compareClaimTemplates() error {
	old := yamltree.Items(yamltree.Get(u.installed.Node, "spec", "volumeClaimTemplates"))
	updated := yamltree.Items(yamltree.Get(u.Node, "spec", "volumeClaimTemplates"))
	recreate := "run " + u.kubectlDelete("statefulset", "--cascade=orphan") + " and upgrade again; existing volumes keep their class"
	if !slices.Equal(names(old), names(updated)) {
		u.found.Add(u.Subject(), finding.ImmutableField,
			fmt.Sprintf("its claim templates would change from %q to %q, which Kubernetes forbids", names(old), names(updated)), recreate)
		return nil
	}
	for target, t := range u.Targets {
		if t.Claim == nil || t.Claim.Ephemeral {
			continue
		}
		i := t.Base[len(t.Base)-2].Index
		u.compareTemplateClass(target, old[i], recreate)
		changed, err := otherChanges(old[i], updated[i])
		if err != nil {
			return fmt.Errorf("cannot compare %s with the installed one: %w", t.Describe(), err)
		}
		if len(changed) > 0 {
			u.found.Add(u.Record.About(t), finding.ImmutableField,
				fmt.Sprintf("%s would change its %s, which Kubernetes forbids", t.Describe(), prose.List(changed, "and")), "undo that in the chart's values, or "+recreate)
		}
	}
	return nil
}

// compareTemplateClass refuses any change to how a claim template names its class.
func (u *update) compareTemplateClass(target int, installed *node, recreate string) {
	t := u.Targets[target]
	if from, to := classOf(installed), classOf(t.Base.Parent().In(u.Node)); !from.equals(to) {
		u.refuse(fmt.Sprintf("%s would move from %s to %s", t.Describe(), from, to), recreate, u.pinClass(target, from))
	}
}

func names(templates []*node) []string {
	names := make([]string, len(templates))
	for i, template := range templates {
		names[i] = yamltree.GetText(template, "metadata", "name")
	}
	return names
}

// otherChanges names what differs between two claim templates, their class apart.
func otherChanges(old, updated *node) (changed []string, err error) {
	var claims [2]corev1.PersistentVolumeClaim
	for i, template := range []*node{old, updated} {
		if err := yamltree.Decode(template, &claims[i]); err != nil {
			return nil, err
		}
		claims[i].Spec.StorageClassName = nil
		delete(claims[i].Annotations, corev1.BetaStorageClassAnnotation)
		if claims[i].Spec.VolumeMode == nil {
			claims[i].Spec.VolumeMode = new(corev1.PersistentVolumeFilesystem)
		}
	}
	a, b := claims[0], claims[1]
	note := func(what string, same bool) {
		if !same {
			changed = append(changed, what)
		}
	}
	note("size", equality.Semantic.DeepEqual(a.Spec.Resources, b.Spec.Resources))
	note("labels", equality.Semantic.DeepEqual(a.Labels, b.Labels))
	note("annotations", equality.Semantic.DeepEqual(a.Annotations, b.Annotations))
	a.Spec.Resources = b.Spec.Resources
	note("spec", equality.Semantic.DeepEqual(a.Spec, b.Spec))
	return changed, nil
}
