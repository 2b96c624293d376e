package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/podmoor/podmoor/internal/finding"
	"github.com/podmoor/podmoor/internal/judge"
	"github.com/podmoor/podmoor/internal/patch"
)

// Every example in the manual is run: a console session here, a patch by the
// loader, Go as the package's example, and a recipe by the end-to-end tests.
func TestManual(t *testing.T) {
	e2e := textOf(t, "fixtures/e2e/*.go")
	for _, block := range judge.Manual(t) {
		t.Run(filepath.Base(block.Page), func(t *testing.T) {
			switch {
			case block.Recipe != "":
				if !strings.Contains(e2e, `recipe("`+block.Recipe+`")`) {
					t.Errorf("no end-to-end test runs the recipe %q", block.Recipe)
				}
			case block.Language == "console":
				checkSession(t, block)
			case block.Language == "yaml":
				if _, err := patch.Load(patch.Source{Name: "example", Text: []byte(block.Text)}); err != nil {
					t.Error(err)
				}
			case block.Language == "go":
				if !strings.Contains(strings.ReplaceAll(textOf(t, "renderer/example_test.go"), "\n\t", "\n"), block.Text) {
					t.Errorf("this is not in renderer/example_test.go:\n%s", block.Text)
				}
			default:
				t.Errorf("nothing runs this example:\n%s", block.Text)
			}
		})
	}
}

func textOf(t *testing.T, glob string) (text string) {
	files, _ := filepath.Glob(judge.Root(glob))
	for _, file := range files {
		text += string(judge.File(t, file))
	}
	return text
}

// checkSession runs each `$` line in a copy of fixtures/example, with platform/ and patches/ in it.
func checkSession(t *testing.T, block judge.Block) {
	dir := t.TempDir()
	for target, source := range map[string]string{".": "fixtures/example", "platform": "fixtures/platform", "patches": "patches"} {
		if err := os.CopyFS(filepath.Join(dir, target), os.DirFS(source)); err != nil {
			t.Fatal(err)
		}
	}
	var session strings.Builder
	for _, line := range regexp.MustCompile(`(?m)^\$ .*\n`).FindAllString(block.Text, -1) {
		shell := exec.Command("sh", "-c", line[2:])
		shell.Dir = dir
		// A failure shows in the output.
		output, _ := shell.CombinedOutput()
		session.WriteString(line + string(output))
	}
	if *update {
		page := strings.Replace(string(judge.File(t, block.Page)), "\n"+block.Text+"```", "\n"+session.String()+"```", 1)
		if err := os.WriteFile(block.Page, []byte(page), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if diff := cmp.Diff(block.Text, session.String()); diff != "" {
		t.Errorf("run `make docs` if this is right (-manual +podmoor):\n%s", diff)
	}
}

func TestLinksInTheManual(t *testing.T) {
	link, notInAnchor := regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]*))?\)`), regexp.MustCompile(`[^\w -]`)
	for _, page := range judge.Pages() {
		for _, match := range link.FindAllStringSubmatch(string(judge.File(t, page)), -1) {
			target := page
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(page), match[1])
			}
			_, err := os.Stat(target)
			found := err == nil && match[2] == ""
			text, _ := os.ReadFile(target)
			for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(string(text), -1) {
				found = found || strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-") == match[2]
			}
			if !found {
				t.Errorf("%s: %s leads nowhere", filepath.Base(page), match[0])
			}
		}
	}
}

func TestEveryFindingIsExplainedAndTested(t *testing.T) {
	manual, scripts := textOf(t, "docs/findings.md"), textOf(t, "fixtures/scripts/findings-*.txtar")
	for _, id := range finding.IDs() {
		if row := "| `" + string(id) + "` | " + string(id.DefaultSeverity()) + " |"; !strings.Contains(manual, row) {
			t.Errorf("docs/findings.md lacks the row %q", row)
		}
		if !strings.Contains(scripts, "["+string(id)+"]") || !regexp.MustCompile(`# near miss:.* `+string(id)+`\b`).MatchString(scripts) {
			t.Errorf("the scripts need a case that raises %s, and a near miss", id)
		}
	}
}
