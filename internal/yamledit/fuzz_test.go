package yamledit

import (
	"bytes"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/podmoor/podmoor/internal/judge"
	"github.com/podmoor/podmoor/internal/yamltree"
)

// paths returns the path of every value below a node.
func paths(n *node, at yamltree.Path) (all []yamltree.Path) {
	for key, value := range yamltree.Entries(n) {
		all = append(append(all, at.Key(key.Value)), paths(value, at.Key(key.Value))...)
	}
	for i, item := range yamltree.Items(n) {
		all = append(append(all, at.Item(i, "")), paths(item, at.Item(i, ""))...)
	}
	return all
}

// with is Draft.Set for what Kubernetes' reader returns; a nil value deletes.
func with(root any, path yamltree.Path, value any) any {
	if len(path) == 0 {
		return value
	}
	step := path[0]
	if step.IsItem {
		items, _ := root.([]any)
		items = append(items, make([]any, max(step.Index+1-len(items), 0))...)
		items[step.Index] = with(items[step.Index], path[1:], value)
		return items
	}
	object, ok := root.(judge.Object)
	if !ok {
		object = judge.Object{}
	}
	if object[step.Name] = with(object[step.Name], path[1:], value); object[step.Name] == nil {
		delete(object, step.Name)
	}
	return object
}

// FuzzSplice makes one edit anywhere in any document, and asks Kubernetes' reader whether that is all that happened.
func FuzzSplice(f *testing.F) {
	files, _ := filepath.Glob(judge.Root("fixtures/cases/*.yaml"))
	for i, file := range files {
		f.Add([]byte(judge.Split(judge.File(f, file))[0]), uint16(i), uint8(i))
	}
	for i := range 40 {
		f.Add([]byte("a: &s\n  ? b\n  : !!map {c}\n  d: [e: f, &g , 'h']\n  i: |+\n\n  <<: {j: 1}\nk: *s\n"), uint16(i/4), uint8(i))
	}
	f.Add([]byte("A:\n  ? A\nB: !\nC: &c ! 12"), uint16(0), uint8(3))
	f.Add([]byte("A: &s\n B: !tag\nC: *s"), uint16(0), uint8(0))
	f.Add([]byte("A: &s\n  ? A\n  ! B: 0\n  C: {D: ! , E: ! }\n  F: ! # G\nA: *s"), uint16(0), uint8(3))
	f.Fuzz(func(t *testing.T, text []byte, where uint16, how uint8) {
		var want, got any
		tree, err := yamltree.Parse(text)
		// The pipeline passes no separator and no byte order mark, and never an empty root.
		if err != nil || !yamltree.IsMapping(tree.Root) || len(tree.Root.Content) == 0 || hasOddKey(tree.Written) || len(judge.Split(text)) > 1 ||
			bytes.Contains(text, []byte("\ufeff")) || bytes.IndexByte(text, 0xff) >= 0 || yaml.Unmarshal(text, &want) != nil {
			t.Skip()
		}
		all := paths(tree.Root, nil)
		path := all[int(where)%len(all)]
		draft, value, meaning := NewDraft(tree.Root), yamltree.String("on"), any("on")
		if how&1 != 0 {
			value, meaning = yamltree.Sequence(yamltree.Mapping(value, value)), []any{judge.Object{"on": "on"}}
		}
		switch at := path.In(tree.Root); {
		case how&2 != 0 && yamltree.IsSequence(at):
			path = path.Item(len(at.Content), "")
		case how&2 != 0 && yamltree.IsMapping(at):
			path = path.Key("added")
		case how&2 != 0 && len(path) > 1 && !path[len(path)-1].IsItem:
			value, meaning = nil, nil
		}
		if value == nil {
			draft.Delete(path)
		} else {
			draft.Set(path, value)
		}
		edits, err := Splice(tree, draft.Root())
		// Refusing is safe, and is right for a tag that has to be escaped.
		if err != nil && bytes.Contains(text, []byte("!")) && bytes.Contains(text, []byte("%")) {
			t.Skip()
		} else if err != nil {
			t.Fatal(err)
		}
		output := Apply(text, edits)
		if err := yaml.Unmarshal(output, &got); err != nil || !reflect.DeepEqual(with(want, path, meaning), got) {
			t.Fatalf("after an edit at %s:\n%q\nreads as %v (%v), want %v", path, output, got, err, want)
		}
	})
}

// hasOddKey is true for a key that is no string. It may be one with another in
// JSON, as 1 and "1" are, and Kubernetes then picks either at random.
func hasOddKey(written *node) bool {
	for key := range yamltree.Entries(written) {
		if !yamltree.IsScalar(key) || yamltree.TypeOf(key) != yamltree.TypeString {
			return true
		}
	}
	return slices.ContainsFunc(written.Content, hasOddKey)
}
