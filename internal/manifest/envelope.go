package manifest

import (
	"errors"

	"github.com/podmoor/podmoor/internal/yamledit"
	"github.com/podmoor/podmoor/internal/yamltree"
)

const (
	// surveyedBytes is the size from which the parser would be slow to reach a place that crosses a limit.
	surveyedBytes = 256 << 10
	// longListBytes is the size from which a List is parsed item by item. As one tree it takes a hundred times that.
	longListBytes = 512 << 10
)

// Envelope is a parsed document. Of a long List it holds only the last item.
type Envelope struct {
	Tree *yamltree.Tree
	// cut is what Tree.Text lacks of the document's body.
	cut yamledit.Span
}

func (e Envelope) isAbridged() bool { return e.cut.End > e.cut.Start }

// Splice is yamledit.Splice for a draft that leaves the items alone. Its edits are to the whole body.
func (e Envelope) Splice(want *yamltree.Node) ([]yamledit.Edit, error) {
	edits, err := yamledit.Splice(e.Tree, want)
	for i, edit := range edits {
		if edit.Start > e.cut.Start {
			edits[i].Span = edit.Shifted(e.cut.End - e.cut.Start)
		} else if edit.End > e.cut.Start && e.isAbridged() {
			return nil, errors.New("cannot add to a long List without rewriting it; simplify the YAML around its items")
		}
	}
	return edits, err
}

// Envelope parses the document, within the limits.
func (d Document) Envelope() (Envelope, error) { return parseBody(d.body()) }

func parseBody(body part) (Envelope, error) {
	if len(body.text) >= surveyedBytes {
		list, err := body.survey()
		if err != nil {
			return Envelope{}, err
		}
		if len(body.text) > maxObjectBytes || list.last.Start-list.first.Start >= longListBytes {
			if envelope, err := list.envelope(); err == nil || len(body.text) > maxObjectBytes {
				return envelope, err
			}
		}
	}
	tree, err := yamltree.Parse(body.text)
	return Envelope{Tree: tree}, body.Locate(err)
}
