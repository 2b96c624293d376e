package catalog

import (
	"slices"
	"strings"

	"github.com/podmoor/podmoor/internal/yamltree"
)

// condition is one entry of a place's `if`: `a`, `!a`, `a=b` or `a!=b`.
type condition struct {
	negated bool
	// inherited (`^a`) looks in every enclosing mapping too.
	inherited bool
	patterns  []Pattern
	// values is nil if any value but false will do.
	values []string
}

func parseCondition(text string) (condition, error) {
	var c condition
	path, value, hasValue := strings.Cut(text, "=")
	if hasValue {
		c.values = expandBraces(value)
		path, c.negated = strings.CutSuffix(path, "!")
	} else {
		path, c.negated = strings.CutPrefix(path, "!")
	}
	path, c.inherited = strings.CutPrefix(path, "^")
	for _, choice := range expandBraces(path) {
		pattern, err := parsePattern(choice)
		if err != nil {
			return c, err
		}
		c.patterns = append(c.patterns, pattern)
	}
	return c, nil
}

func (c condition) holds(root *yamltree.Node, at match) bool {
	found := c.isFound(at)
	for path := at.path; c.inherited && !found && len(path) > 0; {
		path = path.Parent()
		found = c.isFound(match{path, path.In(root)})
	}
	return found != c.negated
}

func (c condition) isFound(from match) bool {
	for _, pattern := range c.patterns {
		matches, _ := pattern.find(from)
		for _, m := range matches {
			text := yamltree.Text(m.node)
			if slices.Contains(c.values, text) || c.values == nil && (!yamltree.IsScalar(m.node) || text != "false" && text != "") {
				return true
			}
		}
	}
	return false
}
