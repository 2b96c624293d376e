package upgrade

import (
	"fmt"
	"slices"

	"github.com/podmoor/podmoor/internal/catalog"
	"github.com/podmoor/podmoor/internal/finding"
	"github.com/podmoor/podmoor/internal/force"
	"github.com/podmoor/podmoor/internal/prose"
	"github.com/podmoor/podmoor/internal/yamltree"
)

func isGuardedCustomResource(r *force.Record) bool {
	return r.GroupKind() == catalog.KubeDirectorCluster ||
		!r.IsBuiltIn() && slices.ContainsFunc(r.Targets, func(t *force.Target) bool { return t.Claim != nil })
}

// compareCustomResource warns of a changed class. The API server takes it, but
// most operators then fail to update their StatefulSet.
func (u *update) compareCustomResource() error {
	survey, err := u.forcer.Catalog.Survey(u.installed.Type, u.installed.Node)
	if err != nil {
		return u.installed.Locate(err)
	}
	installedSites := map[string]catalog.Site{}
	for _, site := range survey.Sites {
		installedSites[siteKey(site)] = site
	}
	for i, t := range u.Targets {
		site, exists := installedSites[siteKey(u.Sites[i])]
		switch {
		case !exists || site.Unreached != "":
		case u.isFrozenRole(site):
			u.compareFrozenRole(i, site)
		case t.Claim != nil && !t.Claim.Ephemeral:
			u.compareOperatorClaim(i, site)
		}
	}
	return nil
}

func siteKey(site catalog.Site) string {
	return fmt.Sprint(site.Role == catalog.Claim, site.Base)
}

// movedClass compares a claim's class with the installed site's, and returns the pin that holds it.
func (u *update) movedClass(target int, site catalog.Site) (pin force.Pin, change string) {
	t := u.Targets[target]
	from, to := force.ClassInEffect(site, u.installed.Node), t.New.StorageClassName
	pin = force.Pin{Target: target, Field: catalog.StorageClassName, Value: site.Path(catalog.StorageClassName).In(u.installed.Node)}
	if path := force.LegacyClassPath(site); path != nil {
		pin.With = []catalog.Seed{{Path: force.LegacyClassPath(u.Sites[target]), Value: path.In(u.installed.Node)}}
	}
	// In a live object, a class that the manifest lacks is the operator's default.
	if to == nil && (from == nil || u.live) || to != nil && *to == yamltree.Text(from) {
		return pin, ""
	}
	return pin, fmt.Sprintf("%s would move from %s to %s", t.Describe(), prose.Class(yamltree.OptionalText(from)), prose.Class(to))
}

func (u *update) compareOperatorClaim(target int, site catalog.Site) {
	pin, change := u.movedClass(target, site)
	if change == "" {
		return
	}
	u.pins = append(u.pins, pin)
	message, remedy := change+", which its operator may refuse, and existing volumes keep their class", "pass --keep-existing, or follow the operator's own way to migrate"
	if u.KeepExisting {
		message, remedy = change+", and is left as installed", "to move it, follow the operator's own way to migrate"
	}
	u.found.AddAt(finding.Warning, u.Record.About(u.Targets[target]), finding.ImmutableField, message, remedy)
}

// isFrozenRole reports whether the site is in a KubeDirector role that has members.
func (u *update) isFrozenRole(site catalog.Site) bool {
	const stepsToRole = 3
	return u.GroupKind() == catalog.KubeDirectorCluster && len(site.Base) >= stepsToRole &&
		yamltree.GetText(site.Base[:stepsToRole].In(u.installed.Node), "members") != "0"
}

func (u *update) compareFrozenRole(target int, site catalog.Site) {
	t := u.Targets[target]
	var pin force.Pin
	var change string
	if t.Claim != nil {
		pin, change = u.movedClass(target, site)
	} else if site.Takes(catalog.NodeSelector) {
		pin = force.Pin{Target: target, Field: catalog.NodeSelector, Value: site.Path(catalog.NodeSelector).In(u.installed.Node)}
		if !yamltree.Equal(pin.Value, u.Sites[target].Path(catalog.NodeSelector).In(u.Node)) {
			change = "the node affinity of " + t.Describe() + " would change"
		}
	}
	if change != "" {
		u.pins = append(u.pins, pin)
		u.found.Add(u.Record.About(t), finding.ImmutableField, change+", which KubeDirector forbids while the role has members",
			"pass --keep-existing, or scale the role to 0 members first; existing volumes keep their class")
	}
}
