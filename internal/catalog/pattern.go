package catalog

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/podmoor/podmoor/internal/yamltree"
)

// Pattern is a path in which `[]` stands for each item of a list, and `*` for each value of a map.
type Pattern yamltree.Path

// The wildcards, as steps.
var (
	eachItem  = yamltree.Step{IsItem: true, Index: yamltree.ByName}
	eachValue = yamltree.Step{Name: "*"}
)

// expandBraces turns `a.{b,c}` into `a.b` and `a.c`.
func expandBraces(text string) []string {
	before, rest, opened := strings.Cut(text, "{")
	choices, after, closed := strings.Cut(rest, "}")
	if !opened || !closed {
		return []string{text}
	}
	var texts []string
	for choice := range strings.SplitSeq(choices, ",") {
		for _, tail := range expandBraces(after) {
			texts = append(texts, before+strings.TrimSpace(choice)+tail)
		}
	}
	return texts
}

func parsePattern(text string) (Pattern, error) {
	pattern := Pattern{}
	if text == "." {
		return pattern, nil
	}
	for segment := range strings.SplitSeq(text, ".") {
		key, item, hasItem := strings.Cut(segment, "[")
		name, closed := strings.CutSuffix(item, "]")
		if key == "" || hasItem && !closed || strings.ContainsAny(key+name, "[]{} ") {
			return nil, errors.New("write keys with dots between them, `[]` for each item of a list and `*` for each value of a map")
		}
		if hasItem && name != "" && strings.Trim(name, "0123456789") == "" {
			return nil, errors.New("items are not chosen by number: write `[]`, and select with `part` in a rule")
		}
		pattern = append(pattern, yamltree.Step{Name: key})
		if hasItem {
			pattern = append(pattern, yamltree.Step{Name: name, IsItem: true, Index: yamltree.ByName})
		}
	}
	return pattern, nil
}

// String returns the pattern as the data files spell it.
func (p Pattern) String() string { return strings.ReplaceAll(yamltree.Path(p).String(), "[-1]", "[]") }

// match is a value that a pattern leads to.
type match struct {
	path yamltree.Path
	node *yamltree.Node
}

// find returns the values below from that are not null. Whatever has the wrong
// type on the way is passed over, and the first of those is returned as an error.
func (p Pattern) find(from match) (matches []match, err error) {
	matches = []match{from}
	for _, step := range p {
		var next []match
		for _, m := range matches {
			err = cmp.Or(err, checkStep(m, step))
			next = m.appendChildren(next, step)
		}
		matches = next
	}
	return matches, err
}

func checkStep(m match, step yamltree.Step) error {
	if step.IsItem && !yamltree.IsSequence(m.node) {
		return yamltree.WrongType(m.node, m.path, "a list")
	}
	if !step.IsItem && !yamltree.IsMapping(m.node) {
		return yamltree.WrongType(m.node, m.path, "a mapping")
	}
	return nil
}

func (m match) appendChildren(children []match, step yamltree.Step) []match {
	switch step {
	case eachItem:
		for i, item := range yamltree.Items(m.node) {
			if !yamltree.IsNull(item) {
				children = append(children, m.item(i))
			}
		}
	case eachValue:
		for key, value := range yamltree.Entries(m.node) {
			if !yamltree.IsNull(value) {
				children = append(children, match{m.path.Key(key.Value), value})
			}
		}
	default:
		if child := m.child(step); !yamltree.IsNull(child.node) {
			children = append(children, child)
		}
	}
	return children
}

func (m match) item(i int) match {
	return match{m.path.Item(i, itemName(m.node.Content[i])), m.node.Content[i]}
}

func itemName(item *yamltree.Node) string {
	for _, key := range []string{"name", "groupName", "id"} {
		if name := yamltree.GetText(item, key); name != "" {
			return name
		}
	}
	return yamltree.GetText(item, "metadata", "name")
}

func (m match) child(step yamltree.Step) match {
	i := step.IndexIn(m.node)
	switch {
	case i < 0:
		return match{path: append(slices.Clip(m.path), step)}
	case step.IsItem:
		return m.item(i)
	}
	return match{m.path.Key(step.Name), m.node.Content[i]}
}

// descend follows a path that need not exist yet, and checks the types of the part that does.
func (m match) descend(path yamltree.Path) (match, error) {
	for _, step := range path {
		if !yamltree.IsNull(m.node) {
			if err := checkStep(m, step); err != nil {
				return m, err
			}
		}
		m = m.child(step)
	}
	return m, nil
}
