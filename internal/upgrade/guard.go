// Package upgrade compares the patched output with what is installed, and finds
// the updates that the API server would refuse after others have been applied.
package upgrade

import (
	"cmp"
	"slices"
	"strings"

	"github.com/podmoor/podmoor/internal/finding"
	"github.com/podmoor/podmoor/internal/force"
	"github.com/podmoor/podmoor/internal/inventory"
	"github.com/podmoor/podmoor/internal/manifest"
	"github.com/podmoor/podmoor/internal/yamltree"
)

type node = yamltree.Node

const (
	statefulSetKind = "StatefulSet.apps"
	claimKind       = "PersistentVolumeClaim"
	jobKind         = "Job.batch"
	podKind         = "Pod"
)

// Installed is where the installed objects are looked up. It must be safe for concurrent use.
type Installed interface {
	Find(ref manifest.Ref, releaseNamespace string) (object manifest.Object, found bool, err error)
}

// isGuarded reports whether a built-in type has fields that cannot be updated.
func isGuarded(t manifest.Type) bool {
	return !isNamespaced(t) || slices.Contains([]string{statefulSetKind, claimKind, jobKind, podKind}, t.GroupKind())
}

// isNamespaced is false for the guarded kinds that belong to the whole cluster.
func isNamespaced(t manifest.Type) bool {
	kind := t.GroupKind()
	return kind != inventory.StorageClassKind && kind != inventory.PriorityClassKind && kind != inventory.VolumeKind
}

// Guard reviews the objects of one run. It is safe for concurrent use.
type Guard struct {
	Installed    Installed
	KeepExisting bool
	// Inventory tells which classes are the cluster's defaults.
	Inventory *inventory.Inventory
	// About returns the subject of a finding about a class or a volume.
	About func(manifest.Object) finding.Subject
}

// update is one object on its way to the cluster.
type update struct {
	*Guard
	force.Result
	installed manifest.Object
	// live is true if the installed object came from the API server, and so has its defaults.
	live      bool
	namespace string
	forcer    *force.Forcer
	found     finding.List
	// pins holds the installed values that would mend what was found.
	pins []force.Pin
}

// Review compares a patched object with the installed one. With KeepExisting it
// returns the object patched again, with the fields that cannot change held as they are.
func (g *Guard) Review(forcer *force.Forcer, object manifest.Object, result force.Result) (force.Result, finding.List, error) {
	// Helm deletes a hook and creates it anew.
	if object.Hook || !isGuarded(object.Type) && !isGuardedCustomResource(result.Record) {
		return result, nil, nil
	}
	installed, found, err := g.Installed.Find(object.Ref, forcer.Namespace)
	if err != nil {
		return result, nil, err
	}
	if !isNamespaced(object.Type) {
		return result, g.reviewClusterObject(object, installed, found), nil
	}
	if !found {
		return result, nil, nil
	}
	u := update{
		Guard: g, Result: result, installed: installed, forcer: forcer,
		live: isLive(installed), namespace: cmp.Or(object.Namespace, forcer.Namespace, installed.Namespace),
	}
	if err := u.compare(); err != nil || !g.KeepExisting || len(u.pins) == 0 {
		return result, u.found, err
	}
	warnings := slices.DeleteFunc(u.found, func(f finding.Finding) bool { return f.Severity != finding.Warning })
	if u.Result, err = forcer.Apply(object, u.pins...); err != nil {
		return result, nil, err
	}
	u.found = nil
	err = u.compare()
	return u.Result, append(warnings, u.found...), err
}

func isLive(object manifest.Object) bool {
	return yamltree.GetText(object.Node, "metadata", "uid") != ""
}

func (u *update) compare() error {
	switch u.GroupKind() {
	case statefulSetKind:
		return u.compareClaimTemplates()
	case claimKind:
		u.compareClaim()
	case jobKind, podKind:
		u.comparePod()
	default:
		return u.compareCustomResource()
	}
	return nil
}

// kubectlDelete returns the command that deletes the object.
func (u *update) kubectlDelete(resource string, flags ...string) string {
	command := []string{"kubectl", "delete", resource, u.Name}
	if u.namespace != "" {
		command = append(command, "-n", u.namespace)
	}
	return "`" + strings.Join(append(command, flags...), " ") + "`"
}

// refuse reports a change that --keep-existing can undo with pins.
func (u *update) refuse(change, recreate string, pins ...force.Pin) {
	u.pins = append(u.pins, pins...)
	u.found.Add(u.Record.About(u.Targets[pins[0].Target]), finding.ImmutableField, change+", which Kubernetes forbids",
		"pass --keep-existing, or recreate it: "+recreate)
}
