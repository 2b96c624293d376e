package report

import (
	"bytes"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/podmoor/podmoor/internal/manifest"
	"github.com/podmoor/podmoor/internal/patch"
	"github.com/podmoor/podmoor/internal/pipeline"
)

func TestDiffIsTheSameHoweverTheInputArrives(t *testing.T) {
	p, err := patch.Load(patch.Source{Text: []byte("priorityClassName: high")})
	if err != nil {
		t.Fatal(err)
	}
	diff := func(input io.Reader) string {
		result, err := pipeline.New(pipeline.Config{Patch: p, Purpose: pipeline.Diff}).Run(manifest.Scan("f", input))
		if err != nil {
			t.Fatal(err)
		}
		defer result.Output.Close()
		var text bytes.Buffer
		if changed, err := Diff(&text, result.Output.Chunks(), false); err != nil || !changed {
			t.Fatalf("changed: %v, error: %v", changed, err)
		}
		return text.String()
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		var input strings.Builder
		for range 10 {
			input.WriteString("---\n{kind: Pod, spec: {}}\n")
			for range random.IntN(3) {
				input.WriteString("---\n" + strings.Repeat("# context\n", random.IntN(9)))
			}
		}
		whole := diff(iotest.DataErrReader(strings.NewReader(input.String())))
		if byDocument := diff(iotest.OneByteReader(strings.NewReader(input.String()))); byDocument != whole {
			t.Fatalf("as one block:\n%s\ndocument by document:\n%s", whole, byDocument)
		}
	}
}
