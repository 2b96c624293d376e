package finding

import "slices"

// ID names a check. IDs are part of the interface, and never change.
type ID string

// The checks.
const (
	AffinityConflict     ID = "affinity-conflict"
	NodeName             ID = "node-name"
	PlatformChanged      ID = "platform-changed"
	DaemonSetNarrowed    ID = "daemonset-narrowed"
	PriorityReplaced     ID = "priority-replaced"
	StaticClaim          ID = "static-claim"
	StaticClassReplaced  ID = "static-class-replaced"
	SharedClaim          ID = "shared-claim"
	UnmatchedRule        ID = "unmatched-rule"
	Unreached            ID = "unreached"
	Guessed              ID = "guessed"
	IgnoredField         ID = "ignored-field"
	NotInCRD             ID = "not-in-crd"
	Helm3Hook            ID = "helm3-hook"
	MinStorage           ID = "min-storage"
	UnknownStorageClass  ID = "unknown-storage-class"
	UnknownPriorityClass ID = "unknown-priority-class"
	Unschedulable        ID = "unschedulable"
	MultipleDefaults     ID = "multiple-defaults"
	PriorityTooHigh      ID = "priority-too-high"
	PriorityMismatch     ID = "priority-mismatch"
	GlobalDefault        ID = "global-default"
	ClassFileName        ID = "class-file-name"
	BindingMode          ID = "binding-mode"
	VolumeExpansion      ID = "volume-expansion"
	ImmutableField       ID = "immutable-field"
	RecreatedClass       ID = "recreated-class"
	ClassRemoved         ID = "class-removed"
	DefaultChanged       ID = "default-changed"
	VolumeChanged        ID = "volume-changed"
)

var (
	errorIDs = []ID{
		AffinityConflict, NotInCRD, MinStorage, UnknownStorageClass, UnknownPriorityClass,
		MultipleDefaults, PriorityTooHigh, PriorityMismatch, ImmutableField, ClassRemoved, VolumeChanged,
	}
	warningIDs = []ID{
		NodeName, PlatformChanged, DaemonSetNarrowed, PriorityReplaced, StaticClaim, StaticClassReplaced,
		SharedClaim, UnmatchedRule, Unreached, Guessed, IgnoredField, Helm3Hook, Unschedulable,
		GlobalDefault, RecreatedClass, DefaultChanged,
	}
	houseRuleIDs = []ID{ClassFileName, BindingMode, VolumeExpansion}
)

// IDs returns every check.
func IDs() []ID { return slices.Concat(errorIDs, warningIDs, houseRuleIDs) }

// DefaultSeverity returns a check's level when the patch does not set one.
func (id ID) DefaultSeverity() Severity {
	switch {
	case slices.Contains(errorIDs, id):
		return Error
	case slices.Contains(warningIDs, id):
		return Warning
	}
	return Ignore
}
