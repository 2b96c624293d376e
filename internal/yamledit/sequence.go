package yamledit

import "strings"

// updateSequence changes a written list's items in place, and appends those that want has more.
func (s *splicer) updateSequence(written, want *node) bool {
	if len(want.Content) < len(written.Content) {
		return false
	}
	for i, item := range written.Content {
		if !s.update(item, want.Content[i]) {
			s.replaceItem(written, item, want.Content[i])
		}
	}
	added := *want
	added.Content = want.Content[len(written.Content):]
	if len(added.Content) == 0 {
		return true
	}
	if !isFlow(written) {
		_, dash := s.content(written)
		s.addLines(s.end(written), s.layout.block(&added, dash-s.lineStart(dash)))
		return true
	}
	last := written.Content[len(written.Content)-1]
	separator, end := s.flowSeparator(s.start(last)), s.end(last)
	for _, item := range added.Content {
		s.edit(end, end, separator+s.layout.inline(item))
	}
	return true
}

func (s *splicer) replaceItem(sequence, old, want *node) {
	s.discard(old)
	start, end := s.start(old), s.end(old)
	switch {
	case start == end:
		s.edit(start, end, " "+s.layout.inline(want))
	case isFlow(sequence) || len(want.Content) == 0:
		s.edit(start, end, s.layout.inline(want))
	default:
		indent := old.Column - 1
		s.edit(start, end, strings.Join(s.layout.block(want, indent), s.newline(s.lineEnd(end)))[indent:])
	}
}
