//go:build !race

// The race detector multiplies the memory and time that these inputs take.

package renderer_test

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/podmoor/podmoor/internal/judge"
)

const (
	mebibyte = 1 << 20
	podHead  = "apiVersion: v1\nkind: Pod\nspec: {}\n"
)

// endless repeats a text forever.
type endless string

func (e endless) Read(p []byte) (int, error) { return copy(p, e), nil }

func aliases(anchored string, count int) string {
	return podHead + "a: &a " + anchored + "\nb: [" + strings.Repeat("*a,", count) + "]\n"
}

func nested(depth int) string {
	return podHead + "a: " + strings.Repeat("[", depth-1) + strings.Repeat("]", depth-1) + "\n"
}

func padded(head string, size int) string {
	return head + "a: " + strings.Repeat("x", size-len(head)-4) + "\n"
}

func TestLimits(t *testing.T) {
	bomb := []byte(podHead + "a0: &a0 [x, x]\n")
	for i := range 60 {
		bomb = fmt.Appendf(bomb, "a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	const configMap = "apiVersion: v1\nkind: ConfigMap\n"
	scalar := strings.Repeat("x", 128<<10)
	r := newRenderer(t, referencePatch(t))
	for _, limit := range []struct{ name, within, past string }{
		{"limit of 64 MiB", padded(configMap, 64*mebibyte), padded(configMap, 64*mebibyte+1)},
		{"limit of 8 MiB", padded(podHead, 8*mebibyte), padded(podHead, 8*mebibyte+1)},
		{"limit of 1,000 levels", nested(1000), nested(1001)},
		{"limit of 1,000 levels", nested(2), nested(100_000)},
		{"limit of 100,000 nodes", aliases("x", 100_000), aliases("x", 100_001)},
		{"limit of 100,000 nodes", aliases("[]", 1), string(bomb)},
		{"alias expansion exceeds the limit of 8 MiB", aliases(scalar, 64), aliases(scalar, 20_000)},
	} {
		var output bytes.Buffer
		if _, err := r.Render(&output, strings.NewReader(limit.past)); err == nil || !strings.Contains(err.Error(), limit.name) || output.Len() > 0 {
			t.Errorf("past the %s: got %v", limit.name, err)
		}
		_, err := r.Render(&output, strings.NewReader(limit.within))
		if isPod := strings.HasPrefix(limit.within, podHead); err != nil || bytes.Contains(output.Bytes(), []byte("high-priority")) != isPod || output.Len() < len(limit.within) {
			t.Errorf("within the %s: got %v", limit.name, err)
		}
	}
	for text, limit := range map[string]string{scalar: "limit of 64 MiB", "\n---\n# " + scalar: "limit of 1 GiB"} {
		if _, err := r.Render(io.Discard, endless(text)); err == nil || !strings.Contains(err.Error(), limit) {
			t.Errorf("an endless stream: got %v, want the %s", err, limit)
		}
	}
}

func TestListLargerThanAnObjectMayBe(t *testing.T) {
	filler := strings.Repeat("x", 3*mebibyte)
	item := `{"spec": {"hostname": "` + filler + `"}}`
	for _, list := range []string{
		"apiVersion: v1\nitems:\n" + strings.Repeat("- spec:\n    hostname: "+filler+"\n# between\n", 3) + "kind: PodList\n",
		"apiVersion: v1\r\nkind: List\r\nitems: # all\r\n" + strings.Repeat("  -\r\n    kind: Pod\r\n    spec: {hostname: "+filler+"}\r\n", 3),
		`{"apiVersion": "v1", "metadata": {"items": []}, "items": [` + item + ",\n" + item + "," + item + `], "kind": "PodList"}`,
	} {
		output, _ := render(t, newRenderer(t, referencePatch(t)), []byte(list))
		if assertReference(t, []byte(list), output, false); len(judge.Objects(judge.Read(t, output))) != 3 {
			t.Error("want 3 items")
		}
	}
}
