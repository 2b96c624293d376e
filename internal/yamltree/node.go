package yamltree

import (
	"iter"
	"slices"

	"sigs.k8s.io/kustomize/kyaml/yaml"
)

// IsMapping reports whether node is present and a mapping.
func IsMapping(node *Node) bool { return node != nil && node.Kind == yaml.MappingNode }

// IsSequence reports whether node is present and a list.
func IsSequence(node *Node) bool { return node != nil && node.Kind == yaml.SequenceNode }

// IsScalar reports whether node is present and a scalar, null included.
func IsScalar(node *Node) bool { return node != nil && node.Kind == yaml.ScalarNode }

// IsNull reports whether node is absent or null, which Kubernetes does not tell apart.
func IsNull(node *Node) bool { return node == nil || IsScalar(node) && node.Tag == yaml.NodeTagNull }

// IsEmpty reports whether node is absent, null, `{}` or `[]`.
func IsEmpty(node *Node) bool { return IsNull(node) || !IsScalar(node) && len(node.Content) == 0 }

// Entries yields the keys and values of a mapping, and nothing for any other node.
func Entries(node *Node) iter.Seq2[*Node, *Node] {
	return func(yield func(key, value *Node) bool) {
		if !IsMapping(node) {
			return
		}
		for i := 0; i < len(node.Content); i += 2 {
			if !yield(node.Content[i], node.Content[i+1]) {
				return
			}
		}
	}
}

// Items returns the items of a list, and nothing for any other node.
func Items(node *Node) []*Node {
	if !IsSequence(node) {
		return nil
	}
	return node.Content
}

// OneOrMany returns the items of a list, or else the node alone.
func OneOrMany(node *Node) []*Node {
	if IsSequence(node) {
		return node.Content
	}
	return []*Node{node}
}

// KeyIndex returns where a key is in a mapping's Content, or -1. The search
// starts at from and wraps around, which makes pairing two similar mappings linear.
func KeyIndex(mapping *Node, key string, from int) int {
	if !IsMapping(mapping) {
		return -1
	}
	for i := from; i < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			return i
		}
	}
	for i := 0; i < min(from, len(mapping.Content)); i += 2 {
		if mapping.Content[i].Value == key {
			return i
		}
	}
	return -1
}

// Get follows keys through mappings, and returns nil where the way ends.
func Get(node *Node, keys ...string) *Node {
	for _, key := range keys {
		i := KeyIndex(node, key, 0)
		if i < 0 {
			return nil
		}
		node = node.Content[i+1]
	}
	return node
}

// GetText is Text of Get.
func GetText(node *Node, keys ...string) string { return Text(Get(node, keys...)) }

// Copy returns a node whose own Content can be changed; the children are shared.
func Copy(node *Node) *Node {
	copied := *node
	copied.Content = slices.Clone(node.Content)
	return &copied
}

// Mapping builds a mapping from alternating keys and values.
func Mapping(content ...*Node) *Node {
	return &Node{Kind: yaml.MappingNode, Tag: yaml.NodeTagMap, Content: content}
}

// Sequence builds a list.
func Sequence(items ...*Node) *Node {
	return &Node{Kind: yaml.SequenceNode, Tag: yaml.NodeTagSeq, Content: items}
}

// Equal reports whether Kubernetes reads two resolved nodes alike. It may say
// no to two spellings of one number.
func Equal(a, b *Node) bool {
	switch {
	case a == b:
		return true
	case IsNull(a) || IsNull(b):
		return IsNull(a) && IsNull(b)
	case a.Kind != b.Kind || len(a.Content) != len(b.Content):
		return false
	case IsScalar(a):
		return a.Value == b.Value && TypeOf(a) == TypeOf(b) && (TypeOf(a) != TypeTagged || a.Tag == b.Tag)
	case IsSequence(a):
		return slices.EqualFunc(a.Content, b.Content, Equal)
	}
	next := 0
	for key, value := range Entries(a) {
		i := KeyIndex(b, key.Value, next)
		if i < 0 || !Equal(value, b.Content[i+1]) {
			return false
		}
		next = i + 2
	}
	return true
}
