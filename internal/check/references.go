package check

import (
	"fmt"
	"maps"
	"slices"

	"github.com/podmoor/podmoor/internal/catalog"
	"github.com/podmoor/podmoor/internal/finding"
	"github.com/podmoor/podmoor/internal/force"
	"github.com/podmoor/podmoor/internal/inventory"
	"github.com/podmoor/podmoor/internal/prose"
)

// classSet is what is known about the classes of one kind.
type classSet struct {
	kind    string
	field   catalog.Field
	unknown finding.ID
	// listed is true if the inventory has classes of this kind, and so is taken to have them all.
	listed            bool
	existing, removed map[string]bool
	nearest           map[string]string
}

// checkReferences reports the classes that are asked for and do not exist, or no longer.
func (e *end) checkReferences() {
	storage := classSet{kind: "StorageClass", field: catalog.StorageClassName, unknown: finding.UnknownStorageClass, listed: len(e.Inventory.StorageClasses) > 0}
	storage.fill(storageClassNames(e.known), storageClassNames(e.Previous))
	priority := classSet{kind: "PriorityClass", field: catalog.PriorityClassName, unknown: finding.UnknownPriorityClass, listed: len(e.Inventory.PriorityClasses) > 0}
	priority.fill(append(priorityClassNames(e.known), inventory.BuiltInPriorityClasses()...), priorityClassNames(e.Previous))

	// A claim binds to a volume of its class whether or not there is a StorageClass of that name.
	hasVolumes := map[string]bool{}
	for _, volume := range e.known.Volumes {
		hasVolumes[volume.Class] = true
	}
	for _, volume := range e.input.Volumes {
		if name := volume.Class; storage.removed[name] {
			storage.addRemoved(&e.found, e.About(volume.Object), name)
		}
	}
	for _, r := range e.records {
		reported := map[string]bool{}
		for _, t := range r.Targets {
			set, name, bindsAnyway := &priority, text(t.New.PriorityClassName), false
			if t.Claim != nil {
				set, name = &storage, text(t.New.StorageClassName)
				bindsAnyway = hasVolumes[name] || t.Claim.Tied && t.Field(set.field).Outcome != force.Changed
			}
			if name == "" || set.existing[name] || reported[set.kind+name] || t.Field(set.field).Outcome == force.Inherited {
				continue
			}
			before := len(e.found)
			if set.removed[name] {
				set.addRemoved(&e.found, r.About(t), name)
			} else if set.listed && !bindsAnyway {
				e.addUnknown(set, r, t, name)
			}
			reported[set.kind+name] = len(e.found) > before
		}
	}
}

func (s *classSet) fill(existing, previous []string) {
	s.existing, s.removed, s.nearest = map[string]bool{}, map[string]bool{}, map[string]string{}
	for _, name := range existing {
		s.existing[name] = true
	}
	for _, name := range previous {
		s.removed[name] = !s.existing[name]
	}
}

func (s *classSet) addRemoved(found *finding.List, about finding.Subject, name string) {
	found.Add(about, finding.ClassRemoved, fmt.Sprintf("it still uses the %s %q, which is being removed", s.kind, name),
		"keep the class until nothing uses it")
}

func (e *end) addUnknown(s *classSet, r *force.Record, t *force.Target, name string) {
	if s.nearest[name] == "" {
		s.nearest[name] = prose.Nearest(name, slices.Sorted(maps.Keys(s.existing)))
	}
	severity, origin := e.platformSeverity(), "the chart"
	if field := t.Field(s.field); field.IsSetByRule() && len(field.Rules) > 0 {
		severity, origin = "", "the rule "+field.Rules[0].Name
	}
	e.found.AddAt(severity, r.About(t), s.unknown,
		fmt.Sprintf("%s gives %s the %s %q, which is not in the inventory", origin, t.Describe(), s.kind, name),
		fmt.Sprintf("create it, or use the nearest, %q", s.nearest[name]))
}

func storageClassNames(v *inventory.Inventory) (names []string) {
	for _, class := range v.StorageClasses {
		names = append(names, class.Name)
	}
	return names
}

func priorityClassNames(v *inventory.Inventory) (names []string) {
	for _, class := range v.PriorityClasses {
		names = append(names, class.Name)
	}
	return names
}
