// Package yamltree reads YAML the way Kubernetes does: aliases and merge keys
// are resolved, the last duplicate key wins, and scalars have YAML 1.1 types.
//
// Trees are never modified. An edit copies the nodes on its way, so an
// unchanged subtree is recognised by its pointer.
package yamltree

import (
	"bytes"
	"errors"
	"io"

	"sigs.k8s.io/kustomize/kyaml/yaml"
)

// Node is a kyaml node. A nil *Node is a value that is absent.
type Node = yaml.Node

// Tree is one parsed document.
type Tree struct {
	Text []byte
	// Written is the root as it stands in Text; nil if there are only comments.
	Written *Node
	// Root is what Kubernetes reads. It shares every node with Written that
	// needed no resolving.
	Root       *Node
	HasAliases bool

	resolved map[*Node]*Node
}

// Resolved returns what Kubernetes reads for a node of Written.
func (t *Tree) Resolved(written *Node) *Node {
	if node, ok := t.resolved[written]; ok {
		return node
	}
	return written
}

// Parse reads text that holds at most one document.
func Parse(text []byte) (*Tree, error) {
	roots, err := decode(text)
	if err != nil {
		return nil, err
	}
	if len(roots) == 0 {
		return &Tree{Text: text}, nil
	}
	if len(roots) > 1 {
		// Helm and kubectl would drop the second one without a word.
		return nil, &Error{roots[1].Line, "a second document starts here, but not after a line feed; save the file with LF or CRLF line ends"}
	}
	var r resolver
	root, err := r.document(roots[0])
	if err != nil {
		return nil, err
	}
	return &Tree{Text: text, Written: roots[0], Root: root, HasAliases: r.aliased.nodes > 0, resolved: r.resolved}, nil
}

// ParseConfig reads every document of a file that a person wrote for podmoor.
// There a key is the text as typed, a written key beats a merged one, and each
// repeated key is returned as a duplicate.
func ParseConfig(text []byte) (roots, duplicates []*Node, err error) {
	if roots, err = decode(text); err != nil {
		return nil, nil, err
	}
	r := resolver{config: true}
	for i, written := range roots {
		if roots[i], err = r.document(written); err != nil {
			return nil, nil, err
		}
	}
	return roots, r.duplicates, nil
}

func decode(text []byte) ([]*Node, error) {
	decoder := yaml.NewDecoder(bytes.NewReader(withYAMLEscapes(text)))
	var roots []*Node
	for {
		var document Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return roots, nil
		} else if err != nil {
			return nil, syntaxError(text, err)
		}
		roots = append(roots, document.Content[0])
	}
}
