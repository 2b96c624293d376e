// Package judge is the tests' second opinion. It reads manifests with
// Kubernetes' own YAML reader, and shares no code with the product.
package judge

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

// Object is a mapping as Kubernetes reads it.
type Object = map[string]any

// Split cuts a stream where Helm does.
func Split(stream []byte) []string {
	return regexp.MustCompile(`(?m)^---`).Split(string(bytes.TrimPrefix(stream, []byte("\ufeff"))), -1)
}

// Read returns the value of each document; nil for one that has only comments.
func Read(t testing.TB, stream []byte) []any {
	t.Helper()
	var documents []any
	for _, text := range Split(stream) {
		var document any
		if err := yaml.Unmarshal([]byte(text), &document); err != nil {
			t.Fatalf("Kubernetes cannot read this: %v\n%s", err, text)
		}
		documents = append(documents, document)
	}
	return documents
}

// Objects returns the objects among documents, with Lists unpacked.
func Objects(documents []any) []Object {
	var objects []Object
	for _, document := range documents {
		if items, ok := At(document, "items").([]any); ok {
			objects = append(objects, Objects(items)...)
		} else if object, ok := document.(Object); ok {
			objects = append(objects, object)
		}
	}
	return objects
}

// At follows a dotted path through mappings, and returns nil where it ends.
func At(value any, path string) any {
	for key := range strings.SplitSeq(path, ".") {
		object, _ := value.(Object)
		value = object[key]
	}
	return value
}

// Text is At for a string.
func Text(value any, path string) string {
	text, _ := At(value, path).(string)
	return text
}

// Items is At for a list.
func Items(value any, path string) []any {
	items, _ := At(value, path).([]any)
	return items
}

// LostLines returns the lines of before that after lacks, counting repeats.
func LostLines(before, after []byte) []string {
	kept := map[string]int{}
	for line := range strings.Lines(string(after)) {
		kept[line]++
	}
	var lost []string
	for line := range strings.Lines(string(before)) {
		if kept[line]--; kept[line] < 0 {
			lost = append(lost, line)
		}
	}
	return lost
}

// Root returns a path below the root of the repository.
func Root(path string) string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..", path)
}

// Shared returns the files that match a glob in the third-party data beside the repository, or skips the test.
func Shared(t testing.TB, glob string) []string {
	t.Helper()
	files, _ := filepath.Glob(Root("../shared/" + glob))
	if len(files) == 0 {
		t.Skipf("../shared/%s is not here", glob)
	}
	return files
}

// File returns a file's content.
func File(t testing.TB, path string) []byte {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return text
}
