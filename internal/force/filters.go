package force

import (
	"cmp"
	"slices"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/podmoor/podmoor/internal/catalog"
	"github.com/podmoor/podmoor/internal/patch"
	"github.com/podmoor/podmoor/internal/yamltree"
)

type node = yamltree.Node

// filterFor returns the kyaml filter with which a rule sets a field. A filter
// takes the field's value, null if it is absent, and returns the new one. It
// never modifies a node, and returns its input if nothing changes.
func filterFor(rule *patch.Rule, field catalog.Field) yaml.Filter {
	value := rule.Values[field]
	switch {
	case field == catalog.PriorityClassName && value.Value == "":
		return setValue{yamltree.Null(), rule.Mode}
	case rule.Mode == patch.Replace || yamltree.IsScalar(value):
		return setValue{value, rule.Mode}
	case field == catalog.NodeSelector:
		return mergeLabels{value, rule.Mode}
	}
	return addTolerations{value, rule.Mode}
}

type setValue struct {
	value *node
	mode  patch.Mode
}

func (f setValue) Filter(old *yaml.RNode) (*yaml.RNode, error) {
	if f.mode == patch.IfAbsent && !yamltree.IsNull(old.YNode()) || yamltree.Equal(old.YNode(), f.value) {
		return old, nil
	}
	return yaml.NewRNode(f.value), nil
}

type mergeLabels struct {
	labels *node
	mode   patch.Mode
}

func (f mergeLabels) Filter(old *yaml.RNode) (*yaml.RNode, error) {
	merged := yamltree.Mapping(slices.Clone(old.YNode().Content)...)
	for key, value := range yamltree.Entries(f.labels) {
		i := yamltree.KeyIndex(merged, key.Value, 0)
		if i < 0 {
			merged.Content = append(merged.Content, key, value)
		} else if have := merged.Content[i+1]; yamltree.IsNull(have) || f.mode == patch.Force && !yamltree.IsText(have, value.Value) {
			merged.Content[i+1] = value
		}
	}
	return ifDifferent(old, merged), nil
}

type addTolerations struct {
	tolerations *node
	mode        patch.Mode
}

func (f addTolerations) Filter(old *yaml.RNode) (*yaml.RNode, error) {
	list := slices.Clone(old.YNode().Content)
	for _, toleration := range f.tolerations.Content {
		want := tolerated(toleration)
		hasKey := func(other *node) bool { return yamltree.GetText(other, "key") == want.key }
		isAlike := func(other *node) bool { return tolerated(other) == want }
		isEqual := func(other *node) bool {
			return isAlike(other) && yamltree.GetText(other, "tolerationSeconds") == yamltree.GetText(toleration, "tolerationSeconds")
		}
		if slices.ContainsFunc(list, isEqual) || f.mode == patch.IfAbsent && slices.ContainsFunc(old.YNode().Content, hasKey) {
			continue
		}
		if i := slices.IndexFunc(list, isAlike); i >= 0 {
			list[i] = toleration
		} else {
			list = append(list, toleration)
		}
	}
	return ifDifferent(old, yamltree.Sequence(list...)), nil
}

// taints is what a toleration tolerates, for however long.
type taints struct{ key, operator, value, effect string }

func tolerated(toleration *node) taints {
	return taints{
		key:      yamltree.GetText(toleration, "key"),
		operator: cmp.Or(yamltree.GetText(toleration, "operator"), "Equal"),
		value:    yamltree.GetText(toleration, "value"),
		effect:   yamltree.GetText(toleration, "effect"),
	}
}

func ifDifferent(old *yaml.RNode, collection *node) *yaml.RNode {
	if slices.Equal(old.YNode().Content, collection.Content) {
		return old
	}
	return yaml.NewRNode(collection)
}
