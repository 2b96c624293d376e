package pipeline

import (
	"bufio"
	"fmt"
	"io"

	"github.com/podmoor/podmoor/internal/manifest"
	"github.com/podmoor/podmoor/internal/yamledit"
)

// Chunk is a block of the input with the edits to it.
type Chunk struct {
	manifest.Block
	Edits []yamledit.Edit
	// Secrets holds where the block's Secrets are, for Diff.
	Secrets []yamledit.Span
}

func (c Chunk) patchedSize() int { return len(c.Text) + yamledit.Growth(c.Edits) }

// writeTo leaves errors to flush, for which the buffer keeps the first.
func (c Chunk) writeTo(buffered *bufio.Writer) {
	done := 0
	for _, edit := range c.Edits {
		_, _ = buffered.Write(c.Text[done:edit.Start])
		_, _ = buffered.WriteString(edit.Text)
		done = edit.End
	}
	_, _ = buffered.Write(c.Text[done:])
}

func newBuffer(w io.Writer) *bufio.Writer { return bufio.NewWriterSize(w, 64<<10) }

func flush(buffered *bufio.Writer) error {
	if err := buffered.Flush(); err != nil {
		return fmt.Errorf("cannot write the output: %w", err)
	}
	return nil
}
