package manifest

import (
	"bytes"
	"path/filepath"
	"testing"
	"testing/iotest"

	"github.com/podmoor/podmoor/internal/judge"
)

func addCases(f *testing.F) {
	files, _ := filepath.Glob(judge.Root("fixtures/cases/*.yaml"))
	for _, file := range files {
		f.Add(judge.File(f, file))
	}
	for _, text := range []string{
		"apiVersion: v1\nkind: Config\n  Map\n", "apiVersion: v1\nkind: Secret\n<<: {kind: Pod}\n", "apiVersion: v1\nkind: Secret\ra: b\rkind: Pod\n",
		"a: \"\napiVersion: v1\nkind: Secret\nb: \"\n", "apiVersion: v1\nkind: Secret\nkind : Pod\n", "{}{}\n---\n{\"a\": 1} {}", "%YAML 1.1\n---\n",
		"apiVersion: A\nkind: Y", "apiVersion: Null\nkind: A",
	} {
		f.Add([]byte(text))
	}
}

// FuzzSplit checks that documents are every byte of the input, cut wherever Helm cuts, however it arrives.
func FuzzSplit(f *testing.F) {
	addCases(f)
	f.Fuzz(func(t *testing.T, input []byte) {
		if bytes.HasPrefix(input, []byte("\xff\xfe")) || bytes.HasPrefix(input, []byte("\xfe\xff")) {
			t.Skip("UTF-16 is decoded")
		}
		var counts []int
		for _, blocks := range []Blocks{Scan("f", bytes.NewReader(input)), Scan("f", iotest.OneByteReader(bytes.NewReader(input)))} {
			var joined []byte
			count := 0
			err := EachDocument(blocks, func(d Document) error {
				if d.Line != 1+countLines(joined) || bytes.Contains(d.Text, []byte("\n---")) || !bytes.HasSuffix(d.Text, d.Body()) {
					t.Errorf("a wrong document at line %d: %q", d.Line, d.Text)
				}
				joined, count = append(joined, d.Text...), count+1
				return nil
			})
			if counts = append(counts, count); err != nil || !bytes.Equal(joined, input) || count != counts[0] {
				t.Fatalf("got %q in %v documents, and %v", joined, counts, err)
			}
		}
	})
}

// FuzzSkip checks that a document whose type is sure holds no object of another type.
func FuzzSkip(f *testing.F) {
	addCases(f)
	f.Fuzz(func(t *testing.T, input []byte) {
		for document := range (Block{Text: input}).Documents() {
			sniffed, sure := Sniff(document.Body())
			if !sure {
				continue
			}
			for piece, err := range document.Pieces() {
				for _, object := range piece.Objects {
					// Kubernetes refuses an object without an apiVersion, whatever its kind.
					if err == nil && object.Type != sniffed && object.Type != (Type{Kind: sniffed.Kind}) {
						t.Fatalf("sniffed %v, but parsed %v", sniffed, object.Type)
					}
				}
			}
		}
	})
}

func TestChartNames(t *testing.T) {
	for label, want := range map[string]string{"etcd-6.3.3": "etcd", "k8s-2-agent-v1.4.0-rc.1": "k8s-2-agent", "plain": "plain", "a-1.0.0_build-2.0": "a"} {
		if got := withoutVersion(label); got != want {
			t.Errorf("%s: got %q, want %q", label, got, want)
		}
	}
	for path, want := range map[string]string{"a/templates/charts/x.yaml": "a", "a/charts/b/charts/c/templates/x.yaml": "c", "charts/templates/x.yaml": "charts", "x.yaml": ""} {
		if got := chartOfTemplate(path); got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}
