package manifest

import (
	"bytes"
	"strings"

	"github.com/podmoor/podmoor/internal/yamltree"
)

// Sniff returns a document's type without parsing it, but only where no parser
// could see another: the root is an unindented block mapping of plain keys, with
// one simple apiVersion and kind, and no items. A document of nothing but
// comments has the zero Type.
func Sniff(body []byte) (kind Type, sure bool) {
	if hasUnusualLineBreak(body) {
		return Type{}, false
	}
	inRoot, afterHeader := false, false
	for len(body) > 0 {
		line := body
		if end := bytes.IndexByte(body, '\n'); end >= 0 {
			line = body[:end+1]
		}
		body = body[len(line):]
		if line[0] == ' ' && inRoot && !afterHeader || isBlankOrComment(line) || line[0] == '%' && !inRoot {
			continue
		}
		if inRoot && !afterHeader && (bytes.HasPrefix(line, []byte("- ")) || string(bytes.TrimSpace(line)) == "-") {
			continue
		}
		key, value, ok := plainEntry(line)
		if !ok || string(key) == "items" {
			return Type{}, false
		}
		inRoot, afterHeader = true, true
		switch string(key) {
		case "apiVersion":
			ok = setOnce(&kind.APIVersion, value)
		case "kind":
			ok = setOnce(&kind.Kind, value)
		default:
			afterHeader = false
		}
		if !ok {
			return Type{}, false
		}
	}
	return kind, !inRoot || kind.APIVersion != "" && kind.Kind != ""
}

func hasUnusualLineBreak(text []byte) bool {
	if bytes.IndexByte(text, '\r') >= 0 && bytes.Count(text, []byte("\r")) != bytes.Count(text, []byte("\r\n")) {
		return true
	}
	return bytes.Contains(text, []byte("\u0085")) || bytes.Contains(text, []byte("\u2028")) || bytes.Contains(text, []byte("\u2029"))
}

func isBlankOrComment(line []byte) bool {
	for _, c := range line {
		if c != ' ' && c != '\t' && c != '\r' && c != '\n' {
			return c == '#'
		}
	}
	return true
}

// plainEntry splits a line of the form `word: value`.
func plainEntry(line []byte) (key, value []byte, ok bool) {
	key, value, ok = bytes.Cut(line, []byte(":"))
	return key, value, ok && isWord(key) && (len(value) == 0 || value[0] <= ' ')
}

func setOnce(field *string, value []byte) bool {
	value, _, _ = bytes.Cut(value, []byte(" #"))
	value = bytes.Trim(value, " \t\r\n")
	if last := len(value) - 1; last > 0 && value[0] == value[last] && (value[0] == '"' || value[0] == '\'') {
		value = value[1:last]
	}
	if *field != "" || !isWord(value) {
		return false
	}
	*field = string(value)
	_, isBool := yamltree.ParseBool(*field)
	return !isBool && !strings.EqualFold(*field, "null")
}

func isWord(text []byte) bool {
	for i, c := range text {
		isLetter := c|0x20 >= 'a' && c|0x20 <= 'z'
		if !isLetter && (i == 0 || (c < '-' || c > '9') && c != '_') {
			return false
		}
	}
	return len(text) > 0
}
