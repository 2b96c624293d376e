package yamltree

import "bytes"

// Item is where an item of a List is written. In block style that is whole lines, dash included.
type Item struct{ Start, End int }

// The depths of a List and of its items.
const (
	listDepth  = 1
	itemsDepth = 2
)

// itemTracker follows a survey through the value of the root's first key `items`.
type itemTracker struct {
	onItem         func(Item) bool
	inside, passed bool
	// partStart is where the current item starts, or where the items ended.
	partStart int
	entangled bool
}

func (t *itemTracker) afterKey(depth int, written []byte) {
	if depth == listDepth && t.onItem != nil && !t.passed {
		key := string(bytes.TrimSpace(written))
		t.inside = key == "items" || key == `"items"` || key == "'items'"
	}
}

func (t *itemTracker) afterValue(depth, pos int) {
	if depth == listDepth && t.inside {
		t.inside, t.passed, t.partStart = false, true, pos
	}
}

func (t *itemTracker) isAt(depth int) bool { return depth == itemsDepth && t.inside }

func (t *itemTracker) beforeItem(depth, pos int) {
	if t.isAt(depth) {
		t.partStart = pos
	}
}
