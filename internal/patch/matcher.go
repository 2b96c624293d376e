package patch

import (
	"fmt"
	"slices"
	"sync/atomic"
)

// Match is a rule that applies to a subject.
type Match struct {
	*Rule
	// AsStatic is true if the rule asked for static claims, and AsClaim if it chose by claim or access mode.
	AsStatic, AsClaim bool
}

// Matcher applies a patch's selectors over one run. It is safe for concurrent use.
type Matcher struct {
	rules []*Rule
	met   []atomic.Bool
	// Rules that need a name are filed under how it starts, so that a thousand
	// of them do not cost each object a thousand comparisons. Others are under "".
	byNamePrefix  map[string][]*Rule
	prefixLengths []int
}

// NewMatcher starts a run.
func NewMatcher(p *Patch) *Matcher {
	m := &Matcher{rules: p.Rules, met: make([]atomic.Bool, len(p.Rules)), byNamePrefix: map[string][]*Rule{}}
	for _, rule := range p.Rules {
		for _, prefix := range namePrefixes(rule) {
			m.byNamePrefix[prefix] = append(m.byNamePrefix[prefix], rule)
			m.prefixLengths = append(m.prefixLengths, len(prefix))
		}
	}
	slices.Sort(m.prefixLengths)
	m.prefixLengths = slices.Compact(m.prefixLengths)
	return m
}

func namePrefixes(rule *Rule) []string {
	var prefixes []string
	for _, selector := range rule.Match {
		i := slices.IndexFunc(selector, func(c Condition) bool { return c.Key == KeyName })
		if i < 0 {
			return []string{""}
		}
		for _, glob := range selector[i].Globs {
			prefixes = append(prefixes, glob.prefix())
		}
	}
	if rule.Match == nil {
		return []string{""}
	}
	return prefixes
}

// Matches returns the rules that apply to a subject, in order.
func (m *Matcher) Matches(subject *Subject) ([]Match, error) {
	var matches []Match
	for _, length := range m.prefixLengths {
		if length > len(subject.Name) {
			break
		}
		for _, rule := range m.byNamePrefix[subject.Name[:length]] {
			switch match, applies := m.judge(rule, subject); applies {
			case yes:
				matches = append(matches, match)
			case dependsOnNamespace:
				return nil, fmt.Errorf("it has no namespace, and the rule %s selects by one; pass the release's with --namespace", rule.Name)
			case no:
			}
		}
	}
	slices.SortFunc(matches, func(a, b Match) int { return a.Index - b.Index })
	return slices.Compact(matches), nil
}

func (m *Matcher) judge(rule *Rule, subject *Subject) (Match, verdict) {
	match, matched := Match{Rule: rule}, no
	if rule.Match == nil {
		matched = yes
	}
	for _, selector := range rule.Match {
		result := selector.judge(subject)
		if matched = max(matched, result); result == yes {
			match.AsStatic = match.AsStatic || selector.AsksForStatic()
			match.AsClaim = match.AsClaim || selector.Has(KeyClaim) || selector.Has(KeyAccessMode)
		}
	}
	if matched == no {
		return match, no
	}
	if matched == yes && !m.met[rule.Index].Load() {
		m.met[rule.Index].Store(true)
	}
	excluded := no
	for _, selector := range rule.Exclude {
		excluded = max(excluded, selector.judge(subject))
	}
	return match, min(matched, yes-excluded)
}

// Allowing returns the rules that allow findings about an object that has no pod
// or claim, such as a StorageClass. No other rule has met anything there.
func (m *Matcher) Allowing(subject *Subject) []Match {
	var matches []Match
	for _, rule := range m.rules {
		if len(rule.Allow) == 0 {
			continue
		}
		if match, applies := m.judge(rule, subject); applies == yes {
			matches = append(matches, match)
		}
	}
	return matches
}

// Unmatched returns the rules whose match has met nothing.
func (m *Matcher) Unmatched() []*Rule {
	return slices.DeleteFunc(slices.Clone(m.rules), func(rule *Rule) bool { return rule.Match == nil || m.met[rule.Index].Load() })
}
