package catalog_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/podmoor/podmoor/internal/catalog"
	"github.com/podmoor/podmoor/internal/judge"
	"github.com/podmoor/podmoor/internal/manifest"
	"github.com/podmoor/podmoor/internal/yamltree"
)

const anything = "anything"

// typeAt returns the type that a schema gives a path: anything below a part that keeps unknown fields, "" if it is pruned.
func typeAt(schema any, pattern catalog.Pattern) string {
	for _, step := range pattern {
		properties, _ := judge.At(schema, "properties").(judge.Object)
		next := properties[step.Name]
		switch {
		case step.IsItem:
			next = judge.At(schema, "items")
		case next == nil:
			next = judge.At(schema, "additionalProperties")
		}
		if next == nil && judge.At(schema, "x-kubernetes-preserve-unknown-fields") == true {
			return anything
		}
		schema = next
	}
	if judge.At(schema, "x-kubernetes-int-or-string") == true {
		return "string"
	} else if judge.At(schema, "x-kubernetes-preserve-unknown-fields") == true && judge.At(schema, "type") == nil {
		return anything
	}
	return judge.Text(schema, "type")
}

func TestEveryPathIsInItsCRD(t *testing.T) {
	types := map[catalog.Field]string{
		catalog.NodeSelector: "object", catalog.Tolerations: "array", catalog.PriorityClassName: "string", catalog.StorageClassName: "string",
	}
	kinds, checked := catalog.New(nil), 0
	for _, file := range judge.Shared(t, "operators/crds/*.yaml") {
		crd := judge.Objects(judge.Read(t, judge.File(t, file)))[0]
		for _, version := range judge.Items(crd, "spec.versions") {
			name, schema := judge.Text(version, "name"), judge.At(version, "schema.openAPIV3Schema")
			kind := kinds.Lookup(manifest.Type{APIVersion: judge.Text(crd, "spec.group") + "/" + name, Kind: judge.Text(crd, "spec.names.kind")})
			if kind == nil {
				t.Fatalf("%s is not in the catalogue", file)
			}
			for _, place := range kind.Places {
				expect := func(path yamltree.Path, want string) {
					for _, pattern := range place.Patterns(path) {
						// An old version may lack a component, which its objects then lack too.
						isAbsent := judge.At(version, "storage") != true && slices.ContainsFunc(place.At, func(at catalog.Pattern) bool {
							return strings.HasPrefix(pattern.String(), at.String()) && typeAt(schema, at) == ""
						})
						if got := typeAt(schema, pattern); got != want && got != anything && !isAbsent {
							t.Errorf("%s %s: %s is %q, want %s", kind.Name, name, pattern, got, want)
						}
						checked++
					}
				}
				if !place.AppliesTo(name) {
					continue
				}
				for field, path := range place.Paths {
					expect(path, types[field])
				}
				if place.Takes(catalog.StorageClassName) && !place.Size.EndsWith("storage") {
					expect(place.Size, "string")
				}
			}
			for _, wrong := range kind.WrongPatterns(name) {
				if got := typeAt(schema, wrong); got != "" && got != anything {
					t.Errorf("%s %s: %s would be reported as ignored, but the CRD has it", kind.Name, name, wrong)
				}
			}
		}
	}
	t.Logf("%d paths checked", checked)
}
