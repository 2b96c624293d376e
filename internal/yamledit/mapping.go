package yamledit

import (
	"bytes"
	"slices"
	"strings"

	"github.com/podmoor/podmoor/internal/yamltree"
)

// updateMapping changes, removes and adds the entries in which a written mapping differs from want.
func (s *splicer) updateMapping(written, want *node) bool {
	if _, opening := s.content(written); isFlow(written) && !s.hasBrackets(written, opening) {
		return false
	}
	have := s.tree.Resolved(written)
	added, next := yamltree.Mapping(), 0
	for key, value := range yamltree.Entries(want) {
		i := yamltree.KeyIndex(have, key.Value, next)
		if i >= 0 {
			if next = i + 2; have.Content[i+1] == value {
				continue
			}
			i = s.decidingEntry(written, key.Value)
		}
		if i < 0 {
			added.Content = append(added.Content, key, value)
		} else if !s.update(written.Content[i+1], value) && !s.replaceValue(written, i, value) {
			return false
		}
	}
	removed, ok := s.removedEntries(written, want)
	if !ok {
		return false
	}
	if isFlow(written) {
		return s.removeFlowEntries(written, removed) && s.addFlowEntries(written, added)
	}
	var above *node
	for n, i := range removed {
		if i > 0 && (n == 0 || removed[n-1] != i-2) {
			above = written.Content[i-1]
		}
		s.removeBlockEntry(written.Content[i], written.Content[i+1], above)
	}
	s.addBlockEntries(written, added)
	return true
}

// keyText is the text of a written key, as the resolved mapping spells it.
func (s *splicer) keyText(key *node) string { return yamltree.Text(s.tree.Resolved(key)) }

// decidingEntry returns the written entry that gives a key its value, or -1 if `<<` does.
func (s *splicer) decidingEntry(written *node, key string) int {
	for i := len(written.Content) - 2; i >= 0; i -= 2 {
		if !yamltree.IsMergeKey(written.Content[i]) {
			if s.keyText(written.Content[i]) == key {
				return i
			}
			continue
		}
		for _, merged := range yamltree.OneOrMany(s.tree.Resolved(written.Content[i+1])) {
			if yamltree.Get(merged, key) != nil {
				return -1
			}
		}
	}
	return -1
}

// removedEntries returns the written entries, duplicates included, whose key
// want lacks. It fails if such a key comes through `<<`, which nothing can undo.
func (s *splicer) removedEntries(written, want *node) (removed []int, ok bool) {
	next := 0
	lacks := func(key string) bool {
		i := yamltree.KeyIndex(want, key, next)
		if i >= 0 {
			next = i + 2
		}
		return i < 0
	}
	for i := 0; i < len(written.Content); i += 2 {
		key, value := written.Content[i], written.Content[i+1]
		if !yamltree.IsMergeKey(key) {
			if lacks(s.keyText(key)) {
				removed = append(removed, i)
				s.discard(key)
				s.discard(value)
			}
			continue
		}
		for _, merged := range yamltree.OneOrMany(s.tree.Resolved(value)) {
			for mergedKey := range yamltree.Entries(merged) {
				if lacks(mergedKey.Value) {
					return nil, false
				}
			}
		}
	}
	return removed, true
}

// replaceValue writes want in place of the value of the entry at i.
func (s *splicer) replaceValue(mapping *node, i int, want *node) bool {
	key, old := mapping.Content[i], mapping.Content[i+1]
	s.discard(old)
	keyEnd := s.end(key)
	start, end := s.start(old), s.end(old)
	if isFlow(mapping) && start == end {
		s.edit(keyEnd, end, ": "+s.layout.inline(want))
		return true
	}
	colon := s.nextToken(keyEnd)
	if s.at(colon) != ':' || end <= colon {
		return false
	}
	previousLineEnd, onOwnLine := s.endOfLineBefore(start)
	switch {
	case !isFlow(mapping) && len(want.Content) > 0:
		if !onOwnLine {
			previousLineEnd = colon + 1
		}
		s.edit(previousLineEnd, end, "")
		s.addLines(end, s.layout.learn(mapping).below(want, mapping.Content[0].Column-1))
	case start == end || isBlockCollection(old):
		s.edit(colon+1, end, " "+s.layout.inline(want))
	default:
		s.edit(start, end, s.layout.inline(want))
	}
	return true
}

// removeBlockEntry takes the value that will stand above the gap, or nil.
func (s *splicer) removeBlockEntry(key, value, above *node) {
	start := s.start(key)
	// After a dash the line has to stay, since it opens the item.
	if previousLineEnd, onOwnLine := s.endOfLineBefore(start); onOwnLine {
		start = previousLineEnd
	}
	end := s.lineEnd(s.end(value))
	// Blank lines go too, if they would otherwise become part of a scalar.
	for above != nil && s.keepsBlankLines(above) {
		next := s.lineEnd(end + s.breakAt(end))
		if next == len(s.text) || len(bytes.TrimSpace(s.text[end:next])) > 0 {
			break
		}
		end = next
	}
	s.edit(start, end, "")
}

// addBlockEntries prefers the top of the mapping, where no scalar can be in the way.
func (s *splicer) addBlockEntries(written, added *node) {
	if len(added.Content) == 0 {
		return
	}
	first := written.Content[0]
	lines := s.layout.learn(written).block(added, first.Column-1)
	offset, onOwnLine := s.endOfLineBefore(s.start(first))
	if !onOwnLine || written == s.tree.Written || hasMergeKey(written) {
		s.addLines(s.end(written), lines)
		return
	}
	// The comments above the first key are about it.
	for onOwnLine {
		lineStart := s.lineStart(offset)
		if line := bytes.TrimSpace(s.text[lineStart:offset]); len(line) > 0 && line[0] != '#' {
			break
		}
		offset, onOwnLine = s.endOfLineBefore(lineStart)
	}
	s.addLines(offset, lines)
}

func (s *splicer) removeFlowEntries(written *node, removed []int) bool {
	// Entries at the end go with the comma before them, the others with the one after.
	kept := len(written.Content)
	for ; len(removed) > 0 && removed[len(removed)-1] == kept-2; kept -= 2 {
		removed = removed[:len(removed)-1]
	}
	if kept == 0 {
		return false
	}
	for _, i := range removed {
		s.edit(s.start(written.Content[i]), s.start(written.Content[i+2]), "")
	}
	if kept < len(written.Content) {
		s.edit(s.end(written.Content[kept-1]), s.end(written.Content[len(written.Content)-1]), "")
	}
	return true
}

func (s *splicer) addFlowEntries(written, added *node) bool {
	if len(added.Content) == 0 {
		return true
	}
	start := s.start(written.Content[0])
	separator := s.flowSeparator(start)
	s.edit(start, start, strings.Join(s.layout.inlineEntries(added), separator)+separator)
	return !hasMergeKey(written)
}

// flowSeparator puts each entry on its own line if the one at offset has its own.
func (s *splicer) flowSeparator(offset int) string {
	if previousLineEnd, onOwnLine := s.endOfLineBefore(offset); onOwnLine {
		return "," + string(s.text[previousLineEnd:offset])
	}
	return ", "
}

func hasMergeKey(mapping *node) bool {
	return slices.ContainsFunc(mapping.Content, yamltree.IsMergeKey)
}
