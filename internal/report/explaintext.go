package report

import (
	"bufio"
	"io"
	"slices"
	"strings"

	"github.com/podmoor/podmoor/internal/force"
	"github.com/podmoor/podmoor/internal/prose"
)

const (
	pageWidth = 100
	gap       = 2
	// fieldWidth holds the longest field name at the deepest indentation.
	fieldWidth = len("      priorityClassName")
	// The rule's column gives way to the values, down to this.
	leastRuleWidth = 23
)

// textTable writes an explanation for a terminal.
type textTable struct {
	*bufio.Writer
	Colour
	patched bool
	widths  []int
}

// Text writes the explanation as a table of at most 100 columns.
func (e Explanation) Text(w io.Writer, colour Colour) error {
	charts := e.table()
	t := textTable{bufio.NewWriter(w), colour, e.Patched, []int{fieldWidth, pageWidth - fieldWidth - gap}}
	titles := [][]string{{"OBJECT AND FIELD"}, {"VALUE"}}
	if e.Patched {
		t.widths, titles = valueWidths(charts), [][]string{titles[0], {"OLD"}, {"NEW"}, {"RULE"}}
	}
	if len(charts) > 0 {
		t.cells(titles, []shade{faint, faint, faint, faint})
	}
	for _, chart := range charts {
		t.heading(0, chart.title(), cyan)
		for _, object := range chart.objects {
			t.heading(2, object.title, bold)
			for _, target := range object.targets {
				t.target(target)
			}
		}
		t.line("")
	}
	for _, l := range fold(e.Findings) {
		for i, part := range wrap(l.text, pageWidth-gap) {
			t.line(strings.Repeat(" ", min(i, 1)*gap) + t.paintSeverity(l.severity, part))
		}
	}
	if len(e.Findings) > 0 {
		t.line("")
	}
	t.line(e.totalLine())
	return t.Flush()
}

// valueWidths gives the old and new values what they need, as far as the page allows.
func valueWidths(charts []chartRows) []int {
	old, updated := len("OLD"), len("(same)")
	for _, chart := range charts {
		for _, object := range chart.objects {
			for _, target := range object.targets {
				for _, r := range target.rows {
					old, updated = max(old, widest(r.old)), max(updated, widest(r.new))
				}
			}
		}
	}
	room := pageWidth - fieldWidth - 3*gap
	if forValues := room - leastRuleWidth; old+updated > forValues {
		updated = min(updated, max(forValues-old, forValues/2+2))
		old = forValues - updated
	}
	return []int{fieldWidth, old, updated, room - old - updated}
}

func widest(entries []string) (most int) {
	for _, entry := range entries {
		most = max(most, columns(prose.Printable(entry)))
	}
	return most
}

func (t textTable) target(target targetRows) {
	indent := 4
	if target.title != "" {
		t.heading(indent, target.title, plain)
		indent += 2
	}
	for _, r := range target.rows {
		field := []string{strings.Repeat(" ", indent) + string(r.field)}
		if !t.patched {
			t.cells([][]string{field, r.old}, []shade{plain, plain})
			continue
		}
		shades := []shade{plain, plain, green, faint}
		if r.outcome == force.Unreached || r.outcome == force.Static {
			shades[3] = yellow
		}
		updated := orDash(r.new)
		if slices.Equal(r.old, r.new) {
			updated, shades[2] = []string{"(same)"}, faint
		}
		t.cells([][]string{field, orDash(r.old), updated, {r.why}}, shades)
	}
	if target.landing != "" {
		t.heading(indent, target.landing, faint)
	}
}

func orDash(entries []string) []string {
	if len(entries) == 0 {
		return []string{"-"}
	}
	return entries
}

func (t textTable) heading(indent int, text string, s shade) {
	for i, part := range wrap(prose.Printable(text), pageWidth-indent-gap) {
		t.line(strings.Repeat(" ", indent+min(i, 1)*gap) + t.paint(s, part))
	}
}

// cells writes one row, as many lines high as its fullest cell.
func (t textTable) cells(cells [][]string, shades []shade) {
	lines, height := make([][]string, len(cells)), 0
	for i, entries := range cells {
		for _, entry := range entries {
			lines[i] = append(lines[i], wrap(prose.Printable(entry), t.widths[i])...)
		}
		height = max(height, len(lines[i]))
	}
	for n := range height {
		var out strings.Builder
		for i, cell := range lines {
			text := ""
			if n < len(cell) {
				text = cell[n]
			}
			out.WriteString(t.paint(shades[i], text) + strings.Repeat(" ", t.widths[i]-columns(text)+gap))
		}
		t.line(strings.TrimRight(out.String(), " "))
	}
}

// line leaves errors to Flush, for which the buffer keeps the first.
func (t textTable) line(text string) { _, _ = t.WriteString(text + "\n") }
