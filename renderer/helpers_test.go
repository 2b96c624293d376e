package renderer_test

import (
	"bytes"
	"maps"
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/podmoor/podmoor/internal/judge"
	"github.com/podmoor/podmoor/renderer"
)

func referencePatch(t testing.TB) string {
	return string(judge.File(t, judge.Root("fixtures/reference-patch.yaml")))
}

func newRenderer(t testing.TB, patch string) *renderer.Renderer {
	t.Helper()
	r, err := renderer.New(renderer.Options{Patch: patch})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// render patches input, and checks that a second run changes nothing.
func render(t testing.TB, r *renderer.Renderer, input []byte) ([]byte, []renderer.Finding) {
	t.Helper()
	var first, second bytes.Buffer
	findings, err := r.Render(&first, bytes.NewReader(input))
	if err != nil {
		t.Fatalf("%v\n%s", err, input)
	}
	if _, err := r.Render(&second, bytes.NewReader(first.Bytes())); err != nil || second.String() != first.String() {
		t.Fatalf("the second run changed something (error: %v):\n%s", err, cmp.Diff(first.String(), second.String()))
	}
	return first.Bytes(), findings
}

// assertReference checks that the built-in objects in output mean input plus the
// reference patch, and that documents with nothing to change are the same bytes.
func assertReference(t testing.TB, input, output []byte, replace bool) {
	t.Helper()
	original, want, got := judge.Read(t, input), judge.Read(t, input), judge.Read(t, output)
	wantObjects, gotObjects := judge.Objects(want), judge.Objects(got)
	if len(want) != len(got) || len(wantObjects) != len(gotObjects) {
		t.Fatalf("%d documents became %d:\n%s", len(want), len(got), output)
	}
	for i, object := range wantObjects {
		if judge.IsCustom(object) {
			// operators_test.go judges these.
			clear(object)
			maps.Copy(object, gotObjects[i])
		}
		judge.ApplyReference(object, replace)
	}
	inputTexts, outputTexts := judge.Split(input), judge.Split(output)
	for i := range want {
		if inputTexts[i] == outputTexts[i] && reflect.DeepEqual(want[i], got[i]) {
			continue
		}
		if diff := cmp.Diff(want[i], got[i]); diff != "" {
			t.Fatalf("the meaning differs (-want +got):\n%s\ninput:\n%s\noutput:\n%s", diff, inputTexts[i], outputTexts[i])
		}
		if reflect.DeepEqual(original[i], want[i]) {
			t.Fatalf("a document with nothing to change was rewritten:\n%s", cmp.Diff(inputTexts[i], outputTexts[i]))
		}
	}
}

func ids(findings []renderer.Finding) []string {
	var ids []string
	for _, f := range findings {
		ids = append(ids, f.ID)
	}
	return ids
}
