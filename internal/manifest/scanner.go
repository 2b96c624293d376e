// Package manifest cuts a stream into documents as Helm does, and finds the objects in them.
package manifest

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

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
	// readBytes is the usual size of a block: small enough to spread one chart over the cores.
	readBytes = 16 << 10
)

// The names of the inputs that are no files.
const (
	Stdin   = "stdin"
	Cluster = "cluster"
)

// Position is a line of a file.
type Position struct {
	File string
	Line int
}

func (p Position) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Block is a run of whole documents. Together the blocks are every byte of the input.
type Block struct {
	Position
	Text []byte
}

// Blocks is a stream of blocks. It ends at its first error.
type Blocks = iter.Seq2[Block, error]

// Scan yields each block as soon as its last document is known to be complete.
func Scan(name string, input io.Reader) Blocks {
	return func(yield func(Block, error) bool) {
		reader := asUTF8(input)
		position := Position{name, 1}
		var pending []byte
		for {
			searched := max(len(pending)-len(separator), 0)
			if cap(pending)-len(pending) < readBytes {
				pending = slices.Grow(pending, max(len(pending), 2*readBytes))
			}
			n, err := reader.Read(pending[len(pending) : len(pending)+readBytes])
			pending = pending[:len(pending)+n]
			atEnd := errors.Is(err, io.EOF)
			if err != nil && !atEnd {
				yield(Block{}, fmt.Errorf("reading %s: %w", name, err))
				return
			}
			complete := 0
			if atEnd {
				complete = len(pending)
			} else if bytes.Contains(pending[searched:], []byte(separator)) {
				// Contains is many times faster than LastIndex, and mostly says no.
				complete = bytes.LastIndex(pending, []byte(separator)) + 1
			}
			if complete > 0 {
				if !yield(Block{position, bytes.Clone(pending[:complete])}, nil) {
					return
				}
				position.Line += countLines(pending[:complete])
				pending = pending[:copy(pending, pending[complete:])]
			}
			if len(pending) > maxDocumentBytes+len(separator) {
				yield(Block{}, documentTooLarge(position))
				return
			}
			if atEnd {
				return
			}
		}
	}
}

func documentTooLarge(at Position) error {
	return fmt.Errorf("%s: the document exceeds the limit of 64 MiB", at)
}

// asUTF8 decodes UTF-16, as PowerShell writes it. UTF-8 passes untouched, byte order mark and all.
func asUTF8(input io.Reader) io.Reader {
	buffered := bufio.NewReaderSize(input, 64<<10)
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
