package report

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/podmoor/podmoor/internal/pipeline"
	"github.com/podmoor/podmoor/internal/prose"
	"github.com/podmoor/podmoor/internal/yamledit"
)

const contextLines = 3

// Diff writes a unified diff, and reports whether anything changes. It is made
// from the run's own edits, so it is exact and takes linear time.
func Diff(w io.Writer, output iter.Seq2[pipeline.Chunk, error], colour Colour) (changed bool, err error) {
	out := diffWriter{Writer: bufio.NewWriter(w), Colour: colour}
	var stretch []pipeline.Chunk
	for chunk, err := range output {
		if err != nil {
			return false, err
		}
		// Only a file's first chunk starts at line 1.
		if chunk.Line == 1 {
			out.stretch(stretch)
			stretch, out.hasHeader, out.shift = nil, false, 0
		}
		stretch = append(stretch, chunk)
		// No hunk can span such a chunk, so all before it can go. It is context on both sides.
		if len(chunk.Edits) == 0 && bytes.Count(chunk.Text, []byte("\n")) > 2*contextLines {
			out.stretch(stretch)
			stretch = []pipeline.Chunk{chunk}
		}
	}
	out.stretch(stretch)
	return out.changed, out.Flush()
}

// change puts added in place of the lines from first up to end.
type change struct {
	first, end int
	added      []string
}

// lineChanges widens edits to whole lines, and leaves out the lines that stay as they are.
func lineChanges(lines []string, edits []yamledit.Edit) []change {
	var changes []change
	next, offset := 0, 0 // the first line not yet passed, and where it starts
	for len(edits) > 0 {
		for next < len(lines)-1 && offset+len(lines[next]) <= edits[0].Start {
			next, offset = next+1, offset+len(lines[next])
		}
		c, start := change{first: next}, offset
		var local []yamledit.Edit
		for len(edits) > 0 && (local == nil || edits[0].Start < offset || next == len(lines)) {
			for next < len(lines) && offset <= edits[0].End {
				next, offset = next+1, offset+len(lines[next])
			}
			local, edits = append(local, yamledit.Edit{Span: edits[0].Shifted(-start), Text: edits[0].Text}), edits[1:]
		}
		c.end = next
		c.added = slices.Collect(strings.Lines(string(yamledit.Apply([]byte(strings.Join(lines[c.first:c.end], "")), local))))
		for c.first < c.end && len(c.added) > 0 && lines[c.first] == c.added[0] {
			c.first, c.added = c.first+1, c.added[1:]
		}
		for c.first < c.end && len(c.added) > 0 && lines[c.end-1] == c.added[len(c.added)-1] {
			c.end, c.added = c.end-1, c.added[:len(c.added)-1]
		}
		if last := len(changes) - 1; last >= 0 && changes[last].end == c.first {
			changes[last].end, changes[last].added = c.end, append(changes[last].added, c.added...)
		} else {
			changes = append(changes, c)
		}
	}
	return changes
}

type diffWriter struct {
	*bufio.Writer
	Colour
	changed bool
	// Of the current file: whether it has been named, and how many lines its hunks have added.
	hasHeader bool
	shift     int
}

// stretch writes the hunks of chunks that follow each other in one file.
func (w *diffWriter) stretch(chunks []pipeline.Chunk) {
	if !slices.ContainsFunc(chunks, func(c pipeline.Chunk) bool { return len(c.Edits) > 0 }) {
		return
	}
	if !w.hasHeader {
		name := prose.Printable(chunks[0].File)
		w.line(bold, "--- ", name+"\n")
		w.line(bold, "+++ ", name+"\n")
		w.hasHeader, w.changed = true, true
	}
	text, edits := withoutSecrets(chunks)
	lines := slices.Collect(strings.Lines(string(text)))
	for changes := lineChanges(lines, edits); len(changes) > 0; {
		n := 1
		for n < len(changes) && changes[n].first-changes[n-1].end <= 2*contextLines {
			n++
		}
		w.hunk(lines, chunks[0].Line, changes[:n])
		changes = changes[n:]
	}
}

// hunk writes changes that are close together.
func (w *diffWriter) hunk(lines []string, firstLine int, changes []change) {
	growth := 0
	first, end := max(changes[0].first-contextLines, 0), min(changes[len(changes)-1].end+contextLines, len(lines))
	for _, c := range changes {
		growth += len(c.added) - (c.end - c.first)
	}
	w.line(cyan, "@@ ", fmt.Sprintf("-%d,%d +%d,%d @@\n", firstLine+first, end-first, firstLine+first+w.shift, end-first+growth))
	for _, c := range changes {
		w.line(plain, " ", lines[first:c.first]...)
		w.line(red, "-", lines[c.first:c.end]...)
		w.line(green, "+", c.added...)
		first = c.end
	}
	w.line(plain, " ", lines[first:end]...)
	w.shift += growth
}

// line leaves errors to Flush, for which the buffer keeps the first.
func (w *diffWriter) line(s shade, prefix string, lines ...string) {
	for _, line := range lines {
		content, ended := strings.CutSuffix(line, "\n")
		content, carriageReturn := strings.CutSuffix(showMasks(content), "\r")
		if strings.ContainsFunc(content, func(r rune) bool { return unicode.IsControl(r) && r != '\t' }) {
			content = prose.Printable(content)
		}
		_, _ = w.WriteString(w.paint(s, prefix+content))
		if carriageReturn {
			_ = w.WriteByte('\r')
		}
		if _ = w.WriteByte('\n'); !ended {
			_, _ = w.WriteString("\\ No newline at end of file\n")
		}
	}
}
