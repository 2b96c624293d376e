// Package manifest cuts a stream into documents as Helm does, and finds the objects in them.
package manifest

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
)

// The limits on input.
const (
	maxDocumentBytes = 64 << 20
	maxObjectBytes   = 8 << 20
)

const (
	// separator starts a document. Helm splits here whatever follows on the line.
	separator = "\n---"
	// A block is about one read. Short ones spread a chart over the cores, and
	// long ones are the fastest way through blocks that nobody keeps.
	shortRead, longRead = 16 << 10, 256 << 10
)

// Scan yields each block as soon as its last document is known to be complete.
func Scan(name string, input io.Reader) Blocks {
	return func(yield func(Block, error) bool) {
		reader := asUTF8(input)
		position := Position{name, 1}
		var pending []byte
		for size := shortRead; ; {
			searched := max(len(pending)-len(separator), 0)
			pending = withRoom(pending, size)
			n, err := reader.Read(pending[len(pending) : len(pending)+size])
			pending = pending[:len(pending)+n]
			atEnd := errors.Is(err, io.EOF)
			if err != nil && !atEnd {
				yield(Block{}, fmt.Errorf("reading %s: %w", name, err))
				return
			}
			complete := len(pending)
			if !atEnd {
				complete = lastSeparator(pending, searched) + len("\n")
			}
			if startsTooLarge(pending, atEnd) {
				yield(Block{}, fmt.Errorf("%s: the document exceeds the limit of 64 MiB", position))
				return
			}
			if complete > 0 {
				block, rest := Block{position, pending[:complete], new(false)}, pending[complete:]
				if !yield(block, nil) {
					return
				}
				position.Line += countLines(block.Text)
				if size = shortRead; !*block.kept {
					size = longRead
				} else if block.takesBuffer() {
					pending = nil
				}
				pending = append(pending[:0], rest...)
			}
			if atEnd {
				return
			}
		}
	}
}

// withRoom makes room for a read. It grows in few steps, since fresh memory is what a long document costs.
func withRoom(pending []byte, size int) []byte {
	if cap(pending)-len(pending) >= size {
		return pending
	}
	return append(make([]byte, 0, min(8*len(pending), maxDocumentBytes)+2*size), pending...)
}

// lastSeparator is bytes.LastIndex from an offset on, but leaves most of the text to Contains, which is much faster.
func lastSeparator(text []byte, from int) int {
	const step = 1 << 10
	for end := len(text); end > from; end -= step {
		start := max(end-step-len(separator), from)
		if window := text[start:end]; bytes.Contains(window, []byte(separator)) {
			return start + bytes.LastIndex(window, []byte(separator))
		}
	}
	return -1
}

// startsTooLarge looks at the first document alone: any other has come with the last read.
func startsTooLarge(pending []byte, atEnd bool) bool {
	if len(pending) <= maxDocumentBytes {
		return false
	}
	if end := bytes.Index(pending, []byte(separator)); end >= 0 {
		return end+len("\n") > maxDocumentBytes
	}
	return atEnd || len(pending) > maxDocumentBytes+len(separator)
}

// asUTF8 decodes UTF-16, as PowerShell writes it. UTF-8 passes untouched, byte order mark and all.
func asUTF8(input io.Reader) io.Reader {
	buffered := bufio.NewReader(input)
	start, err := buffered.Peek(2)
	if string(start) == "\xff\xfe" || string(start) == "\xfe\xff" {
		return unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder().Reader(buffered)
	}
	if err != nil {
		// Peek has consumed the error.
		return io.MultiReader(bytes.NewReader(start), failingReader{err})
	}
	return buffered
}

type failingReader struct{ err error }

func (r failingReader) Read([]byte) (int, error) { return 0, r.err }

func countLines(text []byte) int { return bytes.Count(text, []byte("\n")) }
