package yamledit

import (
	"slices"
	"sort"

	"github.com/podmoor/podmoor/internal/yamltree"
)

// verify reports whether text, with edits, parses to want.
func verify(text []byte, edits []Edit, want *node) bool {
	done := 0
	for _, edit := range edits {
		if edit.Start < done || edit.End < edit.Start || edit.End > len(text) {
			return false
		}
		done = edit.End
	}
	result, err := yamltree.Parse(Apply(text, edits))
	return err == nil && yamltree.Equal(result.Root, want)
}

// verifyAbridged is verify without parsing again what no edit comes near, which is most of a workload.
//
// It cuts whole entries of block collections, from where the parser saw one
// start to where it saw the next. At both places its state is the same. So if the
// shorter text parses to want without those entries, the whole parses to want.
// That holds only where no entry bears on another, as anchors and duplicates do.
func (s *splicer) verifyAbridged(edits []Edit, want *node) bool {
	if !s.tree.IsLiteral() {
		return false
	}
	a := abridger{source: s.source, edits: edits}
	want = a.abridge(s.tree.Written, want)
	all := slices.Concat(edits, a.cuts)
	sortEdits(all)
	return verify(s.text, all, want)
}

type abridger struct {
	*source
	edits, cuts []Edit
}

// abridge notes the cuts inside a written node, and returns want without what they remove.
func (a *abridger) abridge(written, want *node) *node {
	if !isBlockCollection(written) || written.Kind != want.Kind {
		return want
	}
	stride := 1
	if yamltree.IsMapping(written) {
		stride = 2
	}
	shorter, next := yamltree.Copy(want), 0
	for i := 0; i < len(written.Content); i += stride {
		at := i
		if stride == 2 {
			at = yamltree.KeyIndex(want, written.Content[i].Value, next)
		}
		if at < 0 || at >= len(want.Content) {
			continue
		}
		next = at + stride
		value, wanted := written.Content[i+stride-1], want.Content[next-1]
		if value == wanted && i+stride < len(written.Content) && a.cut(written.Content[i], written.Content[i+stride], stride == 1) {
			clear(shorter.Content[at:next])
		} else if value == wanted || a.isEditedInside(value) {
			shorter.Content[next-1] = a.abridge(value, wanted)
		}
	}
	shorter.Content = slices.DeleteFunc(shorter.Content, func(n *node) bool { return n == nil })
	return shorter
}

// isEditedInside is false for a value that an edit replaces whole.
func (a *abridger) isEditedInside(value *node) bool {
	start := a.start(value)
	return !a.touches(Span{start, start})
}

// cut removes the text from one key or item up to the next, unless an edit touches those lines.
func (a *abridger) cut(from, to *node, areItems bool) bool {
	// Only then does the second take the first one's place exactly.
	if from.Column != to.Column || areItems && (!isBlockCollection(from) || !isBlockCollection(to)) {
		return false
	}
	span := Span{a.start(from), a.start(to)}
	if a.touches(Span{span.Start - (from.Column - 1), a.lineEnd(span.End)}) {
		return false
	}
	a.cuts = append(a.cuts, Edit{Span: span})
	return true
}

func (a *abridger) touches(span Span) bool {
	i := sort.Search(len(a.edits), func(i int) bool { return a.edits[i].End >= span.Start })
	return i < len(a.edits) && a.edits[i].Start <= span.End
}
