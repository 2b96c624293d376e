package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/podmoor/podmoor/internal/catalog"
	"github.com/podmoor/podmoor/internal/prose"
)

const kindsLegend = `yes: reached. affinity: written as required node affinity. partly: some parts cannot take it.
no: the kind has no place for it. -: the kind makes no pods, or no claims. Whatever cannot take a
requested value is reported as unreached.
`

func kindCells(kind *catalog.Kind) []string {
	var cells []string
	for _, field := range catalog.Fields() {
		cells = append(cells, string(kind.Support(field)))
	}
	return cells
}

// KindsText lists each kind, and which of the four fields it takes.
func KindsText(w io.Writer, kinds []*catalog.Kind) error {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, gap, ' ', 0)
	fmt.Fprintln(table, "KIND\tSELECTOR\tTOLERATIONS\tPRIORITY\tSTORAGE")
	for _, kind := range kinds {
		fmt.Fprintln(table, prose.Printable(kind.Name)+"\t"+strings.Join(kindCells(kind), "\t"))
	}
	if err := table.Flush(); err != nil {
		return err
	}
	_, err := io.WriteString(w, out.String()+"\n"+kindsLegend)
	return err
}

// KindsMarkdown is KindsText as a page of the manual.
func KindsMarkdown(w io.Writer, kinds []*catalog.Kind) error {
	var out strings.Builder
	out.WriteString("# Kinds\n\n<!-- Written by `make docs`. -->\n\n" + kindsLegend + "\n")
	out.WriteString(markdownHeader("Kind", "Data file", "nodeSelector", "tolerations", "priorityClassName", "storageClassName"))
	for _, kind := range kinds {
		out.WriteString(markdownRow(append([]string{markdown(kind.Name), cmp.Or(kind.Operator, "the patch")}, kindCells(kind)...)...))
	}
	_, err := io.WriteString(w, out.String())
	return err
}
