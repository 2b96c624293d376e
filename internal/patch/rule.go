package patch

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/api/validate/content"

	"github.com/podmoor/podmoor/internal/catalog"
	"github.com/podmoor/podmoor/internal/finding"
	"github.com/podmoor/podmoor/internal/form"
	"github.com/podmoor/podmoor/internal/yamltree"
)

func ruleKeys() []string {
	return []string{
		"name", "match", "exclude", "nodeSelector", "tolerations", "priorityClassName", "storageClassName",
		"mode", "keep", "allow", "minStorage",
	}
}

func (r reader) newRule(node *yamltree.Node) *Rule {
	rule := &Rule{Position: r.Position(node), Index: len(r.patch.Rules), Mode: Force, Values: map[catalog.Field]*yamltree.Node{}}
	rule.Name = rule.String()
	r.patch.Rules = append(r.patch.Rules, rule)
	return rule
}

func (r reader) readRuleKey(rule *Rule, key string, value *yamltree.Node) {
	if key == "match" && yamltree.IsEmpty(value) && !yamltree.IsMapping(value) {
		// Read as not set, it would apply the rule to everything.
		r.Mistake(value, "match is empty; give it a selector, or remove it to match everything")
		return
	}
	if yamltree.IsNull(value) {
		return
	}
	switch key {
	case "name":
		if name, _ := r.Text(value, key); name != "" {
			rule.Name = name
		}
	case "match":
		rule.Match = r.readSelectors(value, key)
	case "exclude":
		rule.Exclude = r.readSelectors(value, key)
	case "mode":
		rule.Mode = form.Choice(r.Reader, value, key, []Mode{Force, IfAbsent, Replace})
	case "keep":
		rule.Keep = form.Choices(r.Reader, value, "a field to keep", catalog.Fields())
	case "allow":
		rule.Allow = form.Choices(r.Reader, value, "a finding ID", finding.IDs())
	case "minStorage":
		rule.MinStorage = r.readMinStorage(value)
	case "nodeSelector":
		rule.Values[catalog.NodeSelector] = r.readNodeSelector(value)
	case "tolerations":
		rule.Values[catalog.Tolerations] = r.readTolerations(value)
	default:
		rule.Values[catalog.Field(key)] = r.readClassName(value, key)
	}
}

func (r reader) checkRule(rule *Rule, node *yamltree.Node) {
	if slices.ContainsFunc(rule.Exclude, func(s Selector) bool { return len(s) == 0 }) && r.Err() == nil {
		r.Mistake(yamltree.Get(node, "exclude"), "an empty selector excludes everything; give it a key, or remove it")
	}
	if len(rule.Match) == 0 || slices.ContainsFunc(rule.Match, Selector.canMatchPods) {
		return
	}
	for _, field := range catalog.PodFields() {
		if rule.Sets(field) {
			r.Mistake(node, "this rule can match only claims, and a claim has no %s; move that to a rule that matches the workload", field)
		}
	}
}

func (r reader) readNodeSelector(node *yamltree.Node) *yamltree.Node {
	labels := yamltree.Mapping()
	r.IsMapping(node, "nodeSelector")
	for key, value := range yamltree.Entries(node) {
		r.checkLabelKey(key, "label key")
		if yamltree.IsNull(value) {
			r.Mistake(key, `the label %q has no value; give it one, or "" for the empty value`, key.Value)
		} else if text, ok := r.Text(value, "the label "+key.Value); ok {
			r.checkLabelValue(value, "label value")
			labels.Content = append(labels.Content, yamltree.String(key.Value), yamltree.String(text))
		}
	}
	return labels
}

func (r reader) checkLabelKey(node *yamltree.Node, what string) {
	if len(content.IsLabelKey(node.Value)) > 0 {
		r.Mistake(node, "%q is not a valid %s; use up to 63 letters, digits, '-', '_' and '.' that start and end with a letter or digit, after an optional prefix like example.com/", node.Value, what)
	}
}

func (r reader) checkLabelValue(node *yamltree.Node, what string) {
	if len(content.IsLabelValue(node.Value)) > 0 {
		r.Mistake(node, "%q is not a valid %s; use up to 63 letters, digits, '-', '_' and '.' that start and end with a letter or digit", node.Value, what)
	}
}

func (r reader) readClassName(node *yamltree.Node, what string) *yamltree.Node {
	name, _ := r.Text(node, what)
	if name != "" && len(content.IsDNS1123Subdomain(name)) > 0 {
		r.Mistake(node, "%q is not a valid %s; use up to 253 lower-case letters, digits, '-' and '.' that start and end with a letter or digit", name, what)
	}
	return yamltree.String(name)
}

func minStorageKeys() []string { return []string{"size", "ephemeralModeSupported"} }

func (r reader) readMinStorage(node *yamltree.Node) *MinStorage {
	var least MinStorage
	for key, value := range r.SetFields(node, "minStorage", minStorageKeys()) {
		if key == "ephemeralModeSupported" {
			least.EphemeralModeSupported = r.Bool(value, key)
			continue
		}
		size, err := resource.ParseQuantity(value.Value)
		// 500m is a quantity, but half a byte is never what was meant.
		if least.Size = size; err != nil || size.Sign() < 0 || strings.HasSuffix(value.Value, "m") {
			r.Mistake(value, "%q is not a size; write a Kubernetes quantity such as 10Gi or 500M", value.Value)
		}
	}
	if yamltree.IsMapping(node) && yamltree.IsNull(yamltree.Get(node, "size")) {
		r.Mistake(node, "minStorage needs a size, such as 10Gi")
	}
	return &least
}
