package upgrade

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/podmoor/podmoor/internal/finding"
	"github.com/podmoor/podmoor/internal/inventory"
	"github.com/podmoor/podmoor/internal/manifest"
	"github.com/podmoor/podmoor/internal/prose"
	"github.com/podmoor/podmoor/internal/yamltree"
)

// changes lists the fields that differ, each with its old and new value.
type changes []string

func (c *changes) note(field, from, to string) {
	if from != to {
		*c = append(*c, fmt.Sprintf("%s from %q to %q", field, from, to))
	}
}

// noteKeys names the keys alone: a parameter or a volume attribute may be a credential.
func (c *changes) noteKeys(prefix string, from, to map[string]string) {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(from)), maps.Keys(to))
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		old, had := from[key]
		if updated, has := to[key]; old != updated || had != has {
			*c = append(*c, prefix+key)
		}
	}
}

func (g *Guard) reviewClusterObject(object, installed manifest.Object, exists bool) finding.List {
	var found finding.List
	var changed changes
	var isDefault, wasDefault bool
	about, affected := g.About(object), "existing volumes keep the old parameters"
	switch object.GroupKind() {
	case inventory.StorageClassKind:
		old, updated := inventory.ReadStorageClass(installed), inventory.ReadStorageClass(object)
		changed.note("provisioner", old.Provisioner, updated.Provisioner)
		changed.noteKeys("parameters.", old.Parameters, updated.Parameters)
		changed.note("reclaimPolicy", old.ReclaimPolicy, updated.ReclaimPolicy)
		changed.note("volumeBindingMode", old.BindingMode, updated.BindingMode)
		wasDefault, isDefault = old.IsDefault, updated.IsDefault
	case inventory.PriorityClassKind:
		old, updated := inventory.ReadPriorityClass(installed), inventory.ReadPriorityClass(object)
		changed.note("value", fmt.Sprint(old.Value), fmt.Sprint(updated.Value))
		changed.note("preemptionPolicy", old.PreemptionPolicy, updated.PreemptionPolicy)
		wasDefault, isDefault, affected = old.IsDefault, updated.IsDefault, "running pods keep the old priority"
	default:
		if exists {
			reviewVolume(&found, about, installed, object)
		}
	}
	if isDefault && !wasDefault {
		found.Add(about, finding.DefaultChanged, "it becomes the default, for everything in the cluster that names no class", "make sure that this is meant")
	}
	switch change := "it would change " + prose.Some(changed, 5); {
	case !exists || len(changed) == 0:
	case isReplacedByArgoCD(object):
		found.Add(about, finding.RecreatedClass, change+", so Argo CD will delete and recreate it; "+affected, "add a class with a new name if that matters")
	default:
		found.Add(about, finding.ImmutableField, change+", which Kubernetes forbids",
			fmt.Sprintf("add a class with a new name, or run `kubectl delete %s %s` first; %s", strings.ToLower(object.Kind), object.Name, affected))
	}
	return found
}

func isReplacedByArgoCD(object manifest.Object) bool {
	annotation := yamltree.GetText(object.Node, "metadata", "annotations", "argocd.argoproj.io/sync-options")
	options := strings.Split(strings.ReplaceAll(annotation, " ", ""), ",")
	return slices.Contains(options, "Replace=true") && slices.Contains(options, "Force=true")
}

func reviewVolume(found *finding.List, about finding.Subject, installed, object manifest.Object) {
	old, updated := diskOf(installed), diskOf(object)
	if isLive(installed) && len(updated) > 0 {
		// The API server fills in defaults that the manifest never had.
		maps.DeleteFunc(old, func(key, _ string) bool { return updated[key] == "" })
	}
	var changed changes
	if changed.noteKeys("spec.", old, updated); len(changed) > 0 {
		found.Add(about, finding.VolumeChanged, "it would stand for another disk, as it changes "+prose.Some(changed, 5),
			"leave it as it is, and add a PersistentVolume with a new name")
	}
	if policy := reclaimPolicy(object); reclaimPolicy(installed) == "Retain" && policy != "Retain" {
		found.Add(about, finding.VolumeChanged, fmt.Sprintf("its reclaim policy would change from Retain to %s, so deleting its claim would destroy the data", policy),
			"keep persistentVolumeReclaimPolicy: Retain")
	}
}

func reclaimPolicy(volume manifest.Object) string {
	return cmp.Or(yamltree.GetText(volume.Node, "spec", "persistentVolumeReclaimPolicy"), "Retain")
}

// diskOf returns the values of a PersistentVolume's source, by their paths.
func diskOf(volume manifest.Object) map[string]string {
	disk := map[string]string{}
	var flatten func(path string, value *node)
	flatten = func(path string, value *node) {
		if text := yamltree.Text(value); text != "" && text != "false" {
			disk[path] = text
		}
		for key, child := range yamltree.Entries(value) {
			// The one part of a source that may be added later.
			if key.Value != "controllerExpandSecretRef" {
				flatten(path+"."+key.Value, child)
			}
		}
		for i, item := range yamltree.Items(value) {
			flatten(fmt.Sprintf("%s[%d]", path, i), item)
		}
	}
	for key, value := range yamltree.Entries(yamltree.Get(volume.Node, "spec")) {
		if yamltree.IsMapping(value) && !slices.Contains([]string{"capacity", "claimRef", "nodeAffinity"}, key.Value) {
			flatten(key.Value, value)
		}
	}
	return disk
}
