package catalog

import (
	"slices"

	"github.com/podmoor/podmoor/internal/manifest"
	"github.com/podmoor/podmoor/internal/yamltree"
)

// Stray is one of the four fields where nothing reads it.
type Stray struct {
	Path yamltree.Path
	Node *yamltree.Node
	// Right is where it belongs; nil if there is no such place.
	Right Pattern
}

// stray is a likely mistake: a field's usual name in a mapping on the way to its right path.
type stray struct {
	wrong, right Pattern
	place        *Place
}

// WrongPatterns returns the paths that are reported as strays in an API version.
func (k *Kind) WrongPatterns(version string) []Pattern {
	var patterns []Pattern
	for _, s := range k.strays() {
		if s.place.AppliesTo(version) {
			patterns = append(patterns, s.wrong)
		}
	}
	return patterns
}

func (k *Kind) findStrays(t manifest.Type, root *yamltree.Node) []Stray {
	var strays []Stray
	for _, s := range k.strays() {
		if !s.place.AppliesTo(t.Version()) {
			continue
		}
		matches, _ := s.wrong.find(match{node: root})
		for _, m := range matches {
			seen := slices.ContainsFunc(strays, func(other Stray) bool { return other.Node == m.node })
			if !seen && !yamltree.IsEmpty(m.node) && (!yamltree.IsScalar(m.node) || m.node.Value != "") {
				strays = append(strays, Stray{m.path, m.node, s.right})
			}
		}
	}
	return strays
}

func (k *Kind) listStrays() []stray {
	var read []Pattern
	var candidates []stray
	for _, place := range k.Places {
		for _, field := range place.Fields() {
			if place.Takes(field) {
				read = append(read, place.Patterns(place.Paths[field])...)
			}
			if place.ClaimSpec != nil {
				read = append(read, place.Patterns(place.ClaimSpec.Key(string(field)))...)
			}
			candidates = append(candidates, place.nearMisses(field)...)
		}
	}
	// A field that has a right path is the better advice.
	slices.SortStableFunc(candidates, func(a, b stray) int { return min(len(b.right), 1) - min(len(a.right), 1) })
	var strays []stray
	listed := map[string]bool{}
	for _, s := range candidates {
		key := s.place.version + " " + s.wrong.String()
		if !listed[key] && !slices.ContainsFunc(read, s.wrong.isOnTheWayTo) {
			strays = append(strays, s)
		}
		listed[key] = true
	}
	return strays
}

func (p *Place) nearMisses(field Field) []stray {
	if p.Unreached != "" || p.Override || slices.Contains(p.Inherits, field) {
		return nil
	}
	path, taken := p.Paths[field]
	if !taken {
		path = yamltree.Keys(string(field))
	}
	names := []string{string(field)}
	if field == StorageClassName {
		names = append(names, "storageClass")
	}
	var strays []stray
	for _, full := range p.Patterns(path) {
		s := stray{place: p}
		if taken {
			s.right = full
		}
		for end := 1; end < len(full); end++ {
			for _, name := range names {
				if s.wrong = Pattern(yamltree.Path(full[:end]).Key(name)); !full[end].IsItem && full[end] != eachValue {
					strays = append(strays, s)
				}
			}
		}
	}
	return strays
}

func (p Pattern) isOnTheWayTo(other Pattern) bool {
	return len(p) <= len(other) && slices.EqualFunc(p, other[:len(p)], func(a, b yamltree.Step) bool {
		return a == b || a.IsItem && b.IsItem || b == eachValue
	})
}
