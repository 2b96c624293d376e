package check

import (
	"fmt"
	"slices"

	"github.com/podmoor/podmoor/internal/catalog"
	"github.com/podmoor/podmoor/internal/finding"
	"github.com/podmoor/podmoor/internal/force"
	"github.com/podmoor/podmoor/internal/prose"
)

func checkClaim(found *finding.List, r *force.Record, t *force.Target) {
	field := t.Field(catalog.StorageClassName)
	if field.Outcome == force.Static {
		found.Add(r.About(t), finding.StaticClaim,
			fmt.Sprintf("%s is tied to a volume, and keeps %s", t.Describe(), prose.Class(t.Old.StorageClassName)),
			"to move it anyway, use a rule with match: {static: true}")
	}
	if !changesClass(t) {
		return
	}
	if isShared(t) && !field.Rules[0].AsClaim {
		found.Add(r.About(t), finding.SharedClaim,
			fmt.Sprintf("%s is ReadWriteMany and moves to %s, which may not offer that", t.Describe(), prose.Class(t.New.StorageClassName)),
			"give it a class in a rule with match: {accessMode: ReadWriteMany}")
	}
	// In an operator's own field, "" is merely unset.
	isPlainClaim := r.IsBuiltIn() || t.Base.EndsWith("spec")
	if old := t.Old.StorageClassName; old != nil && *old == "" && isPlainClaim && !t.Claim.Tied {
		addStaticClassReplaced(found, r, t)
	}
}

func addStaticClassReplaced(found *finding.List, r *force.Record, t *force.Target) {
	found.Add(r.About(t), finding.StaticClassReplaced,
		fmt.Sprintf("%s leaves %s, which binds to a volume made by hand, so it will get a new disk", t.Describe(), prose.Class(t.Old.StorageClassName)),
		keepRemedy(catalog.StorageClassName))
}

func changesClass(t *force.Target) bool {
	old := t.Old.StorageClassName
	return t.Field(catalog.StorageClassName).Outcome == force.Changed && (old == nil || *old != text(t.New.StorageClassName))
}

func isShared(t *force.Target) bool {
	return t.Claim != nil && slices.Contains(t.Claim.AccessModes, "ReadWriteMany")
}
