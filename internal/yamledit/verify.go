package yamledit

import (
	"bytes"
	"slices"
	"sort"
	"strings"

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
// It cuts whole entries of collections, from where the parser saw one
// start to where it saw the next. At both places its state is the same. So if the
// shorter text parses to want without those entries, the whole parses to want.
// That holds only where no entry bears on another, as aliases and duplicates do.
func (s *splicer) verifyAbridged(edits []Edit, want *node) bool {
	if s.tree.HasAliases {
		return false
	}
	a := abridger{source: s.source, tree: s.tree, edits: edits}
	want = a.abridge(s.tree.Written, want)
	all := slices.Concat(edits, a.cuts)
	sortEdits(all)
	return verify(s.text, all, want)
}

type abridger struct {
	*source
	tree        *yamltree.Tree
	edits, cuts []Edit
}

// abridge notes the cuts inside a written node, and returns want without what they remove.
func (a *abridger) abridge(written, want *node) *node {
	if len(written.Content) == 0 || written.Kind != want.Kind {
		return want
	}
	stride := 1
	if yamltree.IsMapping(written) {
		if hasMergeKey(written) || len(a.tree.Resolved(written).Content) < len(written.Content) {
			return want
		}
		stride = 2
	}
	shorter, next := yamltree.Copy(want), 0
	for i := 0; i < len(written.Content); i += stride {
		at := i
		if stride == 2 {
			at = yamltree.KeyIndex(want, a.tree.Resolved(written.Content[i]).Value, next)
		}
		if at < 0 || at >= len(want.Content) {
			continue
		}
		next = at + stride
		value, wanted := written.Content[i+stride-1], want.Content[next-1]
		unchanged := a.tree.Resolved(value) == wanted
		if unchanged && i+stride < len(written.Content) && a.cut(written, written.Content[i], written.Content[i+stride]) {
			clear(shorter.Content[at:next])
		} else if unchanged || a.isEditedInside(value) {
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

// cut removes the text from one key or item up to the next, unless an edit comes near.
func (a *abridger) cut(collection, from, to *node) bool {
	span := Span{a.start(from), a.start(to)}
	near, ok := a.surroundings(collection, from, to, span)
	if !ok || a.touches(near) {
		return false
	}
	if last := len(a.cuts) - 1; last >= 0 && a.cuts[last].End == span.Start {
		a.cuts[last].End = span.End
	} else {
		a.cuts = append(a.cuts, Edit{Span: span})
	}
	return true
}

// surroundings returns the text on which it depends that the second entry takes the first one's place exactly.
func (a *abridger) surroundings(collection, from, to *node, span Span) (near Span, ok bool) {
	if isFlow(collection) {
		before := func(offset int) int { return len(bytes.TrimRight(a.text[:offset], " \t\r\n")) - 1 }
		opensEntry := func(offset int) bool { return strings.IndexByte("[{,", a.at(before(offset))) >= 0 }
		return Span{before(span.Start), span.End}, opensEntry(span.Start) && opensEntry(span.End)
	}
	if from.Column != to.Column || yamltree.IsSequence(collection) && (isBare(from) || isBare(to)) {
		return near, false
	}
	return Span{span.Start - (from.Column - 1), a.lineEnd(span.End)}, true
}

func (a *abridger) touches(span Span) bool {
	i := sort.Search(len(a.edits), func(i int) bool { return a.edits[i].End >= span.Start })
	return i < len(a.edits) && a.edits[i].Start <= span.End
}
