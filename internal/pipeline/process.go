package pipeline

import (
	"github.com/podmoor/podmoor/internal/finding"
	"github.com/podmoor/podmoor/internal/force"
	"github.com/podmoor/podmoor/internal/inventory"
	"github.com/podmoor/podmoor/internal/manifest"
	"github.com/podmoor/podmoor/internal/yamledit"
	"github.com/podmoor/podmoor/internal/yamltree"
)

type job struct {
	block         manifest.Block
	staticClasses map[string]bool
}

func (j job) size() int { return len(j.block.Text) }

// processed is what one block gives.
type processed struct {
	Chunk
	findings  finding.List
	records   []*force.Record
	inventory inventory.Inventory
}

// worker processes one block.
type worker struct {
	*run
	*processed
	forcer force.Forcer
	growth int
}

func (r *run) process(j job) (*processed, error) {
	w := worker{run: r, processed: &processed{Chunk: Chunk{Block: j.block}}, forcer: force.Forcer{
		Catalog: r.catalog, Matcher: r.checker.Matcher, Namespace: r.Namespace, StaticClasses: j.staticClasses,
	}}
	offset := 0
	for document := range j.block.Documents() {
		if err := w.document(document, offset); err != nil {
			return nil, err
		}
		offset += len(document.Text)
	}
	return w.processed, nil
}

func (w *worker) document(document manifest.Document, offset int) error {
	if kind, sure := manifest.Sniff(document.Body()); sure {
		switch {
		case kind == manifest.Type{}:
			return nil
		case kind.GroupKind() == inventory.CRDKind:
			w.inventory.CRDs.AddUnparsed(document)
			return document.CheckSkipped()
		case !inventory.Holds(kind) && !w.catalog.MayHoldSites(kind, document.Text):
			if w.Purpose == Diff && isSecret(kind) {
				w.Secrets = append(w.Secrets, yamledit.Span{Start: offset, End: offset + len(document.Text)})
			}
			return document.CheckSkipped()
		}
	}
	for piece, err := range document.Pieces() {
		if err != nil {
			return err
		}
		if err := w.piece(piece, offset+piece.Offset); err != nil {
			return err
		}
	}
	return nil
}

func (w *worker) piece(piece manifest.Piece, offset int) error {
	draft := yamledit.NewDraft(piece.Tree.Root)
	var secrets []*yamltree.Node
	for _, object := range piece.Objects {
		patched, err := w.object(object)
		if err != nil {
			return object.Locate(err)
		}
		if patched != object.Node {
			draft.Set(object.Path, patched)
		}
		if w.Purpose == Diff && isSecret(object.Type) {
			secrets = append(secrets, object.Node)
		}
	}
	edits, err := yamledit.Splice(piece.Tree, draft.Root())
	// The spool would notice only at the end of a long List, whose edits need not fit in memory.
	if w.growth += yamledit.Growth(edits); w.growth > maxHeldBytes && !w.streaming {
		return errTooMuchHeld
	}
	for _, edit := range edits {
		w.Edits = append(w.Edits, yamledit.Edit{Span: edit.Shifted(offset), Text: edit.Text})
	}
	for _, span := range yamledit.Spans(piece.Tree, secrets) {
		w.Secrets = append(w.Secrets, span.Shifted(offset))
	}
	return piece.Locate(err)
}

func (w *worker) object(object manifest.Object) (*yamltree.Node, error) {
	w.inventory.Add(object)
	result, err := w.forcer.Apply(object)
	if err == nil && w.guard != nil {
		var refused finding.List
		result, refused, err = w.guard.Review(&w.forcer, object, result)
		w.findings = append(w.findings, refused...)
	}
	if err != nil {
		return nil, err
	}
	w.findings = append(w.findings, w.checker.Object(result.Record)...)
	if len(result.Targets) > 0 && (w.Purpose == Explain || w.checker.Reduce(result.Record)) {
		w.records = append(w.records, result.Record)
	}
	return result.Node, nil
}

func isSecret(t manifest.Type) bool { return t.Kind == "Secret" }
