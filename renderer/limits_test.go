//go:build !race

// The race detector multiplies the memory and time that these inputs take.

package renderer_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/podmoor/podmoor/internal/judge"
)

// The end-to-end tests run the slow ones too, under a memory cap.
func TestLimits(t *testing.T) {
	r := newRenderer(t, referencePatch(t))
	for _, limit := range judge.Limits() {
		if limit.Cost != judge.Quick {
			continue
		}
		var output bytes.Buffer
		if _, err := r.Render(&output, limit.Past.Reader()); err == nil || !strings.Contains(err.Error(), limit.Message) || output.Len() > 0 {
			t.Errorf("%s: got %v, want the %s", limit.Name, err, limit.Message)
		}
		_, err := r.Render(&output, limit.Within.Reader())
		if pods := bytes.Count(output.Bytes(), []byte("high-priority")); err != nil || pods != limit.Pods || output.Len() < limit.Within.Size() {
			t.Errorf("%s, within the limit: got %d pods in %d bytes, and %v", limit.Name, pods, output.Len(), err)
		}
	}
}

func TestStreamLargerThanIsHeldInMemory(t *testing.T) {
	const (
		claim = "---\napiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {name: c}\nspec: {storageClassName: local}\n"
		class = "---\napiVersion: storage.k8s.io/v1\nkind: StorageClass\nmetadata: {name: local}\nprovisioner: kubernetes.io/no-provisioner\n"
	)
	var input, want bytes.Buffer
	for i := range 400 {
		pod := fmt.Sprintf("---\n# %s\nkind: Pod\nmetadata: {name: p%d}\nspec:\n", strings.Repeat("x", 100_000), i)
		input.WriteString(pod + "  hostname: a\n")
		want.WriteString(pod + "  priorityClassName: high\n  hostname: a\n")
	}
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	r := newRenderer(t, "{priorityClassName: high, storageClassName: fast}")

	var output bytes.Buffer
	findings, err := r.Render(&output, strings.NewReader(input.String()+claim+class))
	if err != nil || output.String() != want.String()+claim+class {
		t.Fatalf("got %d bytes that are not the ones wanted, and %v", output.Len(), err)
	}
	if len(findings) != 1 || findings[0].ID != "static-claim" || findings[0].Line != 400*6+2 {
		t.Errorf("got %+v, want the claim kept by the class after it", findings)
	}

	output.Reset()
	if _, err := r.Render(&output, strings.NewReader(input.String()+"---\nkind: Pod\nspec: [")); err == nil || output.Len() > 0 {
		t.Errorf("a fault at the end: got %d bytes, and %v", output.Len(), err)
	}
	if left, err := os.ReadDir(temporary); err != nil || len(left) > 0 {
		t.Errorf("left behind: %v (%v)", left, err)
	}

	t.Setenv("TMPDIR", filepath.Join(temporary, "missing"))
	if _, err := r.Render(&output, &input); err == nil || !strings.Contains(err.Error(), "TMPDIR") || output.Len() > 0 {
		t.Errorf("with no temporary directory: got %d bytes, and %v", output.Len(), err)
	}
	if _, err := r.Render(&output, strings.NewReader(claim)); err != nil {
		t.Errorf("a small input needs no temporary directory, but got %v", err)
	}
}
