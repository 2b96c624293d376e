//go:build !race

// The race detector multiplies the memory and time that these inputs take.

package renderer_test

import (
	"io"
	"strings"
	"testing"

	"github.com/podmoor/podmoor/internal/judge"
)

// With the first filler a List is worth parsing item by item, and with the second it has to be.
var fillers = []string{strings.Repeat("x", 300<<10), strings.Repeat("x", 3<<20)}

func TestLongListInEveryStyle(t *testing.T) {
	const jsonItem = `{"spec": {"hostname": "FILLER"}}`
	for _, list := range []string{
		"apiVersion: v1\nitems:\n" + strings.Repeat("- spec:\n    hostname: FILLER\n# between\n", 3) + "kind: PodList\n",
		"apiVersion: v1\r\nkind: List\r\nitems: # all\r\n" + strings.Repeat("  -\r\n    kind: Pod\r\n    spec: {hostname: FILLER}\r\n", 3),
		`{"apiVersion": "v1", "metadata": {"items": []}, "items": [` + jsonItem + ",\n" + jsonItem + "," + jsonItem + `], "kind": "PodList"}`,
		"apiVersion: v1\nkind: PodList\nitems: [\n" + strings.Repeat("{spec: {hostname: FILLER}}, # a comment\n", 3) + "]\n",
		"  apiVersion: v1\n  kind: PodList\n  'items':\n" + strings.Repeat("  - a: &a {b: c}\n    spec: {hostname: FILLER, nodeSelector: *a}\n", 3) + "...\n",
		"apiVersion: v1\nkind: PodList\nnote: \"\nitems:\n- spec: {}\n\"\nitems:\n" + strings.Repeat("- spec:\n    hostname: 'FILLER\n- text'\n", 3),
	} {
		for _, filler := range fillers {
			input := []byte(strings.ReplaceAll(list, "FILLER", filler))
			output, _ := render(t, newRenderer(t, referencePatch(t)), input)
			if assertReference(t, input, output, false); len(judge.Objects(judge.Read(t, output))) != 3 {
				t.Errorf("want 3 items from %q", list)
			}
		}
	}
}

func TestListThatMustBeParsedWhole(t *testing.T) {
	const head = "apiVersion: v1\nkind: PodList\nitems:\n"
	items := strings.Repeat("- spec: {hostname: FILLER}\n", 3)
	r := newRenderer(t, referencePatch(t))
	for list, remark := range map[string]string{
		head + "- spec: &a {}\n" + items + "- spec: *a\n": "no alias leads into or out of one",
		head + items + "items: [spec: {}]\n":              "",
		head + items + "<<: {items: [spec: {}]}\n":        "",
		"kind: Pod\nspec: {}\nitems:\n" + items:           "",
	} {
		input := []byte(strings.ReplaceAll(list, "FILLER", fillers[0]))
		output, _ := render(t, r, input)
		// The judge takes anything with items for a List.
		if strings.HasPrefix(list, head) {
			assertReference(t, input, output, false)
		} else if pods := strings.Count(string(output), "high-priority"); pods != 1 {
			t.Errorf("%q: patched %d pods, want 1", list, pods)
		}
		_, err := r.Render(io.Discard, strings.NewReader(strings.ReplaceAll(list, "FILLER", fillers[1])))
		if err == nil || !strings.Contains(err.Error(), "limit of 8 MiB") || !strings.Contains(err.Error(), remark) {
			t.Errorf("%q: got %v, want the limit", list, err)
		}
	}
}

func TestFaultInALongListReadsAsInAShortOne(t *testing.T) {
	items := strings.Repeat("- spec:\n    hostname: FILLER\n", 3)
	jsonItems := strings.Repeat(`{"spec": {"hostname": "FILLER"}},`+"\n", 3)
	r := newRenderer(t, referencePatch(t))
	for _, list := range []string{
		"kind: PodList\nitems:\n" + items + "- spec:\n\thostname: a\n" + items,
		"kind: PodList\nitems:\n" + items + "- spec:\n    a: b: c\n" + items,
		"kind: PodList\nitems:\n" + items + "- spec: {nodeSelector: a}\n" + items,
		"kind: PodList\nitems:\n" + items + "- spec: *a\n" + items,
		"kind: PodList\nitems:\n" + items + "metadata: 'a' b\n",
		"kind: PodList\nitems:\n" + items + "- spec: 'cut off",
		`{"kind": "PodList", "items": [` + "\n" + jsonItems + `{"spec": {"a" "b"}},` + "\n" + jsonItems + "{}]}",
	} {
		_, want := r.Render(io.Discard, strings.NewReader(list))
		for _, filler := range fillers {
			if _, got := r.Render(io.Discard, strings.NewReader(strings.ReplaceAll(list, "FILLER", filler))); got == nil || want == nil || got.Error() != want.Error() {
				t.Errorf("%q: got %v, want %v", list, got, want)
			}
		}
	}
}
