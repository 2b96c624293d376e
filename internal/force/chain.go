package force

import (
	"cmp"
	"slices"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/podmoor/podmoor/internal/catalog"
	"github.com/podmoor/podmoor/internal/patch"
	"github.com/podmoor/podmoor/internal/yamltree"
)

// chain is the rules that one field of one target passes through.
type chain struct {
	field catalog.Field
	rules []patch.Match
	// keptBy holds the last rule that put the field back to the chart's value, if any did.
	keptBy []patch.Match
}

func newChain(field catalog.Field, matches []patch.Match) chain {
	c := chain{field: field}
	for _, match := range matches {
		if match.Keeps(field) {
			c.rules, c.keptBy = nil, []patch.Match{match}
		}
		if match.Sets(field) {
			c.rules = append(c.rules, match)
		}
	}
	return c
}

// forStaticClaim leaves the rules that may move a claim which is tied to a volume.
func (c chain) forStaticClaim() chain {
	c.rules = slices.DeleteFunc(slices.Clone(c.rules), func(m patch.Match) bool { return !m.AsStatic })
	return c
}

func (c chain) replaces() bool {
	return slices.ContainsFunc(c.rules, func(m patch.Match) bool { return m.Mode == patch.Replace })
}

func (c chain) hasSameRules(other chain) bool {
	return slices.EqualFunc(c.rules, other.rules, func(a, b patch.Match) bool { return a.Rule == b.Rule })
}

// run pipes a value through the rules, and returns those that the result is owed to.
func (c chain) run(start *node) (result *node, setBy []patch.Match, err error) {
	if len(c.rules) == 0 {
		return start, nil, nil
	}
	value := yaml.NewRNode(cmp.Or(start, yamltree.Null()))
	for _, rule := range c.rules {
		next, err := value.Pipe(filterFor(rule.Rule, c.field))
		if err != nil {
			return nil, nil, err
		}
		if rule.Mode == patch.IfAbsent && next == value {
			continue
		}
		if rule.Mode == patch.Replace || yamltree.IsScalar(rule.Values[c.field]) {
			setBy = nil
		}
		value, setBy = next, append(setBy, rule)
	}
	return value.YNode(), setBy, nil
}

// outcome says what came of the field, given the rules that set it.
func (c chain) outcome(changed bool, setBy []patch.Match) Field {
	switch {
	case changed:
		return Field{Name: c.field, Outcome: Changed, Rules: setBy}
	case len(setBy) > 0:
		return Field{Name: c.field, Outcome: AlreadySet, Rules: setBy}
	case len(c.rules) > 0:
		return Field{Name: c.field, Outcome: Present, Rules: c.rules}
	case c.keptBy != nil:
		return Field{Name: c.field, Outcome: Kept, Rules: c.keptBy}
	}
	return Field{Name: c.field, Outcome: NoRule}
}
