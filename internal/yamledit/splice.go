package yamledit

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/podmoor/podmoor/internal/yamltree"
)

// Edit puts Text in place of a span.
type Edit struct {
	Span
	Text string
}

// Growth returns how much longer edits make a text.
func Growth(edits []Edit) (growth int) {
	for _, edit := range edits {
		growth += len(edit.Text) - (edit.End - edit.Start)
	}
	return growth
}

// Apply returns text with edits, which are in order and do not overlap.
func Apply(text []byte, edits []Edit) []byte {
	out, done := make([]byte, 0, len(text)+Growth(edits)), 0
	for _, edit := range edits {
		out = append(append(out, text[done:edit.Start]...), edit.Text...)
		done = edit.End
	}
	return append(out, text[done:]...)
}

// Splice returns the edits that make a tree's text read as want, a Draft of its
// Root. They are verified: where local edits do not parse to want, the whole
// document is written anew, and if that does not either, it is an error.
func Splice(tree *yamltree.Tree, want *node) ([]Edit, error) {
	if want == tree.Root {
		return nil, nil
	}
	s := newSplicer(tree)
	if edits, ok := s.locally(want); ok && (s.verifyAbridged(edits, want) || verify(tree.Text, edits, want)) {
		return edits, nil
	}
	if edits := s.anew(want); verify(tree.Text, edits, want) {
		return edits, nil
	}
	return nil, &yamltree.Error{Line: tree.Written.Line, Message: "cannot write the changes without altering another value; simplify this document's YAML"}
}

type splicer struct {
	*source
	tree   *yamltree.Tree
	layout layout
	edits  []Edit
	// stale holds the written nodes that change or go, when there are aliases that could refer to them.
	stale map[*node]bool
}

func newSplicer(tree *yamltree.Tree) *splicer {
	s := &splicer{source: newSource(tree.Text), tree: tree}
	s.layout = layout{mappingIndent: 2, hasLoneTag: s.hasLoneTag}.learn(tree.Written)
	s.layout.json = isFlow(tree.Written) && json.Valid(tree.Text[s.start(tree.Written):s.end(tree.Written)])
	if tree.HasAliases {
		s.stale = map[*node]bool{}
	}
	return s
}

func (s *splicer) locally(want *node) ([]Edit, bool) {
	if !s.update(s.tree.Written, want) {
		return nil, false
	}
	if s.tree.HasAliases {
		s.expandStaleAliases(s.tree.Written)
	}
	sortEdits(s.edits)
	return s.edits, true
}

// sortEdits is stable, because lines added at the end of an inner collection precede the outer one's.
func sortEdits(edits []Edit) {
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
}

// anew replaces everything after the leading comments, which hold Helm's `# Source:` line.
func (s *splicer) anew(want *node) []Edit {
	start := s.start(s.tree.Written)
	newline := s.newline(s.lineEnd(start))
	text := s.layout.inline(want)
	if !isFlow(s.tree.Written) {
		indent := s.tree.Written.Column - 1
		text = strings.Join(s.layout.block(want, indent), newline)[indent:]
	}
	if len(bytes.TrimRight(s.text, "\r\n")) < len(s.text) {
		text += newline
	}
	return []Edit{{Span{start, len(s.text)}, text}}
}

// update edits inside a written node until it reads as want. If it cannot, it
// edits nothing and returns false: then the caller replaces the node.
func (s *splicer) update(written, want *node) bool {
	have := s.tree.Resolved(written)
	if have == want || len(have.Content) == 0 && yamltree.Equal(have, want) {
		return true
	}
	if written.Kind != want.Kind || len(written.Content) == 0 || len(want.Content) == 0 {
		return false
	}
	if s.stale != nil {
		s.stale[written] = true
	}
	update := s.updateSequence
	if yamltree.IsMapping(written) {
		update = s.updateMapping
	}
	before := len(s.edits)
	if !update(written, want) {
		s.edits = s.edits[:before]
		return false
	}
	return true
}

func (s *splicer) edit(start, end int, text string) {
	s.edits = append(s.edits, Edit{Span{start, end}, text})
}

// addLines inserts lines after the line that holds offset.
func (s *splicer) addLines(offset int, lines []string) {
	end := s.lineEnd(offset)
	// That line may just have gone, with blank ones after it.
	if n := len(s.edits); n > 0 && s.edits[n-1].Start < end && end < s.edits[n-1].End {
		end = s.edits[n-1].End
	}
	newline := s.newline(end)
	s.edit(end, end, newline+strings.Join(lines, newline))
}

// discard notes that a written node's text goes.
func (s *splicer) discard(written *node) {
	if s.stale == nil {
		return
	}
	s.stale[written] = true
	for _, child := range written.Content {
		s.discard(child)
	}
}

// expandStaleAliases writes out the old value wherever an alias would follow its anchor's change.
func (s *splicer) expandStaleAliases(written *node) {
	if written.Kind == yaml.AliasNode && s.stale[written.Alias] && !s.stale[written] {
		s.edit(s.start(written), s.end(written), s.layout.inline(s.tree.Resolved(written)))
	}
	for _, child := range written.Content {
		s.expandStaleAliases(child)
	}
}
