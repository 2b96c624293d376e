// Package force applies a patch's rules to one object, and records what came of each field.
package force

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmoor/podmoor/internal/catalog"
	"github.com/podmoor/podmoor/internal/finding"
	"github.com/podmoor/podmoor/internal/manifest"
	"github.com/podmoor/podmoor/internal/patch"
	"github.com/podmoor/podmoor/internal/yamltree"
)

// Record is what happened to an object. Checks and reports are views of it. It
// holds no nodes, so keeping it does not keep the document.
type Record struct {
	manifest.Ref
	Targets []*Target
	Changed bool
	// Guessed is true if the targets were found by shape.
	Guessed bool
	Strays  []Stray
	// App is the KubeDirectorApp that a KubeDirectorCluster runs.
	App string
}

// Stray is one of the four fields where nothing reads it.
type Stray struct {
	Line int
	// Right is "" if the field has no place.
	Path, Right string
}

// Target is one pod or claim.
type Target struct {
	Place *catalog.Place
	Base  yamltree.Path
	Line  int
	// Parts holds the names that the selector `part` sees.
	Parts []string
	// Exactly one of Pod and Claim is set.
	Pod   *Pod
	Claim *Claim
	// Old and New are the values in effect, inherited ones too.
	Old, New Values
	Fields   []Field
	Allowed  []finding.ID
	// MinStorage is the last matching rule that has one.
	MinStorage *patch.Rule
}

// Values is the four fields. A nil class is absent.
type Values struct {
	NodeSelector                        map[string]string
	Tolerations                         []corev1.Toleration
	PriorityClassName, StorageClassName *string
}

// Pod is what else decides where a pod runs, after the patch.
type Pod struct {
	NodeName    string
	HostNetwork bool
	Affinity    *corev1.NodeSelector
	// Forced holds the labels in the new selector that rules gave.
	Forced map[string]string
	// Mounts names the PersistentVolumeClaims in its volumes.
	Mounts []string
	// Follows names the object whose settings the pod takes.
	Follows string
}

// Claim is what else decides which volume a claim gets.
type Claim struct {
	Name        string
	AccessModes []string
	// Size is "" if it is unknown.
	Size string
	// Tied is true if it has volumeName or selector. Static is also true for a class without a provisioner.
	Tied, Static bool
	Ephemeral    bool
}

// Outcome is what came of a field.
type Outcome string

// The outcomes.
const (
	Changed    Outcome = "changed"
	AlreadySet Outcome = "already-set"
	NoRule     Outcome = "no-rule"
	Kept       Outcome = "kept"
	Present    Outcome = "present"
	Static     Outcome = "static"
	Inherited  Outcome = "inherited"
	Existing   Outcome = "existing"
	Unreached  Outcome = "unreached"
)

// Field is the outcome for one field of a target.
type Field struct {
	Name    catalog.Field
	Outcome Outcome
	// Rules holds those that set the value, or that would have, or the one that kept it.
	Rules []patch.Match
	// Reason says why the field is Unreached.
	Reason string
}

// IsSetByRule reports whether the value in the output is a rule's.
func (f Field) IsSetByRule() bool { return f.Outcome == Changed || f.Outcome == AlreadySet }

// RuleNames returns the names of the field's rules.
func (f Field) RuleNames() []string {
	names := make([]string, len(f.Rules))
	for i, rule := range f.Rules {
		names[i] = rule.Name
	}
	return names
}

// Field returns the outcome for a field; the zero Field if the target has none such.
func (t *Target) Field(name catalog.Field) Field {
	for _, field := range t.Fields {
		if field.Name == name {
			return field
		}
	}
	return Field{}
}

// IsChanged reports whether a rule changed any field.
func (t *Target) IsChanged() bool {
	return slices.ContainsFunc(t.Fields, func(f Field) bool { return f.Outcome == Changed })
}

// IsPod reports whether the target stands for pods of its own, and not for
// settings that others inherit or an override that is not used.
func (t *Target) IsPod() bool {
	if t.Pod == nil || t.Place.Role == catalog.Shared {
		return false
	}
	return slices.ContainsFunc(t.Fields, func(f Field) bool { return f.Outcome != Inherited })
}

// Part names the target within a custom resource, without the keys that every one has.
func (t *Target) Part() string {
	return strings.Join(slices.DeleteFunc(slices.Clone(t.Parts), isBoilerplate), ".")
}

func isBoilerplate(key string) bool {
	switch key {
	case "spec", "template", "pod", "podTemplate", "inCluster", "values", "ephemeral", "volumeClaimTemplate",
		"volumeSpec", "persistentVolumeClaim", "volumeClaimSpec":
		return true
	}
	return false
}

// About returns the subject of a finding about one target.
func (r *Record) About(t *Target) finding.Subject {
	subject := finding.Subject{Object: r.Ref, Allowed: t.Allowed}
	if t.Claim != nil && len(t.Base) > 1 || t.Part() != "" {
		subject.Object.Line = t.Line
	}
	return subject
}

// Subject returns the subject of a finding about the whole object.
func (r *Record) Subject() finding.Subject {
	subject := finding.Subject{Object: r.Ref}
	for _, t := range r.Targets {
		subject.Allowed = append(subject.Allowed, t.Allowed...)
	}
	return subject
}

// Describe names a target in a message about its object.
func (t *Target) Describe() string {
	switch part := t.Part(); {
	case t.Claim != nil && part != "" && part != t.Claim.Name:
		return `claim "` + t.Claim.Name + `" at ` + part
	case t.Claim != nil:
		return `claim "` + t.Claim.Name + `"`
	case part != "":
		return "part " + part
	}
	return "the pod"
}
