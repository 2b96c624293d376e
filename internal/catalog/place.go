package catalog

import (
	"slices"
	"strings"

	"github.com/podmoor/podmoor/internal/yamltree"
)

// Role is what a place holds.
type Role int

// The roles.
const (
	// Shared is pod fields alone, which the pods below or beside them inherit.
	Shared Role = iota
	// Pod is a pod's settings, in the operator's own format.
	Pod
	// PodSpec is a real PodSpec, with nodeName, priority and preemptionPolicy.
	PodSpec
	// Claim is a volume claim.
	Claim
)

// Place says where in a kind a pod or claim may be.
type Place struct {
	// At must exist in the object. Bases lie below it, and are created when a value is written.
	At    []Pattern
	Bases []yamltree.Path
	Role  Role
	// Paths leads from a base to each field that the place takes.
	Paths map[Field]yamltree.Path
	// NodeAffinity leads to the node affinity. With ByAffinity the selector is written there.
	NodeAffinity yamltree.Path
	ByAffinity   bool
	// Inherits lists the fields that come from another place. Any other that is not in Paths is unreached.
	Inherits []Field
	// Override is true if values here beat inherited ones, so that they are only written where needed.
	Override bool
	// Unreached says why the place takes nothing.
	Unreached string
	// Follows is the label naming the object whose settings an unreached pod takes.
	Follows string
	// EveryNode is true for a DaemonSet's pods.
	EveryNode bool
	// ClaimSpec leads from a claim's base to a PersistentVolumeClaimSpec, and Size to its size.
	ClaimSpec, Size yamltree.Path
	Seeds           []Seed

	version    string
	conditions []condition
}

// Seed is a value that the operator requires as soon as its parent exists.
type Seed struct {
	Path  yamltree.Path
	Value *yamltree.Node
}

// Fields returns the fields that a pod or claim in this place has, reached or not.
func (p *Place) Fields() []Field {
	switch p.Role {
	case Claim:
		return []Field{StorageClassName}
	case Pod, PodSpec:
		return PodFields()
	case Shared:
	}
	return slices.DeleteFunc(PodFields(), func(field Field) bool { return !p.Takes(field) })
}

// Takes reports whether a field can be written here.
func (p *Place) Takes(field Field) bool {
	_, ok := p.Paths[field]
	return ok
}

// AppliesTo reports whether the place exists in an API version.
func (p *Place) AppliesTo(version string) bool {
	other, negated := strings.CutPrefix(p.version, "!")
	return p.version == "" || (other == version) != negated
}

// Patterns returns every pattern from the object's root to a path below the place's bases.
func (p *Place) Patterns(below yamltree.Path) []Pattern {
	var patterns []Pattern
	for _, at := range p.At {
		for _, base := range p.Bases {
			patterns = append(patterns, slices.Concat(at, Pattern(base), Pattern(below)))
		}
	}
	return patterns
}

// Support is how well a kind takes a field.
type Support string

// The degrees of support.
const (
	Full       Support = "yes"
	AsAffinity Support = "affinity"
	Partial    Support = "partly"
	None       Support = "no"
	// Needless is for a kind that has no pods, or no claims.
	Needless Support = "-"
)

// Support returns how well the kind takes a field.
func (k *Kind) Support(field Field) Support {
	var taken, lacked, byAffinity bool
	for _, place := range k.Places {
		if place.Takes(field) {
			taken, byAffinity = true, byAffinity || field == NodeSelector && place.ByAffinity
		} else if slices.Contains(place.Fields(), field) && !slices.Contains(place.Inherits, field) {
			lacked = true
		}
	}
	switch {
	case byAffinity:
		return AsAffinity
	case taken && lacked:
		return Partial
	case taken:
		return Full
	case lacked:
		return None
	}
	return Needless
}
