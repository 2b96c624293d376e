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

func (c Chunk) growth() int {
	growth := 0
	for _, edit := range c.Edits {
		growth += len(edit.Text) - (edit.End - edit.Start)
	}
	return growth
}

// Output is a run's output, as its input and the edits: holding it costs no second copy.
type Output []Chunk

// Write writes the patched manifests.
func (o Output) Write(w io.Writer) error { return o.flushTo(newBuffer(w)) }

func newBuffer(w io.Writer) *bufio.Writer { return bufio.NewWriterSize(w, 64<<10) }

func (o Output) flushTo(buffered *bufio.Writer) error {
	for _, chunk := range o {
		// The buffer keeps its first error for Flush.
		done := 0
		for _, edit := range chunk.Edits {
			_, _ = buffered.Write(chunk.Text[done:edit.Start])
			_, _ = buffered.WriteString(edit.Text)
			done = edit.End
		}
		_, _ = buffered.Write(chunk.Text[done:])
	}
	if err := buffered.Flush(); err != nil {
		return fmt.Errorf("cannot write the output: %w", err)
	}
	return nil
}
