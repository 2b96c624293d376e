package check

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/podmoor/podmoor/internal/finding"
	"github.com/podmoor/podmoor/internal/force"
	"github.com/podmoor/podmoor/internal/manifest"
	"github.com/podmoor/podmoor/internal/yamltree"
)

// checkCRDs reports the values that were written where the kind's CRD has no field.
func (e *end) checkCRDs() error {
	if e.Patch.Policy.Ignores(finding.NotInCRD) {
		return nil
	}
	written := map[manifest.Type]map[string]yamltree.Path{}
	e.eachWrite(func(r *force.Record, _ *force.Target, path yamltree.Path) {
		if written[r.Type] == nil {
			written[r.Type] = map[string]yamltree.Path{}
		}
		written[r.Type][schemaPath(path)] = path
	})
	missing := map[manifest.Type][]string{}
	for kind, paths := range written {
		absent, err := e.known.CRDs.Missing(kind, slices.Collect(maps.Values(paths)))
		if err != nil {
			return err
		}
		for _, path := range absent {
			missing[kind] = append(missing[kind], schemaPath(path))
		}
	}
	e.eachWrite(func(r *force.Record, t *force.Target, path yamltree.Path) {
		if len(missing[r.Type]) > 0 && slices.Contains(missing[r.Type], schemaPath(path)) {
			e.found.Add(r.About(t), finding.NotInCRD,
				fmt.Sprintf("its CRD has no %s, so the value would be dropped or refused", path),
				"upgrade the CRD, give the right path under kinds:, or keep the field in a rule")
		}
	})
	return nil
}

func (e *end) eachWrite(visit func(*force.Record, *force.Target, yamltree.Path)) {
	e.eachTarget(func(r *force.Record, t *force.Target) {
		for _, field := range t.Fields {
			if field.IsSetByRule() && !r.IsBuiltIn() {
				visit(r, t, slices.Concat(t.Base, t.Place.Paths[field.Name]))
			}
		}
	})
}

// schemaPath spells a path alike for every item of a list.
func schemaPath(path yamltree.Path) string {
	var spelt strings.Builder
	for _, step := range path {
		if step.IsItem {
			spelt.WriteString("[]")
		} else {
			spelt.WriteString("." + step.Name)
		}
	}
	return spelt.String()
}
