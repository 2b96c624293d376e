// Package yamledit changes values in a YAML document and leaves every other byte alone.
//
// A Draft builds the tree that is wanted. Splice finds the fewest bytes that
// turn the text into it, and proves the result by parsing it again.
package yamledit

import (
	"slices"

	"github.com/podmoor/podmoor/internal/yamltree"
)

type node = yamltree.Node

// Draft is a tree being edited. The tree that it started from stays as it is,
// so an edit can never leak through an anchor.
type Draft struct {
	root   *node
	copies map[*node]bool
}

// NewDraft starts from a resolved tree.
func NewDraft(root *node) *Draft { return &Draft{root: root} }

// Root returns the edited tree; until the first edit, the very node that it started from.
func (d *Draft) Root() *node { return d.root }

// Set puts a value at a path, and creates the parents that are absent or null.
// The caller has checked the types of those that exist.
func (d *Draft) Set(path yamltree.Path, value *node) {
	*d.slot(path) = value
}

// Delete removes a key, if it is there.
func (d *Draft) Delete(path yamltree.Path) {
	if path.In(d.root) == nil {
		return
	}
	last := path[len(path)-1]
	parent := d.own(d.slot(path.Parent()), last)
	i := last.IndexIn(parent)
	parent.Content = slices.Delete(parent.Content, i-1, i+1)
}

func (d *Draft) slot(path yamltree.Path) **node {
	slot := &d.root
	for _, step := range path {
		parent := d.own(slot, step)
		i := step.IndexIn(parent)
		if i < 0 {
			parent.Content = append(parent.Content, newChild(step)...)
			i = len(parent.Content) - 1
		}
		slot = &parent.Content[i]
	}
	return slot
}

// own makes the collection in slot one that may be changed, of the type that next needs.
func (d *Draft) own(slot **node, next yamltree.Step) *node {
	switch {
	case d.copies[*slot]:
		return *slot
	case !yamltree.IsNull(*slot):
		*slot = yamltree.Copy(*slot)
	case next.IsItem:
		*slot = yamltree.Sequence()
	default:
		*slot = yamltree.Mapping()
	}
	if d.copies == nil {
		d.copies = map[*node]bool{}
	}
	d.copies[*slot] = true
	return *slot
}

func newChild(step yamltree.Step) []*node {
	if !step.IsItem {
		return []*node{yamltree.String(step.Name), nil}
	}
	if step.Index != yamltree.ByName {
		return []*node{nil}
	}
	metadata := yamltree.Mapping(yamltree.String("name"), yamltree.String(step.Name))
	return []*node{yamltree.Mapping(yamltree.String("metadata"), metadata)}
}
