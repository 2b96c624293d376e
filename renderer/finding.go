package renderer

import (
	"strings"

	"github.com/podmoor/podmoor/internal/finding"
	"github.com/podmoor/podmoor/internal/manifest"
)

// Severity is the level of a finding.
type Severity string

// The levels. An error stops the output.
const (
	Warning Severity = "warning"
	Error   Severity = "error"
)

// Finding is something that is or may be wrong. docs/findings.md explains each ID.
type Finding struct {
	ID              string
	Severity        Severity
	Message, Remedy string
	// File is "stdin" for the manifests, or else a patch or inventory file.
	File string
	Line int
	// These name the object, if the finding is about one. Source is its template.
	Kind, Namespace, Name, Source string
}

// String returns the line that the command would print.
func (f Finding) String() string {
	return finding.Finding{
		ID: finding.ID(f.ID), Severity: finding.Severity(f.Severity), Message: f.Message, Remedy: f.Remedy,
		Object: manifest.Ref{
			Position: manifest.Position{File: f.File, Line: f.Line}, Type: manifest.Type{Kind: f.Kind},
			Namespace: f.Namespace, Name: f.Name, Source: f.Source,
		},
	}.String()
}

func newFindings(internal []finding.Finding) []Finding {
	var findings []Finding
	for _, f := range internal {
		findings = append(findings, Finding{
			ID: string(f.ID), Severity: Severity(f.Severity), Message: f.Message, Remedy: f.Remedy,
			File: f.Object.File, Line: f.Object.Line,
			Kind: f.Object.Kind, Namespace: f.Object.Namespace, Name: f.Object.Name, Source: f.Object.Source,
		})
	}
	return findings
}

// FindingsError is returned when at least one finding is an error.
type FindingsError struct {
	// Findings holds the warnings too.
	Findings []Finding
}

// Error returns one line for each finding that is an error.
func (e *FindingsError) Error() string {
	var lines []string
	for _, f := range e.Findings {
		if f.Severity == Error {
			lines = append(lines, f.String())
		}
	}
	return strings.Join(lines, "\n")
}
