package inventory

import (
	"cmp"
	"slices"

	"github.com/podmoor/podmoor/internal/manifest"
	"github.com/podmoor/podmoor/internal/yamltree"
)

const preserveUnknownFields = "x-kubernetes-preserve-unknown-fields"

func defines(crd *yamltree.Node, t manifest.Type) bool {
	return yamltree.GetText(crd, "spec", "group") == t.Group() && yamltree.GetText(crd, "spec", "names", "kind") == t.Kind
}

func missingPaths(crd *yamltree.Node, t manifest.Type, paths []yamltree.Path) []yamltree.Path {
	schema := schemaOf(crd, t.Version())
	return slices.DeleteFunc(slices.Clone(paths), func(path yamltree.Path) bool { return schema == nil || keeps(schema, path) })
}

// schemaOf returns the schema by which a version is pruned, or nil if it is not.
func schemaOf(crd *yamltree.Node, version string) *yamltree.Node {
	spec := yamltree.Get(crd, "spec")
	preservesByDefault := yamltree.GetText(crd, "apiVersion") == "apiextensions.k8s.io/v1beta1"
	if preserves := yamltree.GetText(spec, "preserveUnknownFields"); preserves == "true" || preserves == "" && preservesByDefault {
		return nil
	}
	var own *yamltree.Node
	for _, item := range yamltree.Items(yamltree.Get(spec, "versions")) {
		if yamltree.GetText(item, "name") == version {
			own = yamltree.Get(item, "schema")
		}
	}
	return yamltree.Get(cmp.Or(own, yamltree.Get(spec, "validation")), "openAPIV3Schema")
}

func keeps(schema *yamltree.Node, path yamltree.Path) bool {
	for _, step := range path {
		next := cmp.Or(yamltree.Get(schema, "properties", step.Name), yamltree.Get(schema, "additionalProperties"))
		if step.IsItem {
			next = yamltree.Get(schema, "items")
		}
		if next == nil || yamltree.Text(next) == "false" {
			return yamltree.GetText(schema, preserveUnknownFields) == "true"
		}
		if yamltree.Text(next) == "true" {
			return true
		}
		schema = next
	}
	return true
}
