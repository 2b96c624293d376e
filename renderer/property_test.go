package renderer_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/podmoor/podmoor/internal/judge"
)

var layoutCount = flag.Uint64("layouts", 800, "how many layouts each property test generates")

func TestOutputMeansInputPlusPatch(t *testing.T) {
	t.Parallel()
	force, replace := newRenderer(t, referencePatch(t)), newRenderer(t, referencePatch(t)+"mode: replace\n")
	for seed := range *layoutCount {
		input := []byte((&layouts{Rand: rand.New(rand.NewPCG(seed, 1)), wild: true}).document())
		output, _ := render(t, force, input)
		assertReference(t, input, output, false)
		output, _ = render(t, replace, input)
		assertReference(t, input, output, true)
	}
}

func TestOnlyTheLinesOfChangedFieldsDiffer(t *testing.T) {
	t.Parallel()
	r := newRenderer(t, referencePatch(t))
	changedField := regexp.MustCompile(`nodeSelector|tolerations|ClassName|priority|preemptionPolicy|pool|storage-class|annotations|spec|` +
		`^[ -]*(\{ ?\}|\[\]|["']?(web|slow|true|12|100|Never)?["']?) *(#.*)?\r?\n`)
	for seed := range *layoutCount {
		input := []byte((&layouts{Rand: rand.New(rand.NewPCG(seed, 2))}).document())
		output, _ := render(t, r, input)
		assertReference(t, input, output, false)
		for _, line := range judge.LostLines(input, output) {
			if !changedField.MatchString(line) {
				t.Fatalf("seed %d: the line %q was changed:\n%s\n%s", seed, line, input, output)
			}
		}
		if bytes.Contains(input, []byte("\r")) && bytes.Count(output, []byte("\n")) != bytes.Count(output, []byte("\r\n")) {
			t.Fatalf("seed %d: a line lacks its CR:\n%q", seed, output)
		}
	}
}

func TestJSONStaysJSON(t *testing.T) {
	t.Parallel()
	r := newRenderer(t, referencePatch(t)+"mode: replace\n")
	for seed := range *layoutCount / 5 {
		l := &layouts{Rand: rand.New(rand.NewPCG(seed, 3))}
		compact, err := yaml.YAMLToJSON([]byte(strings.TrimPrefix(l.document(), "\ufeff")))
		var input bytes.Buffer
		if err != nil || json.Indent(&input, compact, "", pick(l, "  ", "\t")) != nil {
			t.Fatal(err)
		}
		for _, input := range [][]byte{compact, input.Bytes()} {
			output, _ := render(t, r, input)
			if assertReference(t, input, output, true); !json.Valid(output) {
				t.Fatalf("seed %d: no longer JSON:\n%s", seed, output)
			}
		}
	}
}
