package manifest

import (
	"bytes"
	"fmt"
	"iter"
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
	// kept is nil unless Text is still the scanner's buffer.
	kept *bool
}

// Kept returns a block that outlasts its turn in a stream. It must be called during that turn.
func (b Block) Kept() Block {
	if b.kept != nil {
		*b.kept = true
		if !b.takesBuffer() {
			b.Text = bytes.Clone(b.Text)
		}
	}
	return Block{Position: b.Position, Text: b.Text}
}

// takesBuffer is true if a new buffer costs the scanner less than a copy of the block would.
func (b Block) takesBuffer() bool { return len(b.Text) > maxDocumentBytes/2 }

// Blocks is a stream of blocks. It ends at its first error. Each block overwrites the last, unless that was Kept.
type Blocks = iter.Seq2[Block, error]
