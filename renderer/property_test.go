package renderer_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"sigs.k8s.io/yaml"

	"github.com/podmoor/podmoor/internal/judge"
	"github.com/podmoor/podmoor/renderer"
)

var layoutCount = flag.Uint64("layouts", 800, "how many layouts each property test generates")

func TestOutputMeansInputPlusPatch(t *testing.T) {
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

// FuzzSplice holds any text that Kubernetes reads as one Pod or StatefulSet to the same promise.
func FuzzSplice(f *testing.F) {
	for seed := range uint64(20) {
		f.Add([]byte((&layouts{Rand: rand.New(rand.NewPCG(seed, 4)), wild: seed%2 == 0}).document()), seed%3 == 0)
	}
	f.Add([]byte("apiVersion: v1\nkind: Pod\nspec: &s\n  ? priority\n  : 1\n  nodeSelector: !!map {a}\n  tolerations: [key: a]\nx: *s\n"), false)
	renderers := map[bool]*renderer.Renderer{false: newRenderer(f, referencePatch(f)), true: newRenderer(f, referencePatch(f)+"mode: replace\n")}
	f.Fuzz(func(t *testing.T, input []byte, replace bool) {
		var output bytes.Buffer
		_, err := renderers[replace].Render(&output, bytes.NewReader(input))
		if err != nil && (strings.Contains(err.Error(), "internal error") || strings.Contains(err.Error(), "cannot write the changes")) {
			t.Fatal(err)
		}
		documents, invalid := judge.Parse(input)
		if err != nil || invalid != nil || !utf8.Valid(input) {
			return
		}
		for _, document := range documents {
			if kind := judge.Text(document, "apiVersion") + " " + judge.Text(document, "kind"); document != nil && kind != "v1 Pod" && kind != "apps/v1 StatefulSet" || judge.At(document, "items") != nil {
				return
			}
		}
		assertReference(t, input, output.Bytes(), replace)
	})
}
