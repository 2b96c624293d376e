package manifest

import (
	"fmt"
	"iter"

	"github.com/podmoor/podmoor/internal/yamltree"
)

// Piece is a part of a document that was parsed as one: all of it, or one item of a long List.
type Piece struct {
	// Position is that of the piece's first line.
	Position
	// Offset is where Tree.Text starts in the document's text.
	Offset  int
	Tree    *yamltree.Tree
	Objects []Object
}

// Pieces parses the document.
func (d Document) Pieces() iter.Seq2[Piece, error] {
	return func(yield func(Piece, error) bool) {
		body := d.body()
		outer := Ref{Source: sourceComment(body.text)}
		envelope, err := parseBody(body)
		if err == nil && envelope.isAbridged() {
			body.listItems(identify(envelope.Tree.Root, outer), yield)
			return
		}
		piece := Piece{Position: body.Position, Offset: body.offset, Tree: envelope.Tree}
		if err == nil {
			err = piece.collect(piece.Tree.Root, nil, outer)
		}
		yield(piece, err)
	}
}

// part is a stretch of a document's text.
type part struct {
	Position
	offset int
	text   []byte
}

func (d Document) body() part {
	return part{d.Position, 0, d.Text}.from(bodyStart(d.Text))
}

// from returns the part without its first bytes.
func (p part) from(start int) part {
	p.Line += countLines(p.text[:start])
	return part{p.Position, p.offset + start, p.text[start:]}
}

func (p part) tooLarge() error {
	return fmt.Errorf("%s: the object must be parsed, and exceeds the limit of 8 MiB for that", p.Position)
}
