// Package check turns what the patch did, and what the inventory holds, into findings.
package check

import (
	"errors"
	"fmt"
	"slices"

	"github.com/podmoor/podmoor/internal/catalog"
	"github.com/podmoor/podmoor/internal/finding"
	"github.com/podmoor/podmoor/internal/force"
	"github.com/podmoor/podmoor/internal/inventory"
	"github.com/podmoor/podmoor/internal/manifest"
	"github.com/podmoor/podmoor/internal/patch"
)

// Checker checks one run.
type Checker struct {
	Patch   *patch.Patch
	Matcher *patch.Matcher
	// Namespace is the release's, or "".
	Namespace string
	Inventory *inventory.Inventory
	// Previous holds the classes in --previous.
	Previous *inventory.Inventory
	// Installing is true in the filter, where a fault of the platform must not block a release.
	Installing bool
	// Hooks is true to report the hooks that Helm 3 would not pass on.
	Hooks bool
	// HasMinStorage is true if a rule of the patch checks sizes.
	HasMinStorage bool
}

// Object returns the findings that one object gives by itself. It is safe for concurrent use.
func (c *Checker) Object(r *force.Record) finding.List {
	var found finding.List
	for _, t := range r.Targets {
		if t.Pod != nil {
			checkPod(&found, r, t)
		} else {
			checkClaim(&found, r, t)
		}
	}
	checkReach(&found, r)
	if c.Hooks && r.Hook && r.Changed {
		found.Add(r.Subject(), finding.Helm3Hook, "this hook needs changes, and Helm 3 and Terraform pass no hooks to a post-renderer",
			"install the chart that `podmoor wrap` makes, or use Helm 4")
	}
	return found
}

// Reduce cuts a record down to what Finish could read, and reports whether
// anything is left. That keeps a long stream's memory low.
func (c *Checker) Reduce(r *force.Record) (needed bool) {
	if c.HasMinStorage || hasClassesOrNodes(c.Inventory) || hasClassesOrNodes(c.Previous) {
		return true
	}
	if r.IsBuiltIn() {
		r.Targets = slices.DeleteFunc(r.Targets, func(t *force.Target) bool {
			return replacedPriority(t) == "" && replacedClass(t) == "" && !isShared(t)
		})
	}
	for _, t := range r.Targets {
		t.Old.NodeSelector, t.Old.Tolerations, t.New.NodeSelector, t.New.Tolerations = nil, nil, nil, nil
		if t.Pod != nil {
			t.Pod = &force.Pod{Follows: t.Pod.Follows}
		}
	}
	return len(r.Targets) > 0
}

func hasClassesOrNodes(v *inventory.Inventory) bool {
	return len(v.StorageClasses)+len(v.PriorityClasses)+len(v.Nodes) > 0
}

// end is a run whose whole input is known.
type end struct {
	*Checker
	records []*force.Record
	// input holds the input's own classes and the like; known, those over the inventory's.
	input, known *inventory.Inventory
	found        finding.List
}

// Finish returns the findings that take the whole input.
func (c *Checker) Finish(records []*force.Record, input *inventory.Inventory) (finding.List, error) {
	e := &end{Checker: c, records: records, input: input, known: c.Inventory.With(input)}
	e.checkReplacedClasses()
	e.checkFollowers()
	e.checkReferences()
	e.checkScheduling()
	e.checkMinStorage()
	e.checkStorageClasses()
	e.checkPriorityClasses()
	err := errors.Join(e.checkKubeDirectorRoles(), e.checkCRDs())
	for _, rule := range c.Matcher.Unmatched() {
		name := "this rule"
		if rule.IsNamed() {
			name = fmt.Sprintf("the rule %q", rule.Name)
		}
		e.found.Add(finding.Subject{Object: manifest.Ref{Position: rule.Position}, Allowed: rule.Allow}, finding.UnmatchedRule,
			name+" matches no workload or claim", "`podmoor explain` lists the names that selectors take")
	}
	return e.found, err
}

// About returns the subject of a finding about an object that has no pod or claim.
func (c *Checker) About(object manifest.Object) finding.Subject {
	subject, about := patch.NewSubject(object, c.Namespace), finding.Subject{Object: object.Ref}
	for _, match := range c.Matcher.Allowing(&subject) {
		about.Allowed = append(about.Allowed, match.Allow...)
	}
	return about
}

// platformSeverity is the level of a fault that is not the release's doing.
func (c *Checker) platformSeverity() finding.Severity {
	if c.Installing {
		return finding.Warning
	}
	return ""
}

func (e *end) eachTarget(visit func(*force.Record, *force.Target)) {
	for _, r := range e.records {
		for _, t := range r.Targets {
			visit(r, t)
		}
	}
}

func keepRemedy(field catalog.Field) string {
	return fmt.Sprintf("add a rule for it with keep: [%s]", field)
}

func text(optional *string) string {
	if optional == nil {
		return ""
	}
	return *optional
}
