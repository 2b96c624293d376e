package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/podmoor/podmoor/internal/finding"
	"github.com/podmoor/podmoor/internal/manifest"
	"github.com/podmoor/podmoor/internal/prose"
)

// Of more repeats than mostShown, all but the first few are folded into one line that names up to mostNamed.
const (
	mostShown = 4
	mostNamed = 12
)

// line is a finding, or a fold of several.
type line struct {
	severity finding.Severity
	text     string
}

// fold keeps a release's findings to a screen.
func fold(findings []finding.Finding) []line {
	type key struct {
		id       finding.ID
		severity finding.Severity
		release  string
	}
	keyOf := func(f finding.Finding) key {
		release, _, _ := strings.Cut(f.Object.Source, "/")
		return key{f.ID, f.Severity, release}
	}
	repeats := map[key][]finding.Finding{}
	for _, f := range findings {
		repeats[keyOf(f)] = append(repeats[keyOf(f)], f)
	}
	var lines []line
	seen := map[key]int{}
	for _, f := range findings {
		k := keyOf(f)
		if seen[k]++; seen[k] < mostShown || len(repeats[k]) == mostShown {
			lines = append(lines, line{f.Severity, f.String()})
		} else if seen[k] == mostShown {
			lines = append(lines, foldedLine(repeats[k][mostShown-1:]))
		}
	}
	return lines
}

func foldedLine(rest []finding.Finding) line {
	names := make([]string, len(rest))
	for i, f := range rest {
		if names[i] = f.Object.String(); names[i] == "" {
			names[i] = f.Object.Position.String()
		}
	}
	first := rest[0]
	return line{first.Severity, prose.Printable(fmt.Sprintf("%s: %s: %d more of the kind, in %s; `podmoor check -o json` lists each [%s]",
		first.Object.Position, first.Severity, len(rest), prose.Some(slices.Compact(names), mostNamed), first.ID))}
}

func (c Colour) paintSeverity(severity finding.Severity, text string) string {
	s := yellow
	if severity == finding.Error {
		s = red
	}
	return strings.Replace(text, " "+string(severity)+":", " "+c.paint(s, string(severity))+":", 1)
}

// FindingsText returns one line for each finding, with repeats folded.
func FindingsText(findings []finding.Finding, colour Colour) string {
	var out strings.Builder
	for _, l := range fold(findings) {
		out.WriteString(colour.paintSeverity(l.severity, l.text) + "\n")
	}
	return out.String()
}

// Tally returns "1 error, 2 warnings".
func Tally(findings []finding.Finding) string {
	return prose.Count(finding.Count(findings, finding.Error), "error") + ", " + prose.Count(finding.Count(findings, finding.Warning), "warning")
}

// FindingsMarkdown returns a table of every finding.
func FindingsMarkdown(findings []finding.Finding) string {
	var out strings.Builder
	if len(findings) > 0 {
		out.WriteString(markdownHeader("Level", "Place", "Object", "Finding", "ID"))
		for _, f := range findings {
			out.WriteString(markdownRow(string(f.Severity), markdown(f.Object.Position.String()), markdown(f.Object.WithSource()),
				markdown(f.Message+"; "+f.Remedy), string(f.ID)))
		}
		out.WriteString("\n")
	}
	return out.String()
}

type jsonRef struct {
	File       string `json:"file"`
	Line       int    `json:"line"`
	APIVersion string `json:"apiVersion,omitempty"`
	Kind       string `json:"kind,omitempty"`
	Namespace  string `json:"namespace,omitempty"`
	Name       string `json:"name,omitempty"`
	Chart      string `json:"chart,omitempty"`
	Source     string `json:"source,omitempty"`
	Hook       bool   `json:"hook,omitempty"`
}

func newJSONRef(r manifest.Ref) jsonRef {
	return jsonRef{r.File, r.Line, r.APIVersion, r.Kind, r.Namespace, r.Name, r.Chart, r.Source, r.Hook}
}

type jsonFinding struct {
	ID       finding.ID       `json:"id"`
	Severity finding.Severity `json:"severity"`
	Message  string           `json:"message"`
	Remedy   string           `json:"remedy"`
	jsonRef
}

func newJSONFindings(findings []finding.Finding) []jsonFinding {
	list := make([]jsonFinding, len(findings))
	for i, f := range findings {
		list[i] = jsonFinding{f.ID, f.Severity, f.Message, f.Remedy, newJSONRef(f.Object)}
	}
	return list
}

// FindingsJSON writes every finding.
func FindingsJSON(w io.Writer, findings []finding.Finding) error {
	return writeJSON(w, struct {
		Findings []jsonFinding `json:"findings"`
	}{newJSONFindings(findings)})
}
