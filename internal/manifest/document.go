package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"iter"

	"github.com/podmoor/podmoor/internal/yamltree"
)

const byteOrderMark = "\ufeff"

// Document is the text from one separator up to the next.
type Document struct {
	Position
	Text []byte
}

// Documents yields the block's documents. Together they are every byte of it.
func (b Block) Documents() iter.Seq[Document] {
	return func(yield func(Document) bool) {
		position := b.Position
		for rest := b.Text; len(rest) > 0; {
			end := len(rest)
			if i := bytes.Index(rest, []byte(separator)); i >= 0 {
				end = i + 1
			}
			for _, text := range splitJSON(rest[:end]) {
				if !yield(Document{position, text}) {
					return
				}
				position.Line += countLines(text)
			}
			rest = rest[end:]
		}
	}
}

// splitJSON cuts between JSON objects that follow each other, as jq prints them and kubectl reads them.
func splitJSON(text []byte) [][]byte {
	start := bodyStart(text)
	if !startsAsJSON(text[start:]) || !hasAdjacentBraces(text) {
		return [][]byte{text}
	}
	var texts [][]byte
	decoder, done := json.NewDecoder(bytes.NewReader(text[start:])), 0
	for decoder.Decode(&struct{}{}) == nil {
		end := start + int(decoder.InputOffset())
		if !startsAsJSON(text[end:]) {
			break
		}
		texts, done = append(texts, text[done:end]), end
	}
	return append(texts, text[done:])
}

// hasAdjacentBraces spares one long object the decoder.
func hasAdjacentBraces(text []byte) bool {
	for _, rest, found := bytes.Cut(text, []byte("}")); found; _, rest, found = bytes.Cut(rest, []byte("}")) {
		if startsAsJSON(rest) {
			return true
		}
	}
	return false
}

func startsAsJSON(text []byte) bool {
	return bytes.HasPrefix(bytes.TrimLeft(text, " \t\r\n"), []byte("{"))
}

// bodyStart returns the offset after the separator and any byte order mark.
func bodyStart(text []byte) int {
	body := bytes.TrimPrefix(text, []byte(byteOrderMark))
	if rest, ok := bytes.CutPrefix(body, []byte("---")); ok {
		body = bytes.TrimLeft(rest, " \t")
		if rest, ok := bytes.CutPrefix(bytes.TrimLeft(body, "\r\n"), []byte(byteOrderMark)); ok {
			body = rest
		}
	}
	return len(text) - len(body)
}

// Body returns the document's YAML.
func (d Document) Body() []byte { return d.Text[bodyStart(d.Text):] }

// IsBlank reports whether the document has nothing but comments and directives.
func (d Document) IsBlank() bool {
	for line := range bytes.Lines(d.Body()) {
		if !isBlankOrComment(line) && line[0] != '%' {
			return false
		}
	}
	return !hasUnusualLineBreak(d.Text)
}

// CheckSkipped enforces the limits that parsing would have, on a document that is not parsed.
func (d Document) CheckSkipped() error {
	body := d.body()
	return body.Locate(yamltree.CheckLimits(body.text))
}

// Locate gives an error in a text that starts at p its file and line.
func (p Position) Locate(err error) error {
	if fault, ok := errors.AsType[*yamltree.Error](err); ok {
		return fmt.Errorf("%s:%d: %s", p.File, p.Line+fault.Line-1, fault.Message)
	}
	return err
}

// sourceComment returns the template that Helm 3 names above a document.
func sourceComment(body []byte) string {
	for line := range bytes.Lines(body) {
		line = bytes.TrimSpace(line)
		if path, ok := bytes.CutPrefix(line, []byte("# Source: ")); ok {
			return string(path)
		}
		if len(line) > 0 && line[0] != '#' {
			break
		}
	}
	return ""
}
