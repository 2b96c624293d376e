package yamltree

import (
	"slices"
	"strconv"
	"strings"
)

// Step leads to a mapping's value or a list's item.
type Step struct {
	// Name is the key, or the name of the item if it has one.
	Name   string
	IsItem bool
	// Index is ByName for the item whose metadata.name is Name, which may not exist yet.
	Index int
}

// ByName is the Index of an item that is known by its name alone.
const ByName = -1

// Path leads from an object's root to one value.
type Path []Step

// Keys builds a path through mappings.
func Keys(keys ...string) Path { return Path(nil).Key(keys...) }

// Key returns the path extended by keys.
func (p Path) Key(keys ...string) Path {
	longer := slices.Grow(slices.Clip(p), len(keys))
	for _, key := range keys {
		longer = append(longer, Step{Name: key})
	}
	return longer
}

// Item returns the path extended by a list's item.
func (p Path) Item(index int, name string) Path {
	return append(slices.Clip(p), Step{Name: name, IsItem: true, Index: index})
}

// Parent returns the path without its last step.
func (p Path) Parent() Path { return p[:max(len(p)-1, 0)] }

// EndsWith reports whether the last step is this key.
func (p Path) EndsWith(key string) bool { return len(p) > 0 && p[len(p)-1] == Step{Name: key} }

// In returns the value at the path, or nil.
func (p Path) In(node *Node) *Node {
	for _, step := range p {
		i := step.IndexIn(node)
		if i < 0 {
			return nil
		}
		node = node.Content[i]
	}
	return node
}

// IndexIn returns where the step's value is in a node's Content, or -1.
func (s Step) IndexIn(node *Node) int {
	switch {
	case !s.IsItem:
		if i := KeyIndex(node, s.Name, 0); i >= 0 {
			return i + 1
		}
	case s.Index == ByName:
		return slices.IndexFunc(Items(node), func(item *Node) bool { return GetText(item, "metadata", "name") == s.Name })
	case s.Index < len(Items(node)):
		return s.Index
	}
	return -1
}

// String spells items by name where they have one, so it is stable when a list is reordered.
func (p Path) String() string {
	var text strings.Builder
	for i, step := range p {
		switch {
		case step.IsItem && step.Name != "":
			text.WriteString("[" + step.Name + "]")
		case step.IsItem:
			text.WriteString("[" + strconv.Itoa(step.Index) + "]")
		case i > 0:
			text.WriteString("." + step.Name)
		default:
			text.WriteString(step.Name)
		}
	}
	return text.String()
}

// SharedSteps returns how many steps two paths have in common at their start.
func (p Path) SharedSteps(other Path) int {
	n := 0
	for n < len(p) && n < len(other) && p[n] == other[n] {
		n++
	}
	return n
}
