package force

import (
	"slices"

	"github.com/podmoor/podmoor/internal/patch"
	"github.com/podmoor/podmoor/internal/yamledit"
	"github.com/podmoor/podmoor/internal/yamltree"
)

// Required is the key of the required terms in a node affinity.
const Required = "requiredDuringSchedulingIgnoredDuringExecution"

// runAsAffinity is run for a kind without a nodeSelector: it takes and returns
// a node affinity, in which each label is an In expression of every required term.
func (c chain) runAsAffinity(start *node) (result *node, setBy []patch.Match, err error) {
	draft := yamledit.NewDraft(start)
	if c.replaces() {
		draft.Delete(yamltree.Keys(Required))
	}
	// To ifAbsent, a key that the terms mention is present. No label has this value.
	mentioned, constrained := yamltree.String("\x00"), yamltree.Mapping()
	for _, term := range requiredTerms(draft.Root()) {
		for _, expression := range expressions(term) {
			if key := yamltree.GetText(expression, "key"); yamltree.Get(constrained, key) == nil {
				constrained.Content = append(constrained.Content, yamltree.String(key), mentioned)
			}
		}
	}
	labels, setBy, err := c.run(constrained)
	terms := slices.Clone(requiredTerms(draft.Root()))
	for key, value := range yamltree.Entries(labels) {
		if value == mentioned {
			continue
		}
		if len(terms) == 0 {
			terms = []*node{yamltree.Mapping()}
		}
		for i, term := range terms {
			terms[i] = requireLabel(term, key.Value, value.Value)
		}
	}
	if !slices.Equal(terms, requiredTerms(draft.Root())) {
		draft.Set(yamltree.Keys(Required, "nodeSelectorTerms"), yamltree.Sequence(terms...))
	}
	return draft.Root(), setBy, err
}

func requiredTerms(nodeAffinity *node) []*node {
	return yamltree.Items(yamltree.Get(nodeAffinity, Required, "nodeSelectorTerms"))
}

func expressions(term *node) []*node { return yamltree.Items(yamltree.Get(term, "matchExpressions")) }

func requireLabel(term *node, key, value string) *node {
	if requiresLabel(term, key, value) {
		return term
	}
	text := yamltree.String
	expression := yamltree.Mapping(text("key"), text(key), text("operator"), text("In"), text("values"), yamltree.Sequence(text(value)))
	draft := yamledit.NewDraft(term)
	draft.Set(yamltree.Keys("matchExpressions"), yamltree.Sequence(append(slices.Clip(expressions(term)), expression)...))
	return draft.Root()
}

func requiresLabel(term *node, key, value string) bool {
	return slices.ContainsFunc(expressions(term), func(expression *node) bool {
		k, v, ok := asLabel(expression)
		return ok && k == key && v == value
	})
}

func asLabel(expression *node) (key, value string, ok bool) {
	values := yamltree.Items(yamltree.Get(expression, "values"))
	if yamltree.GetText(expression, "operator") != "In" || len(values) != 1 {
		return "", "", false
	}
	return yamltree.GetText(expression, "key"), yamltree.Text(values[0]), true
}

// labelsOfAffinity returns the selector that a node affinity amounts to: the labels that every term requires.
func labelsOfAffinity(nodeAffinity *node) *node {
	labels, terms := yamltree.Mapping(), requiredTerms(nodeAffinity)
	for _, term := range terms[:min(len(terms), 1)] {
		for _, expression := range expressions(term) {
			key, value, ok := asLabel(expression)
			if ok && !slices.ContainsFunc(terms, func(other *node) bool { return !requiresLabel(other, key, value) }) {
				labels.Content = append(labels.Content, yamltree.String(key), yamltree.String(value))
			}
		}
	}
	return labels
}
