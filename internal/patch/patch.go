// Package patch loads patch files, and says which of their rules apply to a pod or claim.
package patch

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/podmoor/podmoor/internal/catalog"
	"github.com/podmoor/podmoor/internal/finding"
	"github.com/podmoor/podmoor/internal/manifest"
	"github.com/podmoor/podmoor/internal/yamltree"
)

// Patch is one or more patch files, layered in order.
type Patch struct {
	Rules []*Rule
	Kinds map[string]*catalog.Kind
	// Inventory holds paths, already relative to the working directory.
	Inventory []string
	Policy    finding.Policy
}

// Mode is how a rule treats the value that is there.
type Mode string

// The modes.
const (
	Force    Mode = "force"
	IfAbsent Mode = "ifAbsent"
	Replace  Mode = "replace"
)

// Rule sets fields on what it matches.
type Rule struct {
	manifest.Position
	// Index is the rule's place in Patch.Rules.
	Index int
	// Name is the one given, or else the file and line.
	Name string
	// Match is nil for a rule that matches everything.
	Match, Exclude []Selector
	Mode           Mode
	// Values holds each field that the rule gives, ready to be written.
	Values     map[catalog.Field]*yamltree.Node
	Keep       []catalog.Field
	Allow      []finding.ID
	MinStorage *MinStorage
}

// MinStorage is the least that a workload's claims must request.
type MinStorage struct {
	Size                   resource.Quantity
	EphemeralModeSupported bool
}

// Sets reports whether the rule has something to write to a field. `{}` and `[]` only count when they replace.
func (r *Rule) Sets(field catalog.Field) bool {
	value, ok := r.Values[field]
	return ok && (r.Mode == Replace || !yamltree.IsEmpty(value))
}

// IsNamed reports whether the rule has a name of its own.
func (r *Rule) IsNamed() bool { return r.Name != r.String() }

// Keeps reports whether the rule puts a field back to what the chart wrote.
func (r *Rule) Keeps(field catalog.Field) bool { return slices.Contains(r.Keep, field) }

// HasMinStorage reports whether any rule checks sizes.
func (p *Patch) HasMinStorage() bool {
	return slices.ContainsFunc(p.Rules, func(rule *Rule) bool { return rule.MinStorage != nil })
}
