package yamltree

import (
	"strconv"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"
)

// Type is what a scalar is to Kubernetes.
type Type int

// The types of scalars.
const (
	TypeString Type = iota
	TypeNull
	TypeBool
	TypeNumber
	// TypeTagged has an explicit tag that podmoor does not interpret, such as !!binary.
	TypeTagged
)

// TypeOf returns the type of a scalar.
func TypeOf(scalar *Node) Type {
	switch scalar.Tag {
	case yaml.NodeTagString:
		if _, ok := ParseBool(scalar.Value); ok && scalar.Style == 0 {
			return TypeBool
		}
		return TypeString
	case yaml.NodeTagNull:
		return TypeNull
	case yaml.NodeTagBool:
		return TypeBool
	case yaml.NodeTagInt, yaml.NodeTagFloat:
		return TypeNumber
	}
	if scalar.Style&yaml.TaggedStyle != 0 {
		return TypeTagged
	}
	return TypeString
}

// ParseBool reads YAML 1.1's words for true and false.
func ParseBool(text string) (value, ok bool) {
	switch text {
	case "y", "Y", "yes", "Yes", "YES", "on", "On", "ON", "true", "True", "TRUE":
		return true, true
	case "n", "N", "no", "No", "NO", "off", "Off", "OFF", "false", "False", "FALSE":
		return false, true
	}
	return false, false
}

// Text returns a scalar as it reads in JSON, without quotes. Null and collections give "".
func Text(node *Node) string {
	if !IsScalar(node) {
		return ""
	}
	switch TypeOf(node) {
	case TypeNull:
		return ""
	case TypeBool:
		value, _ := ParseBool(node.Value)
		return strconv.FormatBool(value)
	case TypeNumber:
		digits := strings.ReplaceAll(node.Value, "_", "")
		if integer, err := strconv.ParseInt(digits, 0, 64); err == nil {
			return strconv.FormatInt(integer, 10)
		}
		if float, err := strconv.ParseFloat(digits, 64); err == nil {
			return strconv.FormatFloat(float, 'f', -1, 64)
		}
	case TypeString, TypeTagged:
	}
	return node.Value
}

// IsText reports whether node is a string with exactly this text.
func IsText(node *Node, text string) bool {
	return IsScalar(node) && node.Value == text && TypeOf(node) == TypeString
}

// String builds a scalar that stays a string whatever its text.
func String(text string) *Node {
	return &Node{Kind: yaml.ScalarNode, Tag: yaml.NodeTagString, Style: yaml.DoubleQuotedStyle, Value: text}
}

// Integer builds a number.
func Integer(value int64) *Node {
	return &Node{Kind: yaml.ScalarNode, Tag: yaml.NodeTagInt, Value: strconv.FormatInt(value, 10)}
}

// Null builds a null.
func Null() *Node { return &Node{Kind: yaml.ScalarNode, Tag: yaml.NodeTagNull} }

// Describe names a node's type for a message.
func Describe(node *Node) string {
	switch {
	case IsMapping(node):
		return "a mapping"
	case IsSequence(node):
		return "a list"
	case IsNull(node):
		return "blank"
	case TypeOf(node) == TypeBool:
		return "a boolean"
	case TypeOf(node) == TypeNumber:
		return "a number"
	}
	return "a string"
}

// OptionalText is Text, but nil for a value that is absent or null.
func OptionalText(node *Node) *string {
	if IsNull(node) {
		return nil
	}
	return new(Text(node))
}

// TextMap returns a mapping of scalars, such as labels; nil if it is empty.
func TextMap(node *Node) map[string]string {
	var texts map[string]string
	for key, value := range Entries(node) {
		if texts == nil {
			texts = make(map[string]string, len(node.Content)/2)
		}
		texts[key.Value] = Text(value)
	}
	return texts
}
