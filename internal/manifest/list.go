package manifest

import (
	"bytes"
	"encoding/json"
	"iter"
	"slices"

	"github.com/podmoor/podmoor/internal/yamltree"
)

// listItems parses a List item by item. As one tree it would take thirty times its size.
func listItems(at Position, offset int, body []byte, outer Ref) iter.Seq2[Piece, error] {
	return func(yield func(Piece, error) bool) {
		items := blockItems(body)
		if startsAsJSON(body) {
			items = jsonItems(body)
		}
		if len(items) == 0 {
			yield(Piece{}, objectTooLarge(at))
			return
		}
		envelope, err := parsePiece(at, offset, slices.Concat(body[:items[0].start], body[items[len(items)-1].end:]))
		if err != nil {
			yield(Piece{}, err)
			return
		}
		list := identify(envelope.Tree.Root, outer)
		if !list.isList() || !yamltree.IsEmpty(yamltree.Get(envelope.Tree.Root, "items")) {
			yield(Piece{}, objectTooLarge(at))
			return
		}
		counted := 0
		for _, item := range items {
			at.Line, counted = at.Line+countLines(body[counted:item.start]), item.start
			piece, err := parsePiece(at, offset+item.start, body[item.start:item.end])
			if err == nil && yamltree.IsSequence(piece.Tree.Root) {
				err = piece.collectItems(piece.Tree.Root, nil, list)
			} else if err == nil {
				err = piece.collect(piece.Tree.Root, nil, list.forItems())
			}
			if !yield(piece, err) || err != nil {
				return
			}
		}
	}
}

type span struct{ start, end int }

// blockItems finds the items under an unindented `items:`, each with its dash.
func blockItems(body []byte) []span {
	var items []span
	inItems, dashColumn, offset := false, -1, 0
	for line := range bytes.Lines(body) {
		start := offset
		offset += len(line)
		content := bytes.TrimSpace(line)
		column := len(line) - len(bytes.TrimLeft(line, " "))
		isDash := string(content) == "-" || bytes.HasPrefix(content, []byte("- "))
		switch {
		case !inItems:
			rest, ok := bytes.CutPrefix(line, []byte("items:"))
			inItems = ok && isBlankOrComment(rest)
			continue
		case isDash && (dashColumn < 0 || column == dashColumn):
			dashColumn = column
			items = append(items, span{start: start})
		case !isBlankOrComment(content) && (dashColumn < 0 || column <= dashColumn):
			return items
		}
		if len(items) > 0 {
			items[len(items)-1].end = offset
		}
	}
	return items
}

// jsonItems finds the values of the top-level array "items".
func jsonItems(body []byte) []span {
	decoder := json.NewDecoder(bytes.NewReader(body))
	if _, err := decoder.Token(); err != nil {
		return nil
	}
	var value json.RawMessage
	for {
		key, err := decoder.Token()
		if err == nil && key == "items" {
			break
		}
		if err != nil || decoder.Decode(&value) != nil {
			return nil
		}
	}
	if opening, err := decoder.Token(); err != nil || opening != json.Delim('[') {
		return nil
	}
	var items []span
	for decoder.More() {
		if decoder.Decode(&value) != nil {
			return nil
		}
		end := int(decoder.InputOffset())
		items = append(items, span{end - len(value), end})
	}
	return items
}
