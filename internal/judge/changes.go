package judge

import (
	"fmt"
	"maps"
)

// Leaves returns every scalar that is not null, by its path, as in spec.roles[0].id.
func Leaves(value any) map[string]any {
	leaves := map[string]any{}
	var visit func(path string, value any)
	visit = func(path string, value any) {
		switch v := value.(type) {
		case nil:
		case Object:
			for key, child := range v {
				visit(path+"."+key, child)
			}
		case []any:
			for i, child := range v {
				visit(fmt.Sprintf("%s[%d]", path, i), child)
			}
		default:
			leaves[path[min(len(path), 1):]] = v
		}
	}
	visit("", value)
	return leaves
}

// Changes returns the leaves that differ in after; nil for one that is gone.
func Changes(before, after any) map[string]any {
	old, changes := Leaves(before), Leaves(after)
	for path := range old {
		if _, kept := changes[path]; !kept {
			changes[path] = nil
		}
	}
	maps.DeleteFunc(changes, func(path string, value any) bool { return old[path] == value })
	return changes
}
