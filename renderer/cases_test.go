package renderer_test

import (
	"bytes"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/podmoor/podmoor/internal/judge"
)

// The first line of each case says what is right for it.
func TestCases(t *testing.T) {
	errorIn := map[string]string{
		"affinity-conflict":    "[affinity-conflict]",
		"alias-cross-document": "stdin:14: invalid YAML: an alias has no anchor",
		"alias-cycle":          "stdin:8: an alias refers to a node that contains it",
		"wrong-type":           "stdin:7: Pod p: spec.nodeSelector must be a mapping, not a string",
	}
	findingsIn := map[string][]string{
		"foreign-kind":    {"guessed"},
		"node-agent":      {"daemonset-narrowed", "priority-replaced"},
		"node-name":       {"node-name"},
		"operator-cr":     {"unreached"},
		"rwx-claim":       {"shared-claim"},
		"splice-dash-key": {"static-class-replaced"},
		"static-binding":  {"static-claim", "static-claim"},
	}
	customValueIn := map[string]func(object any) bool{
		"foreign-kind": func(o any) bool {
			return judge.At(judge.Items(o, "spec.tasks")[0], "template.spec.nodeSelector.pool") == "batch"
		},
		"operator-cr": func(o any) bool { return judge.At(o, "spec.persistence.spec.storageClassName") == "fast-ssd" },
	}
	mayChange := regexp.MustCompile(`nodeSelector|tolerations|[cC]lass|priority|preemption|pool|\[\]|\*p|spec(:|":) ?\{|- key: a$`)
	r := newRenderer(t, referencePatch(t))
	files, _ := filepath.Glob(judge.Root("fixtures/cases/*.yaml"))
	if len(files) == 0 {
		t.Fatal("no cases")
	}
	for _, file := range files {
		name := strings.TrimSuffix(filepath.Base(file), ".yaml")
		t.Run(name, func(t *testing.T) {
			input := judge.File(t, file)
			if want, ok := errorIn[name]; ok {
				var output bytes.Buffer
				if _, err := r.Render(&output, bytes.NewReader(input)); err == nil || !strings.Contains(err.Error(), want) || output.Len() > 0 {
					t.Fatalf("got %v and %d bytes, want %q and none", err, output.Len(), want)
				}
				return
			}
			output, findings := render(t, r, input)
			assertReference(t, input, output, false)
			if diff := cmp.Diff(findingsIn[name], ids(findings)); diff != "" {
				t.Errorf("findings (-want +got):\n%s", diff)
			}
			if isPatched, ok := customValueIn[name]; ok && !isPatched(judge.Read(t, output)[0]) {
				t.Errorf("not patched:\n%s", output)
			}
			for _, line := range judge.LostLines(input, output) {
				if !mayChange.MatchString(line) {
					t.Errorf("the line %q was changed", line)
				}
			}
			if name == "crlf" && bytes.Count(output, []byte("\n"))-bytes.Count(output, []byte("\r\n")) != bytes.Count(input, []byte("\n"))-bytes.Count(input, []byte("\r\n")) {
				t.Errorf("added lines lack their CR:\n%q", output)
			}
		})
	}
}
