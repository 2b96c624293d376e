package patch

import (
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"

	"github.com/podmoor/podmoor/internal/form"
	"github.com/podmoor/podmoor/internal/yamltree"
)

func selectorKeys() []string {
	return []string{"kind", "name", "namespace", "labels", "chart", "hook", "part", "claim", "accessMode", "storageClass", "static"}
}

func (r reader) readSelectors(node *yamltree.Node, what string) []Selector {
	var selectors []Selector
	for _, item := range yamltree.OneOrMany(node) {
		var common Selector
		// Several label selectors are alternatives, so each makes a selector of its own.
		alternatives := []Selector{nil}
		for key, value := range r.Fields(item, "a selector in "+what, selectorKeys()) {
			switch {
			case yamltree.IsEmpty(value):
				r.Mistake(value, "%s in %s has no value; give it one, or remove it", key, what)
			case Key(key) == KeyLabels:
				alternatives = nil
				for _, choice := range yamltree.OneOrMany(value) {
					alternatives = append(alternatives, r.readLabels(choice))
				}
			default:
				common = append(common, r.readCondition(Key(key), value))
			}
		}
		for _, alternative := range alternatives {
			selectors = append(selectors, slices.Concat(common, alternative))
		}
	}
	return selectors
}

func (r reader) readCondition(key Key, node *yamltree.Node) Condition {
	accessModes := []string{"ReadWriteOnce", "ReadOnlyMany", "ReadWriteMany", "ReadWriteOncePod"}
	c := Condition{Key: key}
	for _, item := range yamltree.OneOrMany(node) {
		text, ok := r.Text(item, string(key))
		switch {
		case !ok:
		case key == KeyHook || key == KeyStatic:
			text = strconv.FormatBool(r.Bool(item, string(key)))
		case key == KeyAccessMode && !slices.ContainsFunc(accessModes, Glob(text).Matches):
			form.Choice(r.Reader, item, string(key), accessModes)
		case text == "" && key != KeyStorageClass:
			r.Mistake(item, "%s is empty, and would match nothing; give it a value, or remove it", key)
		case key == KeyKind && strings.Contains(text, "/"):
			r.Mistake(item, "%q is not a kind; write StatefulSet, or with its group StatefulSet.apps", text)
		case key == KeyKind:
			text = strings.ToLower(text)
		}
		c.Globs = append(c.Globs, Glob(text))
	}
	return c
}

func (r reader) readLabels(node *yamltree.Node) Selector {
	var selector Selector
	if yamltree.IsMapping(node) && len(node.Content) > 0 {
		for key, value := range yamltree.Entries(node) {
			r.checkLabelKey(key, "label key")
			selector = append(selector, Condition{Key: KeyLabels, Label: key.Value, Globs: asGlobs(r.Texts(value, "the label "+key.Value))})
		}
		return selector
	}
	requirements, err := labels.ParseToRequirements(yamltree.Text(node))
	if err != nil || len(requirements) == 0 || yamltree.TypeOf(node) == yamltree.TypeTagged {
		r.Mistake(node, `labels takes a mapping, or a label selector in quotes such as "tier in (db),!canary"`)
	}
	for _, requirement := range requirements {
		c := Condition{Key: KeyLabels, Label: requirement.Key(), Globs: asGlobs(requirement.ValuesUnsorted())}
		switch requirement.Operator() {
		case selection.Exists, selection.DoesNotExist:
			c.Globs, c.Negated = []Glob{"*"}, requirement.Operator() == selection.DoesNotExist
		case selection.NotIn, selection.NotEquals:
			c.Negated = true
		case selection.GreaterThan, selection.LessThan:
			r.Mistake(node, "labels cannot be compared with < or >; list the values, as in %q", requirement.Key()+" in (1,2)")
		case selection.In, selection.Equals, selection.DoubleEquals:
		}
		selector = append(selector, c)
	}
	return selector
}

func asGlobs(texts []string) []Glob {
	globs := make([]Glob, len(texts))
	for i, text := range texts {
		globs[i] = Glob(text)
	}
	return globs
}
