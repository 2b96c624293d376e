package judge

import (
	"slices"
	"strings"
)

// PodSpec returns the pod of a built-in workload, or nil. An object without a kind is a PodList's item.
func PodSpec(object Object) Object {
	path := map[string]string{
		"": "spec", "Pod": "spec", "PodTemplate": "template.spec", "CronJob": "spec.jobTemplate.spec.template.spec",
	}[Text(object, "kind")]
	if slices.Contains([]string{"Deployment", "StatefulSet", "DaemonSet", "ReplicaSet", "ReplicationController", "Job"}, Text(object, "kind")) {
		path = "spec.template.spec"
	}
	if spec, ok := At(object, path).(Object); ok && !IsCustom(object) {
		return spec
	}
	return nil
}

// IsCustom reports whether an object in the tests' data is a custom resource.
func IsCustom(object Object) bool {
	group, _, _ := strings.Cut(Text(object, "apiVersion"), "/")
	return strings.Contains(group, ".") && (!strings.HasSuffix(group, ".k8s.io") || group == "sparkoperator.k8s.io")
}

// Claims returns the claims and claim templates of a built-in object.
func Claims(object Object) []Object {
	var candidates []any
	switch kind := Text(object, "kind"); {
	case IsCustom(object):
	case kind == "PersistentVolumeClaim":
		candidates = []any{object}
	case kind == "StatefulSet":
		candidates = slices.Clone(Items(object, "spec.volumeClaimTemplates"))
	}
	for _, volume := range Items(PodSpec(object), "volumes") {
		candidates = append(candidates, At(volume, "ephemeral.volumeClaimTemplate"))
	}
	var claims []Object
	for _, candidate := range candidates {
		if claim, ok := candidate.(Object); ok {
			claims = append(claims, claim)
		}
	}
	return claims
}

// ApplyReference does to a built-in object what fixtures/reference-patch.yaml asks for, in force or in replace mode.
func ApplyReference(object Object, replace bool) {
	if pod := PodSpec(object); pod != nil {
		applyToPod(pod, replace)
	}
	for _, claim := range Claims(object) {
		if Text(claim, "spec.volumeName") != "" || At(claim, "spec.selector") != nil {
			continue
		}
		mapping(claim, "spec")["storageClassName"] = "fast-ssd"
		drop(At(claim, "metadata.annotations"), "volume.beta.kubernetes.io/storage-class")
	}
}

func applyToPod(pod Object, replace bool) {
	if replace {
		pod["nodeSelector"], pod["tolerations"] = nil, nil
		drop(pod, "nodeName")
		drop(At(pod, "affinity.nodeAffinity"), "requiredDuringSchedulingIgnoredDuringExecution")
	}
	mapping(pod, "nodeSelector")["pool"] = "batch"
	tolerations := Items(pod, "tolerations")
	isWanted := func(t any) bool {
		operator := Text(t, "operator")
		return Text(t, "key") == "dedicated" && Text(t, "value") == "batch" && Text(t, "effect") == "NoSchedule" && (operator == "" || operator == "Equal")
	}
	if !slices.ContainsFunc(tolerations, isWanted) {
		pod["tolerations"] = append(tolerations, Object{"key": "dedicated", "operator": "Equal", "value": "batch", "effect": "NoSchedule"})
	}
	if pod["priorityClassName"] != "high-priority" {
		pod["priorityClassName"] = "high-priority"
		drop(pod, "priority")
		drop(pod, "preemptionPolicy")
	}
}

func mapping(parent Object, key string) Object {
	child, ok := parent[key].(Object)
	if !ok {
		child = Object{}
		parent[key] = child
	}
	return child
}

// drop leaves a null alone: it is absent already.
func drop(parent any, key string) {
	if object, ok := parent.(Object); ok && object[key] != nil {
		delete(object, key)
	}
}
