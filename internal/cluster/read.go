package cluster

import (
	"cmp"
	"errors"
	"path"

	"k8s.io/client-go/rest"

	"github.com/podmoor/podmoor/internal/finding"
	"github.com/podmoor/podmoor/internal/inventory"
	"github.com/podmoor/podmoor/internal/manifest"
	"github.com/podmoor/podmoor/internal/yamltree"
)

// builtInPlural saves a request to discovery for each kind that every cluster has.
func builtInPlural(t manifest.Type) string {
	return map[string]string{
		"Pod": "pods", "PersistentVolumeClaim": "persistentvolumeclaims", "StatefulSet.apps": "statefulsets", "Job.batch": "jobs",
		inventory.VolumeKind: "persistentvolumes", inventory.StorageClassKind: "storageclasses",
		inventory.PriorityClassKind: "priorityclasses", inventory.CRDKind: "customresourcedefinitions",
	}[t.GroupKind()]
}

// Find implements upgrade.Installed.
func (c *Client) Find(ref manifest.Ref, releaseNamespace string) (object manifest.Object, found bool, err error) {
	// The cluster's own kinds are the ones that an inventory holds.
	plural, namespaced := builtInPlural(ref.Type), !inventory.Holds(ref.Type)
	if plural == "" {
		resource, served, err := c.resource(ref.Type)
		if err != nil || !served {
			return object, false, err
		}
		plural, namespaced = resource.Name, resource.Namespaced
	}
	namespace := cmp.Or(ref.Namespace, releaseNamespace)
	if ref.Name == "" || len(rest.IsValidPathSegmentName(ref.Name))+len(rest.IsValidPathSegmentName(namespace)) > 0 {
		return object, false, nil
	}
	prefix := groupPath(ref.Type)
	if namespaced {
		if namespace == "" {
			// A guess that missed would find nothing installed, and let any change through.
			return object, false, errors.New("it has no namespace, and Helm does not pass on the release's; pass it with --namespace")
		}
		prefix = path.Join(prefix, "namespaces", namespace)
	}
	body, err := c.get(path.Join(prefix, plural, ref.Name), nil)
	if err == nil {
		err = eachObject(body, func(read manifest.Object) { object, found = read, true })
	}
	return object, found, err
}

// Inventory lists the classes, and the nodes unless no check needs them. CRDs
// and KubeDirectorApps are read one by one, if and when they are needed.
func (c *Client) Inventory(policy finding.Policy) (*inventory.Inventory, error) {
	found := &inventory.Inventory{}
	paths := []string{"/apis/storage.k8s.io/v1/storageclasses", "/apis/scheduling.k8s.io/v1/priorityclasses"}
	if !policy.Ignores(finding.Unschedulable) {
		paths = append(paths, "/api/v1/nodes")
	}
	for _, path := range paths {
		if err := c.list(path, found.Add); err != nil {
			return nil, err
		}
	}
	found.CRDs.Fetch = c.crd
	found.FetchApp = func(cluster manifest.Ref, name, releaseNamespace string) (inventory.App, error) {
		cluster.Kind, cluster.Name = "KubeDirectorApp", name
		app, _, err := c.Find(cluster, releaseNamespace)
		return inventory.ReadApp(app), err
	}
	return found, nil
}

func (c *Client) crd(t manifest.Type) (*yamltree.Node, error) {
	resource, served, err := c.resource(t)
	if err != nil || !served {
		return nil, err
	}
	kind := manifest.Type{APIVersion: "apiextensions.k8s.io/v1", Kind: "CustomResourceDefinition"}
	crd, _, err := c.Find(manifest.Ref{Type: kind, Name: resource.Name + "." + t.Group()}, "")
	return crd.Node, err
}
