package check

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/podmoor/podmoor/internal/catalog"
	"github.com/podmoor/podmoor/internal/finding"
	"github.com/podmoor/podmoor/internal/force"
	"github.com/podmoor/podmoor/internal/inventory"
	"github.com/podmoor/podmoor/internal/manifest"
	"github.com/podmoor/podmoor/internal/patch"
)

// highestUserPriority is the most that the API server allows a class which is not built in.
const highestUserPriority = 1_000_000_000

func (e *end) checkStorageClasses() {
	shared := e.sharedClasses()
	var firstDefault *inventory.StorageClass
	for _, class := range e.known.StorageClasses {
		about := e.About(class.Object)
		if class.IsDefault && firstDefault == nil {
			firstDefault = &class
		} else if class.IsDefault && class.Name != firstDefault.Name {
			e.found.AddAt(e.platformSeverity(), about, finding.MultipleDefaults,
				fmt.Sprintf("it is a default class, and so is %q (%s)", firstDefault.Name, firstDefault.Position),
				"keep the is-default-class annotation on one")
		}
		if class.File == manifest.Cluster {
			continue
		}
		if base := filepath.Base(class.File); class.File != manifest.Stdin && strings.TrimSuffix(base, filepath.Ext(base)) != class.Name {
			e.found.Add(about, finding.ClassFileName, fmt.Sprintf("its file is called %s", base), fmt.Sprintf("move it to %s.yaml", class.Name))
		}
		if class.BindingMode != "WaitForFirstConsumer" && !shared[class.Name] && !provisionsShares(class.Provisioner) {
			e.found.Add(about, finding.BindingMode, "it binds at once, so a disk can be made in a zone where its pod cannot run",
				"set volumeBindingMode: WaitForFirstConsumer")
		}
		if !class.StatesExpansion {
			e.found.Add(about, finding.VolumeExpansion, "it does not say whether its volumes can grow", "set allowVolumeExpansion to true or false")
		}
	}
}

// sharedClasses returns the classes that a claim, a volume or a rule uses for ReadWriteMany.
func (e *end) sharedClasses() map[string]bool {
	shared := map[string]bool{}
	e.eachTarget(func(_ *force.Record, t *force.Target) {
		if isShared(t) {
			shared[text(t.New.StorageClassName)] = true
		}
	})
	for _, volume := range e.known.Volumes {
		if volume.IsShared {
			shared[volume.Class] = true
		}
	}
	asksForShared := func(c patch.Condition) bool {
		return c.Key == patch.KeyAccessMode && c.Fits("ReadWriteMany") && !c.Fits("ReadWriteOnce")
	}
	for _, rule := range e.Patch.Rules {
		if rule.Sets(catalog.StorageClassName) && slices.ContainsFunc(slices.Concat(rule.Match...), asksForShared) {
			shared[rule.Values[catalog.StorageClassName].Value] = true
		}
	}
	return shared
}

// provisionsShares knows the drivers of network file systems by their names.
func provisionsShares(provisioner string) bool {
	return slices.ContainsFunc([]string{"filestore", "efs", "nfs", "cephfs", "smb", "file.csi.azure", "azure-file", "fsx", "gluster", "lustre"},
		func(name string) bool { return strings.Contains(provisioner, name) })
}

func (e *end) checkPriorityClasses() {
	first := map[string]inventory.PriorityClass{}
	for _, class := range e.known.PriorityClasses {
		if class.File == manifest.Cluster {
			continue
		}
		about := e.About(class.Object)
		if class.Value > highestUserPriority && !slices.Contains(inventory.BuiltInPriorityClasses(), class.Name) {
			e.found.Add(about, finding.PriorityTooHigh, fmt.Sprintf("its value %d is in the range that Kubernetes keeps for itself", class.Value),
				"use at most 1000000000")
		}
		if class.IsDefault {
			e.found.Add(about, finding.GlobalDefault, "it gives its priority to every pod in the cluster that names no class",
				"remove globalDefault, and set priorityClassName in a patch")
		}
		if other, seen := first[class.Name]; !seen {
			first[class.Name] = class
		} else if other.Value != class.Value && other.File != class.File {
			e.found.AddAt(e.platformSeverity(), about, finding.PriorityMismatch,
				fmt.Sprintf("its value is %d here and %d in %s", class.Value, other.Value, other.Position), "give the name one value everywhere")
		}
	}
}
