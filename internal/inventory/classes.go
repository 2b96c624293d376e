package inventory

import (
	"cmp"
	"strconv"

	"github.com/podmoor/podmoor/internal/manifest"
	"github.com/podmoor/podmoor/internal/yamltree"
)

// NoProvisioner is the provisioner of a class whose volumes are made by hand.
const NoProvisioner = "kubernetes.io/no-provisioner"

// StorageClass is one with the API server's defaults filled in.
type StorageClass struct {
	manifest.Object
	Provisioner, ReclaimPolicy, BindingMode string
	Parameters                              map[string]string
	IsDefault, StatesExpansion              bool
}

// ReadStorageClass reads a StorageClass.
func ReadStorageClass(object manifest.Object) StorageClass {
	annotations := yamltree.Get(object.Node, "metadata", "annotations")
	return StorageClass{
		Object:        object.Header(),
		Provisioner:   yamltree.GetText(object.Node, "provisioner"),
		ReclaimPolicy: cmp.Or(yamltree.GetText(object.Node, "reclaimPolicy"), "Delete"),
		BindingMode:   cmp.Or(yamltree.GetText(object.Node, "volumeBindingMode"), "Immediate"),
		Parameters:    yamltree.TextMap(yamltree.Get(object.Node, "parameters")),
		IsDefault: yamltree.GetText(annotations, "storageclass.kubernetes.io/is-default-class") == "true" ||
			yamltree.GetText(annotations, "storageclass.beta.kubernetes.io/is-default-class") == "true",
		StatesExpansion: !yamltree.IsNull(yamltree.Get(object.Node, "allowVolumeExpansion")),
	}
}

// PriorityClass is one with the API server's defaults filled in.
type PriorityClass struct {
	manifest.Object
	Value            int64
	PreemptionPolicy string
	IsDefault        bool
}

// ReadPriorityClass reads a PriorityClass.
func ReadPriorityClass(object manifest.Object) PriorityClass {
	// Out of range gives the largest value, which is then reported as too high.
	value, _ := strconv.ParseInt(yamltree.GetText(object.Node, "value"), 10, 64)
	return PriorityClass{
		Object:           object.Header(),
		Value:            value,
		PreemptionPolicy: cmp.Or(yamltree.GetText(object.Node, "preemptionPolicy"), "PreemptLowerPriority"),
		IsDefault:        yamltree.GetText(object.Node, "globalDefault") == "true",
	}
}

// BuiltInPriorityClasses returns those that every cluster has.
func BuiltInPriorityClasses() []string {
	return []string{"system-cluster-critical", "system-node-critical"}
}

// StaticClasses returns true for each storage class without a provisioner.
func (v *Inventory) StaticClasses() map[string]bool {
	static := map[string]bool{}
	for _, class := range v.StorageClasses {
		if class.Provisioner == NoProvisioner {
			static[class.Name] = true
		}
	}
	return static
}
