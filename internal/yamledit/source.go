package yamledit

import (
	"bytes"
	"unicode/utf8"
)

// source turns the parser's lines and columns into offsets, and moves about in the text.
type source struct {
	text       []byte
	lineStarts []int
	// The last position looked up. Moving on from it keeps one long line of JSON linear.
	line, column, offset int
}

func newSource(text []byte) *source {
	s := &source{text: text, lineStarts: make([]int, 1, len(text)/24+1)}
	for i := 0; i < len(text); i++ {
		if c := text[i]; c > '\r' && c < utf8.RuneSelf {
			continue
		}
		if width := s.breakAt(i); width > 0 {
			i += width - 1
			s.lineStarts = append(s.lineStarts, i+1)
		}
	}
	return s
}

// breakAt returns the width of the line break at an offset, or 0. To the parser
// U+0085, U+2028 and U+2029 are line breaks too.
func (s *source) breakAt(offset int) int {
	switch rest := s.text[offset:]; {
	case len(rest) == 0 || rest[0] > '\r' && rest[0] < utf8.RuneSelf:
		return 0
	case rest[0] == '\n':
		return 1
	case bytes.HasPrefix(rest, []byte("\r\n")), bytes.HasPrefix(rest, []byte("\u0085")):
		return 2
	case rest[0] == '\r':
		return 1
	case bytes.HasPrefix(rest, []byte("\u2028")), bytes.HasPrefix(rest, []byte("\u2029")):
		return 3
	}
	return 0
}

// start returns where a node begins, its anchor and tag included.
func (s *source) start(n *node) int {
	if n.Line > len(s.lineStarts) {
		return len(s.text)
	}
	if n.Line != s.line {
		s.line, s.column, s.offset = n.Line, 1, s.lineStarts[n.Line-1]
	}
	for ; s.column < n.Column && s.offset < len(s.text); s.column++ {
		_, width := utf8.DecodeRune(s.text[s.offset:])
		s.offset += width
	}
	for ; s.column > n.Column; s.column-- {
		_, width := utf8.DecodeLastRune(s.text[:s.offset])
		s.offset -= width
	}
	return s.offset
}

// at returns the byte at an offset, or 0 outside the text.
func (s *source) at(offset int) byte {
	if offset < 0 || offset >= len(s.text) {
		return 0
	}
	return s.text[offset]
}

// lineEnd returns where the line that holds offset ends, before its break.
func (s *source) lineEnd(offset int) int {
	for offset < len(s.text) && s.breakAt(offset) == 0 {
		offset++
	}
	return offset
}

func (s *source) lineStart(offset int) int {
	return bytes.LastIndexAny(s.text[:offset], "\r\n") + 1
}

// endOfLineBefore returns where the previous line ends, if only indentation precedes offset on its own.
func (s *source) endOfLineBefore(offset int) (end int, ok bool) {
	before := bytes.TrimRight(s.text[:offset], " \t")
	trimmed := bytes.TrimSuffix(bytes.TrimSuffix(before, []byte("\n")), []byte("\r"))
	return len(trimmed), len(trimmed) < len(before)
}

// newline returns the line break in use at a line's end. One document can mix
// them: Helm writes its own lines with LF around a template saved with CRLF.
func (s *source) newline(lineEnd int) string {
	if c := s.at(lineEnd); c != '\r' && c != '\n' {
		var ok bool
		if lineEnd, ok = s.endOfLineBefore(s.lineStart(lineEnd)); !ok {
			return "\n"
		}
	}
	return string(s.text[lineEnd : lineEnd+s.breakAt(lineEnd)])
}

// nextToken skips white space and comments.
func (s *source) nextToken(offset int) int {
	for offset < len(s.text) {
		switch c := s.text[offset]; {
		case c == '#':
			offset = s.lineEnd(offset)
		case c == ' ' || c == '\t':
			offset++
		case s.breakAt(offset) > 0:
			offset += s.breakAt(offset)
		default:
			return offset
		}
	}
	return offset
}
