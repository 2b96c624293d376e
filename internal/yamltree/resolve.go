package yamltree

import (
	"slices"

	"sigs.k8s.io/kustomize/kyaml/yaml"
)

type resolver struct {
	config     bool
	duplicates []*Node
	resolved   map[*Node]*Node
	// anchors holds the anchored nodes that are complete: an alias to any other is inside it.
	anchors map[*Node]extent
	aliased expansion
}

func (r *resolver) document(written *Node) (*Node, error) {
	r.aliased = expansion{}
	root, _, err := r.node(written, 0)
	return root, err
}

func (r *resolver) node(written *Node, depth int) (node *Node, size extent, err error) {
	switch written.Kind {
	case yaml.ScalarNode:
		node, size = written, extent{nodes: 1, bytes: len(written.Value)}
	case yaml.AliasNode:
		node, size, err = r.alias(written, depth)
	default:
		node, size, err = r.collection(written, depth+1)
	}
	if err != nil {
		return nil, size, err
	}
	r.remember(written, node)
	if written.Anchor != "" {
		if r.anchors == nil {
			r.anchors = map[*Node]extent{}
		}
		r.anchors[written] = size
	}
	return node, size, nil
}

func (r *resolver) remember(written, node *Node) {
	if node == written {
		return
	}
	if r.resolved == nil {
		r.resolved = map[*Node]*Node{}
	}
	r.resolved[written] = node
}

func (r *resolver) alias(alias *Node, depth int) (*Node, extent, error) {
	size, complete := r.anchors[alias.Alias]
	if problem := r.aliased.add(size, complete, depth); problem != "" {
		return nil, size, &Error{alias.Line, problem}
	}
	if node, ok := r.resolved[alias.Alias]; ok {
		return node, size, nil
	}
	return alias.Alias, size, nil
}

func (r *resolver) collection(written *Node, depth int) (*Node, extent, error) {
	size := extent{nodes: 1, depth: 1}
	if depth > maxDepth {
		return nil, size, &Error{written.Line, tooDeep}
	}
	node := written
	for i, child := range written.Content {
		value, childSize, err := r.node(child, depth)
		if err == nil && i%2 == 0 && IsMapping(written) {
			value, err = r.key(child, value)
		}
		if err != nil {
			return nil, size, err
		}
		size.addChild(childSize)
		if value != child {
			if node == written {
				node = Copy(written)
			}
			node.Content[i] = value
		}
	}
	if IsMapping(node) && needsFlattening(node) {
		flat, err := r.flatten(node)
		return flat, size, err
	}
	return node, size, nil
}

// key gives a key the text that it has in JSON, so that lookups compare text alone.
func (r *resolver) key(written, key *Node) (*Node, error) {
	if !IsScalar(key) {
		return nil, &Error{written.Line, "invalid YAML: a key is not text; if this is a template, render it first"}
	}
	text := key.Value
	if !r.config && TypeOf(key) != TypeString {
		text = Text(key)
	}
	if text == key.Value && (key == written || !IsMergeKey(key)) {
		return key, nil
	}
	renamed := String(text)
	renamed.Line, renamed.Column = written.Line, written.Column
	return renamed, nil
}

// IsMergeKey reports whether a written key is `<<`.
func IsMergeKey(key *Node) bool { return key.Value == "<<" && key.Tag == yaml.MergeTag }

func needsFlattening(mapping *Node) bool {
	const mostKeysComparedInPairs = 24
	if len(mapping.Content) > 2*mostKeysComparedInPairs {
		return true
	}
	for i := 0; i < len(mapping.Content); i += 2 {
		key := mapping.Content[i]
		if IsMergeKey(key) {
			return true
		}
		for j := 0; j < i; j += 2 {
			if mapping.Content[j].Value == key.Value {
				return true
			}
		}
	}
	return false
}

// flatten leaves one entry for each key. For Kubernetes whatever comes later wins, `<<` included.
func (r *resolver) flatten(mapping *Node) (*Node, error) {
	flat := *mapping
	flat.Content = make([]*Node, 0, len(mapping.Content))
	position, written := map[string]int{}, map[string]bool{}
	put := func(key, value *Node) {
		if i, ok := position[key.Value]; ok {
			flat.Content[i], flat.Content[i+1] = key, value
			return
		}
		position[key.Value] = len(flat.Content)
		flat.Content = append(flat.Content, key, value)
	}
	for key, value := range Entries(mapping) {
		if !IsMergeKey(key) {
			if r.config {
				if written[key.Value] {
					r.duplicates = append(r.duplicates, key)
				}
				written[key.Value] = true
			}
			put(key, value)
			continue
		}
		for _, source := range slices.Backward(OneOrMany(value)) {
			if !IsMapping(source) {
				return nil, &Error{key.Line, "invalid YAML: << takes a mapping or a list of mappings"}
			}
			for mergedKey, mergedValue := range Entries(source) {
				if !written[mergedKey.Value] {
					put(mergedKey, mergedValue)
				}
			}
		}
	}
	if slices.Equal(flat.Content, mapping.Content) {
		return mapping, nil
	}
	return &flat, nil
}
