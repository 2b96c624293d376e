package finding

import (
	"slices"

	"github.com/podmoor/podmoor/internal/manifest"
)

// Subject is what a finding is about: an object or a part of it, with the IDs that rules allow there.
type Subject struct {
	Object  manifest.Ref
	Allowed []ID
}

// List collects findings.
type List []Finding

// Add records a finding at its ID's level, unless the subject allows it.
func (l *List) Add(about Subject, id ID, message, remedy string) {
	l.AddAt("", about, id, message, remedy)
}

// AddAt is Add for a case that has a level of its own. The patch's `checks` still win.
func (l *List) AddAt(severity Severity, about Subject, id ID, message, remedy string) {
	if !slices.Contains(about.Allowed, id) {
		*l = append(*l, Finding{ID: id, Severity: severity, Object: about.Object, Message: message, Remedy: remedy})
	}
}
