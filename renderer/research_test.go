package renderer_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/podmoor/podmoor/internal/judge"
)

// The research on operators is in another format, and is interpreted here by other code.
func TestCatalogueAgreesWithTheResearch(t *testing.T) {
	t.Parallel()
	research := judge.Read(t, judge.File(t, judge.Shared(t, "operators/paths.yaml")[0]))[0].(judge.Object)
	own, _ := filepath.Glob(judge.Root("fixtures/operators/*.yaml"))
	// What the research leaves out or only notes: seeds, side effects, ephemeral volumes, and claims that are created by name.
	beyondResearch := regexp.MustCompile(`accessModes|\.mode$|\.priority$|preemptionPolicy|ephemeral\.volumeClaimTemplate\.spec|statefulSet\.spec\.volumeClaimTemplates`)
	r, seen := newRenderer(t, referencePatch(t)+"rules: [{match: {static: true}, storageClassName: fast-ssd}]"), map[string]bool{}
	for _, file := range slices.Concat(own, judge.Shared(t, "corpus/*.yaml"), judge.Shared(t, "operators/examples/*.yaml")) {
		input := judge.File(t, file)
		output, _ := render(t, r, input)
		patched := judge.Objects(judge.Read(t, output))
		for i, object := range judge.Objects(judge.Read(t, input)) {
			key := judge.Text(object, "apiVersion") + "/" + judge.Text(object, "kind")
			if research[key] == nil {
				key = filepath.Dir(judge.Text(object, "apiVersion")) + "/" + judge.Text(object, "kind")
			}
			entries, known := research[key].([]any)
			if seen[key] = known; !known || key == "serving.knative.dev/Service" {
				continue
			}
			want := slices.DeleteFunc(researchedPaths(entries, object), beyondResearch.MatchString)
			got := slices.DeleteFunc(written(object, patched[i]), beyondResearch.MatchString)
			if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
				t.Errorf("%s: %s (-research +catalogue):\n%s", filepath.Base(file), key, diff)
			}
		}
	}
	for key := range research {
		if !seen[key] {
			t.Errorf("no object of %s was tried", key)
		}
	}
}

func researchedPaths(entries []any, object judge.Object) []string {
	paths := map[string]bool{}
	for _, entry := range entries {
		fields := map[string]bool{}
		for _, key := range []string{"nodeSelector", "tolerations", "priorityClassName", "storageClassName", "nodeAffinity"} {
			if path := judge.Text(entry, key); path != "" {
				fields[path] = true
			} else if pod := judge.Text(entry, "pod"); pod != "" && key != "storageClassName" && key != "nodeAffinity" {
				fields[strings.TrimPrefix(pod+"."+key, "..")] = true
			}
		}
		for _, pattern := range append(judge.Items(entry, "at"), judge.Text(entry, "at")) {
			for at, value := range expand("", object, strings.Split(pattern.(string), ".")) {
				for field := range fields {
					if holds(judge.Items(entry, "if"), value) && (judge.At(entry, "ifSet") == nil || judge.At(value, field) != nil) {
						paths[strings.Trim(at+"."+field, ".")] = true
					}
				}
			}
		}
	}
	return slices.Sorted(maps.Keys(paths))
}

func expand(path string, value any, steps []string) map[string]any {
	if len(steps) == 0 && value != nil {
		return map[string]any{path: value}
	} else if len(steps) == 0 {
		return nil
	}
	found := map[string]any{}
	object, _ := value.(judge.Object)
	name, isList := strings.CutSuffix(steps[0], "[]")
	for key, child := range object {
		if items, _ := child.([]any); key == name && isList {
			for i, item := range items {
				maps.Copy(found, expand(fmt.Sprintf("%s.%s[%d]", path, key, i), item, steps[1:]))
			}
		} else if key == name || name == "*" {
			maps.Copy(found, expand(path+"."+key, child, steps[1:]))
		}
	}
	return found
}

func holds(conditions []any, at any) bool {
	return !slices.ContainsFunc(conditions, func(condition any) bool {
		path, want, compares := strings.Cut(strings.Replace(condition.(string), "!", "", 1), "=")
		value := judge.At(at, path)
		isTrue := compares && value == want || !compares && value != nil && value != false
		return isTrue == strings.Contains(condition.(string), "!")
	})
}
