package report

import (
	"io"
	"slices"
	"strings"
)

// Markdown writes the explanation for a pull request: the total, the findings, and a table for each chart.
func (e Explanation) Markdown(w io.Writer) error {
	var out strings.Builder
	out.WriteString("**" + e.totalLine() + "**\n\n" + FindingsMarkdown(e.Findings))
	titles := []string{"Object", "Field", "Old", "New", "Rule"}
	if !e.Patched {
		titles = []string{"Object", "Field", "Value"}
	}
	for _, chart := range e.table() {
		out.WriteString("### " + markdown(chart.title()) + "\n\n" + markdownHeader(titles...))
		for _, object := range chart.objects {
			for _, target := range object.targets {
				for _, cells := range markdownCells(object.title+withPrefix(", ", target.title), target) {
					out.WriteString(markdownRow(cells[:len(titles)]...))
				}
			}
		}
		out.WriteString("\n")
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func markdownCells(title string, target targetRows) [][]string {
	list := func(entries []string) string {
		entries = slices.Clone(orDash(entries))
		for i, entry := range entries {
			entries[i] = markdown(entry)
		}
		return strings.Join(entries, "<br>")
	}
	var rows [][]string
	for _, r := range target.rows {
		rows = append(rows, []string{"", string(r.field), list(r.old), list(r.new), markdown(r.why)})
	}
	if target.landing != "" || len(rows) == 0 {
		rows = append(rows, []string{"", markdown(target.landing), "", "", ""})
	}
	rows[0][0] = markdown(title)
	return rows
}
