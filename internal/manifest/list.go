package manifest

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/podmoor/podmoor/internal/yamledit"
	"github.com/podmoor/podmoor/internal/yamltree"
)

// surveyed is a document's body, and where its items are if it has any.
type surveyed struct {
	part
	yamltree.Outline
	first, last, largest yamltree.Item
}

func sizeOf(item yamltree.Item) int { return item.End - item.Start }

func (p part) survey() (s surveyed, err error) {
	s.part = p
	s.Outline, err = yamltree.Survey(p.text, func(item yamltree.Item) bool {
		if s.last = item; sizeOf(s.first) == 0 {
			s.first = item
		}
		if sizeOf(item) > sizeOf(s.largest) {
			s.largest = item
		}
		return true
	})
	return s, p.Locate(err)
}

// envelope fails unless the body is a List that can be parsed item by item.
func (s surveyed) envelope() (Envelope, error) {
	if sizeOf(s.largest) > maxObjectBytes {
		return Envelope{}, s.from(s.largest.Start).tooLarge()
	}
	// Where the text stops being YAML, what follows would only hide the parser's word on it.
	end, items := len(s.text), s.last.End-s.first.Start
	if end-items > maxObjectBytes {
		end = s.End
	}
	if items == 0 || end-items > maxObjectBytes {
		return Envelope{}, s.tooLarge()
	}
	cut := yamledit.Span{Start: s.first.Start, End: s.last.Start}
	if s.ItemsEntangled && end == len(s.text) {
		return Envelope{}, fmt.Errorf("%w; a List counts item by item only if its items are mappings, and no alias leads into or out of one", s.tooLarge())
	}
	tree, err := yamltree.Parse(slices.Concat(s.text[:cut.Start], s.text[cut.End:end]))
	if err != nil {
		// Blank lines in place of the cut give the fault its line.
		blank := bytes.Repeat([]byte("\n"), countLines(s.text[cut.Start:cut.End]))
		_, err = yamltree.Parse(slices.Concat(s.text[:cut.Start], blank, s.text[cut.End:end]))
		return Envelope{}, cmp.Or(s.Locate(err), s.tooLarge())
	}
	// The parser has to agree that these are the items, and that no later key takes their place.
	last := yamltree.Get(tree.Root, "items")
	if end < len(s.text) || !identify(tree.Root, Ref{}).isList() || len(yamltree.Items(last)) != 1 || last != tree.Resolved(yamltree.Get(tree.Written, "items")) {
		return Envelope{}, s.tooLarge()
	}
	return Envelope{tree, cut}, nil
}

// listItems yields each item of a body whose envelope is abridged.
func (p part) listItems(list Ref, yield func(Piece, error) bool) {
	rest := p
	// The first survey has found no fault.
	_, _ = yamltree.Survey(p.text, func(item yamltree.Item) bool {
		rest = rest.from(p.offset + item.Start - rest.offset)
		tree, err := yamltree.Parse(rest.text[:sizeOf(item)])
		piece := Piece{Position: rest.Position, Offset: rest.offset, Tree: tree}
		switch {
		case err != nil:
			err = rest.Locate(err)
		case yamltree.IsSequence(tree.Root):
			err = piece.collectItems(tree.Root, nil, list)
		default:
			err = piece.collect(tree.Root, nil, list.forItems())
		}
		return yield(piece, err) && err == nil
	})
}
