package yamledit

import (
	"math/rand/v2"
	"testing"

	"github.com/podmoor/podmoor/internal/yamltree"
)

const workload = `metadata:
  name: a
  note: "quoted # text"
  name: again
  labels: {on: a, off: b}
  <<: {note: merged}
spec:
  containers:
  - name: one
    args:
    - |+
      kept

    - 'two
      lines'
  - name: two
    yes: &unused no
    env: [{name: a}]
  script: >
    folded
  nodeSelector:
    os: linux
    zone: a
  last: value
ports:
- 1
- two
  lines
-
  "3"
- |
  4
- [5]
`

const flowWorkload = `{metadata: {name: a, note: "quoted # text"}, # a comment,
  spec: {containers: [{name: one, args: [two words, 'b', c: d, "e"]}, {name: two}], ? script: x,
    nodeSelector: {os: linux, zone: a}, "last":value,},
  ports: [1, 2,
    3]}
`

// The splicer seldom errs, so these edits are damaged on purpose: the shortcut must never pass what the whole would not.
func TestAbridgedVerificationAcceptsNoMoreThanTheWhole(t *testing.T) {
	damageEdits(t, workload)
	damageEdits(t, flowWorkload)
}

func damageEdits(t *testing.T, workload string) {
	tree, err := yamltree.Parse([]byte(workload))
	if err != nil {
		t.Fatal(err)
	}
	draft := NewDraft(tree.Root)
	draft.Set(yamltree.Keys("spec", "nodeSelector", "pool"), yamltree.String("b"))
	draft.Set(yamltree.Keys("spec", "priorityClassName"), yamltree.String("c"))
	s := newSplicer(tree)
	right, ok := s.locally(draft.Root())
	if !ok || !s.verifyAbridged(right, draft.Root()) {
		t.Fatal("the right edits fail")
	}
	random, refused := rand.New(rand.NewPCG(1, 1)), 0
	damage := []string{"", "\n", " ", "\"", "'", "#", "\n  x: |", "\n  x: \"", "\n  - ", "\n  ? ", "[", "\n  name: a", "\n...\n", "\n  script: x", ",", ": ", "? ", "}", "]", ", zone: a"}
	for range 12_000 {
		edits := append([]Edit{}, right...)
		start := random.IntN(len(workload))
		if moved := &edits[random.IntN(len(edits))]; random.IntN(2) == 0 {
			moved.Span = Span{start, start}
		} else {
			edits = append(edits, Edit{Span{start, min(start+random.IntN(3), len(workload))}, damage[random.IntN(len(damage))]})
		}
		sortEdits(edits)
		if whole := verify(tree.Text, edits, draft.Root()); !whole && s.verifyAbridged(edits, draft.Root()) {
			t.Fatalf("only the shortcut accepts this:\n%s", Apply(tree.Text, edits))
		} else if !whole {
			refused++
		}
	}
	if refused < 6_000 {
		t.Errorf("only %d edits were wrong", refused)
	}
}
