package report

import (
	"bufio"
	"fmt"
	"io"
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
func Diff(w io.Writer, output pipeline.Output, colour Colour) (changed bool, err error) {
	out := diffWriter{bufio.NewWriter(w), colour}
	for len(output) > 0 {
		end := 1
		for end < len(output) && output[end].File == output[0].File && output[end].Line > 1 {
			end++
		}
		if text, edits := withoutSecrets(output[:end]); len(edits) > 0 {
			changed = true
			out.file(output[0].File, string(text), edits)
		}
		output = output[end:]
	}
	return changed, out.Flush()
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
}

func (w diffWriter) file(name, text string, edits []yamledit.Edit) {
	name = prose.Printable(name)
	w.line(bold, "--- ", name+"\n")
	w.line(bold, "+++ ", name+"\n")
	lines := slices.Collect(strings.Lines(text))
	shift := 0
	for changes := lineChanges(lines, edits); len(changes) > 0; {
		n := 1
		for n < len(changes) && changes[n].first-changes[n-1].end <= 2*contextLines {
			n++
		}
		shift += w.hunk(lines, changes[:n], shift)
		changes = changes[n:]
	}
}

// hunk writes changes that are close together, and returns how many lines they add.
func (w diffWriter) hunk(lines []string, changes []change, shift int) (growth int) {
	first, end := max(changes[0].first-contextLines, 0), min(changes[len(changes)-1].end+contextLines, len(lines))
	for _, c := range changes {
		growth += len(c.added) - (c.end - c.first)
	}
	w.line(cyan, "@@ ", fmt.Sprintf("-%d,%d +%d,%d @@\n", first+1, end-first, first+1+shift, end-first+growth))
	for _, c := range changes {
		w.line(plain, " ", lines[first:c.first]...)
		w.line(red, "-", lines[c.first:c.end]...)
		w.line(green, "+", c.added...)
		first = c.end
	}
	w.line(plain, " ", lines[first:end]...)
	return growth
}

// line leaves errors to Flush, for which the buffer keeps the first.
func (w diffWriter) line(s shade, prefix string, lines ...string) {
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
