package inventory

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/podmoor/podmoor/internal/manifest"
	"github.com/podmoor/podmoor/internal/patch"
	"github.com/podmoor/podmoor/internal/yamltree"
)

// Volume is a PersistentVolume.
type Volume struct {
	manifest.Object
	Class string
	// IsShared is true for ReadWriteMany.
	IsShared bool
}

func readVolume(object manifest.Object) Volume {
	modes := yamltree.Items(yamltree.Get(object.Node, "spec", "accessModes"))
	return Volume{
		Object:   object.Header(),
		Class:    yamltree.GetText(object.Node, "spec", "storageClassName"),
		IsShared: slices.ContainsFunc(modes, func(mode *yamltree.Node) bool { return mode.Value == string(corev1.ReadWriteMany) }),
	}
}

// App is a KubeDirectorApp.
type App struct {
	Namespace, Name string
	// MinStorage is by role.
	MinStorage map[string]patch.MinStorage
}

// ReadApp reads a KubeDirectorApp.
func ReadApp(object manifest.Object) App {
	app := App{object.Namespace, object.Name, map[string]patch.MinStorage{}}
	for _, role := range yamltree.Items(yamltree.Get(object.Node, "spec", "roles")) {
		if size, err := resource.ParseQuantity(yamltree.GetText(role, "minStorage", "size")); err == nil {
			app.MinStorage[yamltree.GetText(role, "id")] = patch.MinStorage{
				Size:                   size,
				EphemeralModeSupported: yamltree.GetText(role, "minStorage", "ephemeralModeSupported") == "true",
			}
		}
	}
	return app
}

func readNode(object manifest.Object) *corev1.Node {
	node := &corev1.Node{}
	node.Name, node.Labels = object.Name, yamltree.TextMap(yamltree.Get(object.Node, "metadata", "labels"))
	for _, taint := range yamltree.Items(yamltree.Get(object.Node, "spec", "taints")) {
		node.Spec.Taints = append(node.Spec.Taints, corev1.Taint{
			Key:    yamltree.GetText(taint, "key"),
			Value:  yamltree.GetText(taint, "value"),
			Effect: corev1.TaintEffect(yamltree.GetText(taint, "effect")),
		})
	}
	// The scheduler treats a cordoned node as if it had this taint.
	if yamltree.GetText(object.Node, "spec", "unschedulable") == "true" {
		node.Spec.Taints = append(node.Spec.Taints, corev1.Taint{Key: corev1.TaintNodeUnschedulable, Effect: corev1.TaintEffectNoSchedule})
	}
	return node
}
