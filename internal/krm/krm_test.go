package krm

import (
	"bytes"
	"reflect"
	"strings"
	"testing"

	"github.com/podmoor/podmoor/internal/finding"
	"github.com/podmoor/podmoor/internal/judge"
	"github.com/podmoor/podmoor/internal/manifest"
	"github.com/podmoor/podmoor/internal/yamltree"
)

const head = "apiVersion: config.kubernetes.io/v1\nkind: ResourceList\n"

func TestLongCallIsReadAndAnsweredWithoutItsItems(t *testing.T) {
	filler := strings.Repeat("x", 300<<10)
	items := "items:\n" + strings.Repeat("- a: |\n    "+filler+"\n", 3)
	for _, text := range []string{
		head + items + "functionConfig: {name: config}\n",
		head + "functionConfig: {name: config}\n" + items,
		head + "results:\n- message: earlier\nfunctionConfig: {name: config}\n" + items,
		`{"apiVersion": "config.kubernetes.io/v1", "kind": "ResourceList", "items": [` + strings.Repeat(`{"a": "`+filler+`"}, `, 3) + `{}], "functionConfig": {"name": "config"}}`,
	} {
		call, input, err := Detect(manifest.Scan("f", strings.NewReader(text)))
		if err != nil || len(call.Patch()) != 1 || yamltree.GetText(call.Patch()[0].Root, "name") != "config" {
			t.Fatalf("got %v and %v", call, err)
		}
		var passedOn bytes.Buffer
		for block := range input {
			passedOn.Write(block.Text)
		}
		answer, err := WithResults(passedOn.Bytes(), []finding.Finding{{ID: "guessed", Message: "m", Remedy: "r"}})
		if err != nil {
			t.Fatal(err)
		}
		want := judge.Read(t, []byte(text))[0].(judge.Object)
		want["results"] = append(judge.Items(want, "results"), judge.Object{"message": "m; r [guessed]", "tags": judge.Object{"id": "guessed"}})
		if !reflect.DeepEqual(judge.Read(t, answer)[0], want) {
			t.Errorf("got %s", bytes.ReplaceAll(answer, []byte(filler), nil))
		}
	}
}

func TestAnswerMayOutgrowTheLimitOnInput(t *testing.T) {
	output := head + "a: &a b\nitems:\n- c: *a\n  d: " + strings.Repeat("x", 8<<20) + "\n"
	answer, err := WithResults([]byte(output), []finding.Finding{{ID: "guessed"}})
	if rest, ok := strings.CutPrefix(string(answer), output); err != nil || !ok || !strings.HasPrefix(rest, "results:\n") {
		t.Errorf("got %d bytes, and %v", len(answer), err)
	}
}

// The patch is inside the call, so passing over the fault would end in "no patch".
func TestCallPastALimitNamesIt(t *testing.T) {
	text := head + "items: " + strings.Repeat("[", 1000) + strings.Repeat("]", 1000)
	if _, _, err := Detect(manifest.Scan("f", strings.NewReader(text))); err == nil || !strings.Contains(err.Error(), "f:3: nesting exceeds") {
		t.Errorf("got %v", err)
	}
}
