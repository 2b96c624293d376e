package renderer_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"helm.sh/helm/v3/pkg/action"
	"helm.sh/helm/v3/pkg/chart/loader"
	"helm.sh/helm/v3/pkg/chartutil"
	kubefake "helm.sh/helm/v3/pkg/kube/fake"
	"helm.sh/helm/v3/pkg/storage"
	"helm.sh/helm/v3/pkg/storage/driver"

	"github.com/podmoor/podmoor/internal/judge"
	"github.com/podmoor/podmoor/renderer"
)

func TestInstallAndUpgradeThroughHelmSDK(t *testing.T) {
	config := &action.Configuration{
		Releases: storage.Init(driver.NewMemory()), KubeClient: &kubefake.PrintingKubeClient{Out: io.Discard},
		Capabilities: chartutil.DefaultCapabilities, Log: t.Logf,
	}
	chart, err := loader.Load(judge.Root("fixtures/charts/shop"))
	if err != nil {
		t.Fatal(err)
	}
	install := action.NewInstall(config)
	install.ReleaseName, install.PostRenderer = "shop", newRenderer(t, referencePatch(t))
	installed, err := install.Run(chart, nil)
	if err != nil {
		t.Fatal(err)
	}
	assertReference(t, judge.File(t, judge.Root("fixtures/example/shop.yaml")), []byte(installed.Manifest), false)

	var seen []renderer.Finding
	options := renderer.Options{Patch: "storageClassName: other", Previous: installed.Manifest, OnFinding: func(f renderer.Finding) { seen = append(seen, f) }}
	upgrade := action.NewUpgrade(config)
	if upgrade.PostRenderer, err = renderer.New(options); err != nil {
		t.Fatal(err)
	}
	_, err = upgrade.Run("shop", chart, nil)
	if refusal, ok := errors.AsType[*renderer.FindingsError](err); !ok || len(refusal.Findings) != 2 || len(seen) != 2 || seen[0].ID != "immutable-field" {
		t.Fatalf("got %v and %v", err, seen)
	}
	options.KeepExisting = true
	if upgrade.PostRenderer, err = renderer.New(options); err != nil {
		t.Fatal(err)
	}
	if upgraded, err := upgrade.Run("shop", chart, nil); err != nil || strings.Count(upgraded.Manifest, "storageClassName: fast-ssd") != 2 {
		t.Fatalf("got %v and %v", err, upgraded)
	}
}

func TestRunsShareNoState(t *testing.T) {
	r := newRenderer(t, "rules: [{match: {name: pg}, priorityClassName: a}]")
	var group sync.WaitGroup
	for i := range 16 {
		group.Go(func() {
			input, want := []string{selectable, manifests}[i%2], i%2
			if findings, err := r.Render(io.Discard, strings.NewReader(input)); err != nil || len(findings) != want {
				t.Errorf("got %v and %v, want %d unmatched rules", err, findings, want)
			}
		})
	}
	group.Wait()
}

func TestOrderIsKeptAcrossCores(t *testing.T) {
	var input bytes.Buffer
	for i := range 2000 {
		fmt.Fprintf(&input, "---\napiVersion: v1\nkind: Pod\nmetadata: {name: p%d}\nspec: {hostname: %s}\n", i, strings.Repeat("x", i%300+1))
	}
	output, _ := render(t, newRenderer(t, referencePatch(t)), input.Bytes())
	assertReference(t, input.Bytes(), output, false)
}

func TestUTF16ComesOutAsUTF8(t *testing.T) {
	r := newRenderer(t, referencePatch(t))
	want, _ := render(t, r, []byte(selectable))
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		input, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().Bytes([]byte(selectable))
		if got, _ := render(t, r, input); !bytes.Equal(got, want) {
			t.Errorf("got %q", got)
		}
	}
}
