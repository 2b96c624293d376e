package check

import (
	"fmt"
	"strings"

	"github.com/podmoor/podmoor/internal/catalog"
	"github.com/podmoor/podmoor/internal/finding"
	"github.com/podmoor/podmoor/internal/force"
)

// checkReplacedClasses reports where the patch overwrote a class that the chart had a reason for.
func (e *end) checkReplacedClasses() {
	defined := map[string]bool{}
	for _, class := range e.input.PriorityClasses {
		defined[class.Name] = true
	}
	// With --stream a class without a provisioner can come after the claims that it would have protected.
	handMade := e.input.StaticClasses()
	for _, volume := range e.input.Volumes {
		handMade[volume.Class] = true
	}
	e.eachTarget(func(r *force.Record, t *force.Target) {
		if old := replacedClass(t); old != "" && handMade[old] {
			addStaticClassReplaced(&e.found, r, t)
		}
		old, why := replacedPriority(t), "which the chart defines"
		if strings.HasPrefix(old, "system-") {
			why = "which protects it from eviction"
		} else if old == "" || !defined[old] {
			return
		}
		e.found.Add(r.About(t), finding.PriorityReplaced,
			fmt.Sprintf("%s loses the priority class %q, %s", t.Describe(), old, why), keepRemedy(catalog.PriorityClassName))
	})
}

func replacedPriority(t *force.Target) string {
	if t.Field(catalog.PriorityClassName).Outcome != force.Changed || text(t.Old.PriorityClassName) == text(t.New.PriorityClassName) {
		return ""
	}
	return text(t.Old.PriorityClassName)
}

func replacedClass(t *force.Target) string {
	if !changesClass(t) || t.Claim.Tied {
		return ""
	}
	return text(t.Old.StorageClassName)
}
