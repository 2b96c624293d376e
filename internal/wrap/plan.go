package wrap

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/podmoor/podmoor/internal/catalog"
	"github.com/podmoor/podmoor/internal/finding"
	"github.com/podmoor/podmoor/internal/manifest"
	"github.com/podmoor/podmoor/internal/patch"
	"github.com/podmoor/podmoor/internal/yamltree"
)

//go:embed hooks.tpl
var hooksTemplate string

// plan is a patch, reduced to what hooks.tpl has to decide while Helm renders.
type plan struct {
	Rules []rule `json:"rules"`
	// Kinds holds the templates of pods and claims in each built-in kind; none for a kind that is left alone.
	Kinds map[string][]holder `json:"kinds"`
	// Custom lists the other kinds that the filter would patch.
	Custom []string `json:"custom"`
	// ClosedGroups matches the API groups in which the filter never goes by shape.
	ClosedGroups  string          `json:"closedGroups"`
	Namespace     string          `json:"namespace"`
	StaticClasses map[string]bool `json:"staticClasses"`
	// HasStaticClass is true if the chart may define a class without a provisioner, which one template cannot see of another.
	HasStaticClass bool `json:"hasStaticClass"`
}

// holder is where a mapping with metadata and a spec is. The step "[]" is each item of a list.
type holder struct {
	At    []string `json:"at"`
	Claim bool     `json:"claim"`
}

type rule struct {
	Name    string                            `json:"name"`
	Match   []selector                        `json:"match"`
	Exclude []selector                        `json:"exclude"`
	Mode    patch.Mode                        `json:"mode"`
	Values  map[catalog.Field]json.RawMessage `json:"values"`
	Keep    []catalog.Field                   `json:"keep"`
	// AllowsConflict is true if affinity-conflict does not stop what the rule matches.
	AllowsConflict bool `json:"allowsConflict"`
}

type selector struct {
	Conditions []condition `json:"conditions"`
	Static     bool        `json:"static"`
}

type condition struct {
	Key     patch.Key `json:"key"`
	Label   string    `json:"label"`
	Pattern string    `json:"pattern"`
	Negated bool      `json:"negated"`
}

// helper returns the text of the chart's new partial.
func helper(settings Settings, hasStaticClass bool) ([]byte, error) {
	p := plan{Kinds: map[string][]holder{}, Custom: []string{}, Namespace: settings.Namespace, StaticClasses: settings.StaticClasses, HasStaticClass: hasStaticClass}
	oneOf := func(names []string) string { return strings.ReplaceAll(strings.Join(names, "|"), ".", `\.`) }
	p.ClosedGroups = `^([^.]*|` + oneOf(manifest.BuiltInGroups()) + `|(.*\.)?(` + oneOf(catalog.PolicyDomains()) + `))$`
	p.addKinds(catalog.New(settings.Patch.Kinds).Kinds())
	var refusals []error
	for _, r := range settings.Patch.Rules {
		if !canMatchHooks(r) {
			continue
		}
		if r.MinStorage != nil && !settings.Patch.Policy.Ignores(finding.MinStorage) {
			refusals = append(refusals, fmt.Errorf("%s: the rule %s has minStorage and could match a hook, which a wrapped chart cannot check; give minStorage a rule with match: {hook: false}", r.Position, r.Name))
		}
		p.Rules = append(p.Rules, newRule(r, settings.Patch.Policy))
	}
	encoded, err := json.Marshal(p)
	text := fmt.Sprintf("%s\n{{- define \"podmoor.plan\" }}{{ %s }}{{ end -}}\n", hooksTemplate, strconv.Quote(string(encoded)))
	return []byte(text), errors.Join(append(refusals, err)...)
}

func (p *plan) addKinds(kinds []*catalog.Kind) {
	for _, kind := range kinds {
		holders := []holder{}
		switch {
		case kind.IsBuiltIn():
			for _, place := range kind.Places {
				for _, spec := range place.Patterns(nil) {
					holders = append(holders, holder{steps(yamltree.Path(spec).Parent()), place.Role == catalog.Claim})
				}
			}
		case slices.ContainsFunc(kind.Places, func(place *catalog.Place) bool { return len(place.Paths) > 0 }):
			p.Custom = append(p.Custom, kind.Name)
			continue
		}
		p.Kinds[kind.Name] = holders
	}
}

func steps(path yamltree.Path) []string {
	steps := make([]string, len(path))
	for i, step := range path {
		if steps[i] = step.Name; step.IsItem {
			steps[i] = "[]"
		}
	}
	return steps
}

func canMatchHooks(r *patch.Rule) bool {
	isNotForHooks := func(c patch.Condition) bool { return c.Key == patch.KeyHook && !c.Fits("true") }
	excludesHooks := func(s patch.Selector) bool { return len(s) == 1 && s[0].Key == patch.KeyHook && s[0].Fits("true") }
	return !slices.ContainsFunc(r.Exclude, excludesHooks) &&
		(r.Match == nil || slices.ContainsFunc(r.Match, func(s patch.Selector) bool { return !slices.ContainsFunc(s, isNotForHooks) }))
}

func newRule(r *patch.Rule, policy finding.Policy) rule {
	conflict := policy.Weigh([]finding.Finding{{ID: finding.AffinityConflict}})
	planned := rule{
		Name: r.Name, Match: newSelectors(r.Match), Exclude: newSelectors(r.Exclude), Mode: r.Mode,
		Values: map[catalog.Field]json.RawMessage{}, Keep: append([]catalog.Field{}, r.Keep...),
		AllowsConflict: slices.Contains(r.Allow, finding.AffinityConflict) || finding.Count(conflict, finding.Error) == 0,
	}
	if r.Match == nil {
		planned.Match = []selector{{}}
	}
	for _, field := range catalog.Fields() {
		if r.Sets(field) {
			planned.Values[field] = yamltree.AppendJSON(nil, r.Values[field])
		}
	}
	return planned
}

func newSelectors(selectors []patch.Selector) []selector {
	planned := make([]selector, len(selectors))
	for i, s := range selectors {
		planned[i].Static = s.AsksForStatic()
		for _, c := range s {
			choices := make([]string, len(c.Globs))
			for j, glob := range c.Globs {
				choices[j] = glob.Regexp()
			}
			planned[i].Conditions = append(planned[i].Conditions, condition{c.Key, c.Label, "(?s)^(" + strings.Join(choices, "|") + ")$", c.Negated})
		}
	}
	return planned
}
