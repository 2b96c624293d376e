// Package finding holds what podmoor has to say about its input, and how much that weighs.
package finding

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/podmoor/podmoor/internal/manifest"
	"github.com/podmoor/podmoor/internal/prose"
)

// Severity is the level of a finding.
type Severity string

// The levels.
const (
	Ignore  Severity = "ignore"
	Warning Severity = "warning"
	Error   Severity = "error"
)

// Finding is one thing that is or may be wrong.
type Finding struct {
	ID ID
	// Severity is set by Policy.Weigh. A check presets it for a case that is milder than its ID's default.
	Severity Severity
	// Object has only a position if the finding is about the patch.
	Object          manifest.Ref
	Message, Remedy string
}

// String returns the finding as one line.
func (f Finding) String() string {
	subject := ""
	if f.Object.Kind != "" {
		subject = f.Object.WithSource() + ": "
	}
	return prose.Printable(fmt.Sprintf("%s: %s: %s%s; %s [%s]", f.Object.Position, f.Severity, subject, f.Message, f.Remedy, f.ID))
}

// Policy is the levels that a patch asks for.
type Policy struct {
	Levels map[ID]Severity
	Strict bool
}

// Ignores reports whether a check is off.
func (p Policy) Ignores(id ID) bool { return cmp.Or(p.Levels[id], id.DefaultSeverity()) == Ignore }

// Weigh gives findings their final level, and drops those that are ignored.
func (p Policy) Weigh(findings []Finding) []Finding {
	for i, f := range findings {
		findings[i].Severity = cmp.Or(p.Levels[f.ID], f.Severity, f.ID.DefaultSeverity())
		if p.Strict && findings[i].Severity == Warning {
			findings[i].Severity = Error
		}
	}
	return slices.DeleteFunc(findings, func(f Finding) bool { return f.Severity == Ignore })
}

// Count returns how many findings have a level.
func Count(findings []Finding, severity Severity) int {
	n := 0
	for _, f := range findings {
		if f.Severity == severity {
			n++
		}
	}
	return n
}
