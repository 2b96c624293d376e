package renderer_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/podmoor/podmoor/internal/judge"
)

var update = flag.Bool("update", false, "rewrite the `# =>` lines in fixtures/operators")

// written returns the paths at which the reference patch's values arrive, and any other change.
func written(before, after judge.Object) []string {
	insideValue := regexp.MustCompile(`\.pool$|(tolerations)\[\d+\].*|\.requiredDuring.*`)
	paths := map[string]bool{}
	for path := range judge.Changes(before, after) {
		paths[insideValue.ReplaceAllString(path, "$1")] = true
	}
	return slices.Sorted(maps.Keys(paths))
}

// Each data file has a fixture, in which `# =>` lines say what the reference patch writes and reports.
func TestOperatorFixtures(t *testing.T) {
	r := newRenderer(t, referencePatch(t))
	dataFiles, _ := filepath.Glob(judge.Root("internal/catalog/data/*.yaml"))
	for _, dataFile := range dataFiles {
		t.Run(filepath.Base(dataFile), func(t *testing.T) {
			file := judge.Root("fixtures/operators/" + filepath.Base(dataFile))
			fixture := string(judge.File(t, file))
			documents := strings.Split(regexp.MustCompile(`(?m)^# =>.*\n`).ReplaceAllString(fixture, ""), "---\n")
			for i, document := range documents {
				output, findings := render(t, r, []byte(document))
				lines := written(judge.Objects(judge.Read(t, []byte(document)))[0], judge.Objects(judge.Read(t, output))[0])
				if len(lines) == 0 && string(output) == document {
					lines = []string{"the same bytes"}
				}
				for _, f := range findings {
					lines = append(lines, fmt.Sprintf("[%s] %s", f.ID, f.Message))
				}
				documents[i] += "# => " + strings.Join(lines, "\n# => ") + "\n"
			}
			if got := strings.Join(documents, "---\n"); *update {
				if err := os.WriteFile(file, []byte(got), 0o644); err != nil {
					t.Fatal(err)
				}
			} else if got != fixture {
				t.Errorf("(-want +got):\n%s", cmp.Diff(fixture, got))
			}
		})
	}
}
