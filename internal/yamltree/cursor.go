package yamltree

import (
	"bytes"
	"encoding/binary"
)

// cursor passes over YAML's tokens, and ends each where the parser would.
type cursor struct {
	text           []byte
	pos, lineStart int
}

// newCursor respells the parser's other line breaks, at the same length, so that only LF is left.
func newCursor(text []byte) cursor {
	for _, lineBreak := range [][]byte{[]byte("\r"), []byte("\u0085"), []byte("\u2028"), []byte("\u2029")} {
		if bytes.Contains(text, lineBreak) {
			text = bytes.ReplaceAll(text, lineBreak, bytes.Repeat([]byte("\n"), len(lineBreak)))
		}
	}
	return cursor{text: text}
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

// peek returns the byte so far ahead, or 0 past the end.
func (c *cursor) peek(ahead int) byte {
	if i := c.pos + ahead; i < len(c.text) {
		return c.text[i]
	}
	return 0
}

func (c *cursor) atEnd() bool { return c.pos >= len(c.text) }

// stop makes this the end of the text, which ends every loop over it.
func (c *cursor) stop() { c.text = c.text[:c.pos] }

// column is -1 at the end, which is left of every collection.
func (c *cursor) column() int {
	if c.atEnd() {
		return -1
	}
	return c.pos - c.lineStart
}

// atIndicator reports whether a character stands here with white space after it.
func (c *cursor) atIndicator(char byte) bool { return c.peek(0) == char && c.peek(1) <= ' ' }

func (c *cursor) atDocumentMarker() bool {
	char := c.peek(0)
	return c.pos == c.lineStart && (char == '.' || char == '-') && c.peek(1) == char && c.peek(2) == char && c.peek(3) <= ' '
}

func (c *cursor) take(char byte) bool {
	if c.peek(0) != char {
		return false
	}
	c.pos++
	return true
}

func (c *cursor) skipIndentation() {
	// Indentation is half of a CRD.
	const eightSpaces = 0x2020202020202020
	pos := c.pos
	for pos+8 <= len(c.text) && binary.LittleEndian.Uint64(c.text[pos:]) == eightSpaces {
		pos += 8
	}
	for pos < len(c.text) && c.text[pos] == ' ' {
		pos++
	}
	c.pos = pos
}

func (c *cursor) skipBlanks() {
	for isBlank(c.peek(0)) {
		c.pos++
	}
}

func (c *cursor) skipToLineEnd() {
	if i := bytes.IndexByte(c.text[c.pos:], '\n'); i >= 0 {
		c.pos += i
	} else {
		c.pos = len(c.text)
	}
}

// nextLine passes over a line break and the indentation after it, if one is here.
func (c *cursor) nextLine() bool {
	if c.peek(0) != '\n' {
		return false
	}
	c.pos++
	c.lineStart = c.pos
	c.skipIndentation()
	return true
}

func (c *cursor) skipWhiteSpace() {
	for c.skipBlanks(); c.nextLine(); {
		c.skipBlanks()
	}
}

// nextToken skips white space and comments, and stops where the document ends.
func (c *cursor) nextToken() {
	// This much is inlined, and between brackets mostly enough.
	if c.pos >= len(c.text) || c.text[c.pos] <= '#' || c.pos == c.lineStart {
		c.seekToken()
	}
}

func (c *cursor) seekToken() {
	for c.skipWhiteSpace(); c.peek(0) == '#'; c.skipWhiteSpace() {
		c.skipToLineEnd()
	}
	if c.pos == c.lineStart && (c.peek(0) == '%' || c.atDocumentMarker()) {
		c.stop()
	}
}

// name passes over an anchor or alias, and returns it without its & or *.
func (c *cursor) name() []byte {
	start := c.pos + 1
	for c.pos++; ; c.pos++ {
		if char := c.peek(0); (char|0x20 < 'a' || char|0x20 > 'z') && (char < '0' || char > '9') && char != '-' && char != '_' {
			return c.text[start:c.pos]
		}
	}
}

func (c *cursor) atProperty() bool { return c.peek(0) == '&' || c.peek(0) == '!' }

// property passes over an anchor, and returns its name, or over a tag.
func (c *cursor) property() (anchor []byte) {
	if c.peek(0) == '&' {
		return c.name()
	}
	for c.peek(0) > ' ' {
		c.pos++
	}
	return nil
}

func (c *cursor) quoted() {
	end := QuotedEnd(c.text, c.pos)
	if i := bytes.LastIndexByte(c.text[c.pos:end], '\n'); i >= 0 {
		c.lineStart = c.pos + i + 1
	}
	c.pos = end
}

var mayEndPlain = [256]bool{'\n': true, ':': true, '#': true, ',': true, '?': true, '[': true, ']': true, '{': true, '}': true}

// plainLine passes over as much of an unquoted scalar as stands on this line.
func (c *cursor) plainLine(inFlow bool) {
	start := c.pos
	for i, char := range c.text[start:] {
		if !mayEndPlain[char] {
			continue
		}
		c.pos = start + i
		switch char {
		case '\n':
			return
		case ':':
			if c.peek(1) <= ' ' {
				return
			}
		case '#':
			if i == 0 || isBlank(c.peek(-1)) {
				return
			}
		default:
			if inFlow {
				return
			}
		}
	}
	c.pos = len(c.text)
}

// plain passes over an unquoted scalar, which goes on in the lines right of a column.
func (c *cursor) plain(indent int, inFlow bool) (end int) {
	for {
		c.plainLine(inFlow)
		if end = c.pos; c.peek(0) != '\n' {
			return end
		}
		if c.skipWhiteSpace(); c.column() <= indent || c.atDocumentMarker() {
			return end
		}
	}
}

// blockScalar passes over a | or > scalar in a collection at a column, and returns its lines.
func (c *cursor) blockScalar(parentIndent int) []byte {
	indent := 0
	for c.pos++; c.peek(0) > ' ' && c.peek(0) != '#'; c.pos++ {
		if digit := c.peek(0); digit >= '1' && digit <= '9' {
			indent = max(parentIndent, 0) + int(digit-'0')
		}
	}
	c.skipToLineEnd()
	start, end, deepest := c.pos, c.pos, max(parentIndent+1, 1)
	for c.nextLine() {
		if deepest = max(deepest, c.column()); c.peek(0) == '\n' {
			continue
		}
		if indent == 0 {
			indent = deepest
		}
		if c.column() < indent {
			break
		}
		c.skipToLineEnd()
		end = c.pos
	}
	return c.text[start:end]
}

// atKey reports whether a block mapping's entry starts here. It looks ahead in a copy.
func (c cursor) atKey() bool {
	if c.atIndicator('?') {
		return true
	}
	line := c.lineStart
	for i := 0; i < mostProperties && c.atProperty(); i++ {
		c.property()
		c.skipBlanks()
	}
	switch c.peek(0) {
	case '[', '{', '|', '>', '#':
		return false
	case '"', '\'':
		c.quoted()
	default:
		c.plainLine(false)
	}
	c.skipBlanks()
	return c.lineStart == line && c.atIndicator(':')
}

// mostProperties is an anchor and a tag.
const mostProperties = 2
