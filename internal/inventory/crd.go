package inventory

import (
	"bytes"
	"hash/crc32"
	"slices"

	"github.com/podmoor/podmoor/internal/manifest"
	"github.com/podmoor/podmoor/internal/yamltree"
)

// CRDs is a set of CustomResourceDefinitions. They are most of the bytes in many
// charts, so they stay unparsed until a custom resource of their group is patched.
type CRDs struct {
	// list has nil where a text has come again since. byChecksum holds where the last of each is.
	list       []*crd
	byChecksum map[uint32]int
	// Fetch, if set, is asked for a CRD that is not in the set. It returns nil if there is none.
	Fetch func(manifest.Type) (*yamltree.Node, error)
}

type crd struct {
	// group is "" if it takes a parser to tell.
	group    string
	node     *yamltree.Node
	document manifest.Document
	checksum uint32
}

// AddUnparsed takes in a document that is known to be a CRD.
func (c *CRDs) AddUnparsed(document manifest.Document) {
	c.list = append(c.list, &crd{group: sniffGroup(document.Text), document: document, checksum: crc32.ChecksumIEEE(document.Text)})
}

func (c *CRDs) addParsed(node *yamltree.Node) {
	c.list = append(c.list, &crd{group: yamltree.GetText(node, "spec", "group"), node: node})
}

// append keeps one copy of a text that comes again, so that a long stream does not add up.
func (c *CRDs) append(other CRDs) {
	if c.byChecksum == nil {
		c.byChecksum = map[uint32]int{}
	}
	for _, added := range other.list {
		if added == nil {
			continue
		}
		if i, ok := c.byChecksum[added.checksum]; ok && c.list[i].node == added.node && bytes.Equal(c.list[i].document.Text, added.document.Text) {
			c.list[i] = nil
		}
		c.byChecksum[added.checksum] = len(c.list)
		c.list = append(c.list, added)
	}
	if other.Fetch != nil {
		c.Fetch = other.Fetch
	}
}

func sniffGroup(text []byte) string {
	_, spec, _ := bytes.Cut(text, []byte("\nspec:\n"))
	if !bytes.HasPrefix(spec, []byte("  ")) {
		return ""
	}
	_, rest, _ := bytes.Cut(text[len(text)-len(spec)-1:], []byte("\n  group: "))
	group, _, _ := bytes.Cut(rest, []byte("\n"))
	if bytes.ContainsAny(group, " \"'*&!|>") {
		return ""
	}
	return string(group)
}

// Missing returns the paths that a type's CRD would prune or refuse; none if the CRD is unknown.
func (c *CRDs) Missing(t manifest.Type, paths []yamltree.Path) ([]yamltree.Path, error) {
	for _, candidate := range slices.Backward(c.list) {
		if candidate == nil || candidate.group != "" && candidate.group != t.Group() {
			continue
		}
		node, err := candidate.parse(t, paths)
		if err != nil {
			return nil, err
		}
		if defines(node, t) {
			return missingPaths(node, t, paths), nil
		}
	}
	if c.Fetch == nil {
		return nil, nil
	}
	node, err := c.Fetch(t)
	return missingPaths(node, t, paths), err
}

// parse returns enough of a CRD to judge the paths. An outline can clear them; only the whole may accuse one.
func (c *crd) parse(t manifest.Type, paths []yamltree.Path) (*yamltree.Node, error) {
	if c.node != nil {
		return c.node, nil
	}
	if tree, err := yamltree.Parse(outline(c.document.Body(), paths)); err == nil && yamltree.GetText(tree.Root, "spec", "names", "kind") != "" {
		if !defines(tree.Root, t) || len(missingPaths(tree.Root, t, paths)) == 0 {
			return tree.Root, nil
		}
	}
	var whole *yamltree.Node
	err := c.document.Walk(Holds, func(object manifest.Object) error {
		whole = object.Node
		return nil
	})
	return whole, err
}

// outline drops every block whose key is neither on a path nor part of a CRD's frame.
func outline(text []byte, paths []yamltree.Path) []byte {
	wanted := map[string]bool{}
	for _, key := range []string{
		"apiVersion", "spec", "group", "names", "kind", "versions", "name", "schema", "validation", "openAPIV3Schema",
		"properties", "additionalProperties", "items", preserveUnknownFields, "preserveUnknownFields",
	} {
		wanted[key] = true
	}
	for _, step := range slices.Concat(paths...) {
		wanted[step.Name] = true
	}
	var kept []byte
	droppedColumn := -1
	for line := range bytes.Lines(text) {
		if droppedColumn >= 0 && isInsideBlock(line, droppedColumn) {
			continue
		}
		droppedColumn = -1
		entry := bytes.TrimPrefix(bytes.TrimLeft(line, " "), []byte("- "))
		key, _, isEntry := bytes.Cut(entry, []byte(":"))
		if isEntry && entry[0] != '#' && !wanted[string(bytes.Trim(key, `"'`))] {
			droppedColumn = len(line) - len(entry)
			kept = append(append(kept, line[:droppedColumn]...), '\n')
		} else {
			kept = append(kept, line...)
		}
	}
	return kept
}

// isInsideBlock reports whether a line belongs to the value of a key at a column.
func isInsideBlock(line []byte, column int) bool {
	for i, c := range line[:min(len(line), column+1)] {
		if c != ' ' {
			return c == '\n' || c == '\r' || c == '#' || c == '-' && i == column
		}
	}
	return true
}
