package inventory

import (
	"fmt"
	"testing"

	"github.com/podmoor/podmoor/internal/manifest"
	"github.com/podmoor/podmoor/internal/yamltree"
)

func TestLastCRDWinsWhenOneComesAgain(t *testing.T) {
	const text = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: example.com
  names: {kind: App}
  versions: [{name: v1, schema: {openAPIV3Schema: {properties: {%s: {type: string}}}}}]
`
	all := &Inventory{}
	for _, field := range []string{"a", "b", "a", "a", "b"} {
		var next Inventory
		next.CRDs.AddUnparsed(manifest.Document{Text: fmt.Appendf(nil, text, field)})
		all.Append(&next)
		paths := []yamltree.Path{yamltree.Keys("a"), yamltree.Keys("b")}
		missing, err := all.With(&Inventory{}).CRDs.Missing(manifest.Type{APIVersion: "example.com/v1", Kind: "App"}, paths)
		if err != nil || len(missing) != 1 || missing[0].EndsWith(field) {
			t.Errorf("after a CRD with %s: %v are missing (%v)", field, missing, err)
		}
	}
}
