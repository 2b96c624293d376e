// Package inventory holds what a cluster offers: classes, nodes, volumes, CRDs and KubeDirectorApps.
package inventory

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmoor/podmoor/internal/manifest"
)

// The kinds in an inventory, as `Kind.group`.
const (
	StorageClassKind  = "StorageClass.storage.k8s.io"
	PriorityClassKind = "PriorityClass.scheduling.k8s.io"
	VolumeKind        = "PersistentVolume"
	NodeKind          = "Node"
	AppKind           = "KubeDirectorApp.kubedirector.hpe.com"
	CRDKind           = "CustomResourceDefinition.apiextensions.k8s.io"
)

// Inventory is such objects from one source, in order. The zero value is empty.
type Inventory struct {
	StorageClasses  []StorageClass
	PriorityClasses []PriorityClass
	Volumes         []Volume
	Apps            []App
	Nodes           []*corev1.Node
	CRDs            CRDs
	// FetchApp, if set, is asked for a KubeDirectorCluster's app that is not in Apps. It returns the zero App if there is none.
	FetchApp func(cluster manifest.Ref, name, releaseNamespace string) (App, error)
}

// Holds reports whether objects of a type belong in an inventory.
func Holds(t manifest.Type) bool {
	switch t.GroupKind() {
	case StorageClassKind, PriorityClassKind, VolumeKind, NodeKind, AppKind, CRDKind:
		return true
	}
	return false
}

// Load reads files and directories of manifests.
func Load(paths []string) (*Inventory, error) {
	inventory := &Inventory{}
	for _, path := range paths {
		files, err := manifest.Files(path)
		if err != nil {
			return nil, fmt.Errorf("cannot read the inventory: %w", err)
		}
		var found Inventory
		if err := manifest.EachDocument(manifest.ScanFiles(files), found.addDocument); err != nil {
			return nil, err
		}
		// An inventory that is silently empty would switch its checks off.
		if found.isEmpty() {
			return nil, fmt.Errorf("the inventory %s holds no class, node, volume, CRD or KubeDirectorApp; check the path", path)
		}
		inventory.Append(&found)
	}
	return inventory, nil
}

func (v *Inventory) addDocument(document manifest.Document) error {
	if kind, sure := manifest.Sniff(document.Body()); sure && kind.GroupKind() == CRDKind {
		v.CRDs.AddUnparsed(document)
		return nil
	}
	return document.Walk(Holds, func(object manifest.Object) error {
		v.Add(object)
		return nil
	})
}

func (v *Inventory) isEmpty() bool {
	return len(v.StorageClasses)+len(v.PriorityClasses)+len(v.Volumes)+len(v.Apps)+len(v.Nodes)+len(v.CRDs.list) == 0
}

// Add takes in an object, if it is of a kind that belongs here.
func (v *Inventory) Add(object manifest.Object) {
	switch object.GroupKind() {
	case StorageClassKind:
		v.StorageClasses = append(v.StorageClasses, ReadStorageClass(object))
	case PriorityClassKind:
		v.PriorityClasses = append(v.PriorityClasses, ReadPriorityClass(object))
	case VolumeKind:
		v.Volumes = append(v.Volumes, readVolume(object))
	case AppKind:
		v.Apps = append(v.Apps, ReadApp(object))
	case NodeKind:
		v.Nodes = append(v.Nodes, readNode(object))
	case CRDKind:
		v.CRDs.addParsed(object.Node)
	}
}

// Append takes in everything of another inventory.
func (v *Inventory) Append(other *Inventory) {
	v.StorageClasses = append(v.StorageClasses, other.StorageClasses...)
	v.PriorityClasses = append(v.PriorityClasses, other.PriorityClasses...)
	v.Volumes = append(v.Volumes, other.Volumes...)
	v.Apps = append(v.Apps, other.Apps...)
	v.Nodes = append(v.Nodes, other.Nodes...)
	v.CRDs.append(other.CRDs)
}

// With returns the inventory in which the objects of another supersede their namesakes.
func (v *Inventory) With(newer *Inventory) *Inventory {
	merged := &Inventory{
		StorageClasses:  supersede(v.StorageClasses, newer.StorageClasses, func(c StorageClass) string { return c.Name }),
		PriorityClasses: supersede(v.PriorityClasses, newer.PriorityClasses, func(c PriorityClass) string { return c.Name }),
		Volumes:         supersede(v.Volumes, newer.Volumes, func(v Volume) string { return v.Name }),
		Apps:            supersede(v.Apps, newer.Apps, func(a App) string { return a.Namespace + "/" + a.Name }),
		Nodes:           supersede(v.Nodes, newer.Nodes, func(n *corev1.Node) string { return n.Name }),
	}
	merged.FetchApp = v.FetchApp
	merged.CRDs.append(v.CRDs)
	merged.CRDs.append(newer.CRDs)
	return merged
}

func supersede[T any](older, newer []T, name func(T) string) []T {
	superseded := map[string]bool{}
	for _, item := range newer {
		superseded[name(item)] = true
	}
	return append(slices.DeleteFunc(slices.Clone(older), func(item T) bool { return superseded[name(item)] }), newer...)
}
