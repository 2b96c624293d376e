// Package renderer is podmoor as a library: a Helm post-renderer that forces
// nodeSelector, tolerations, priorityClassName and storageClassName from a
// patch onto every workload and claim, and changes nothing else.
package renderer

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"helm.sh/helm/v3/pkg/postrender"

	"github.com/podmoor/podmoor/internal/inventory"
	"github.com/podmoor/podmoor/internal/manifest"
	"github.com/podmoor/podmoor/internal/patch"
	"github.com/podmoor/podmoor/internal/pipeline"
	"github.com/podmoor/podmoor/internal/upgrade"
)

// Options configures a Renderer. It needs PatchFiles or Patch.
type Options struct {
	// PatchFiles are layered in order, and Patch, which is YAML or JSON, after them.
	PatchFiles []string
	Patch      string
	// Namespace is the release's, which Helm does not pass on.
	Namespace string
	// Inventory holds files or directories with classes, nodes, CRDs and KubeDirectorApps.
	Inventory []string
	// Previous is the manifest of the installed release, such as release.Release.Manifest.
	// With it, an update that the API server would refuse is a finding.
	Previous string
	// KeepExisting lets the objects in Previous keep the values that cannot change.
	KeepExisting bool
	// Strict makes warnings errors.
	Strict bool
	// OnFinding, if set, gets each finding of Run, whose signature has no place for warnings.
	OnFinding func(Finding)
}

// Renderer applies one patch. It is safe for concurrent use if Options.OnFinding is.
type Renderer struct {
	pipeline  *pipeline.Pipeline
	onFinding func(Finding)
}

var _ postrender.PostRenderer = (*Renderer)(nil)

// New loads the patch and the inventory. Its error lists every mistake in the patch.
func New(options Options) (*Renderer, error) {
	sources, err := patch.ReadFiles(options.PatchFiles)
	if err != nil {
		return nil, err
	}
	if options.Patch != "" {
		sources = append(sources, patch.Source{Name: "patch", Text: []byte(options.Patch)})
	} else if len(sources) == 0 {
		return nil, errors.New("no patch: set Options.PatchFiles or Options.Patch")
	}
	config := pipeline.Config{Namespace: options.Namespace, KeepExisting: options.KeepExisting}
	if config.Patch, err = patch.Load(sources...); err != nil {
		return nil, err
	}
	config.Patch.Policy.Strict = config.Patch.Policy.Strict || options.Strict
	if config.Inventory, err = inventory.Load(slices.Concat(config.Patch.Inventory, options.Inventory)); err != nil {
		return nil, err
	}
	if options.Previous != "" {
		if config.Installed, err = upgrade.ReadPrevious(manifest.Scan("previous", bytes.NewBufferString(options.Previous))); err != nil {
			return nil, err
		}
	}
	return &Renderer{pipeline.New(config), options.OnFinding}, nil
}

// Run implements the PostRenderer of Helm 3 and Helm 4. It leaves its argument unread.
func (r *Renderer) Run(renderedManifests *bytes.Buffer) (*bytes.Buffer, error) {
	var patched bytes.Buffer
	findings, err := r.Render(&patched, bytes.NewReader(renderedManifests.Bytes()))
	if r.onFinding != nil {
		for _, f := range findings {
			r.onFinding(f)
		}
	}
	if err != nil {
		return nil, err
	}
	return &patched, nil
}

// Render patches the manifests from in. It writes to out only once all has
// succeeded, and until then keeps what exceeds 32 MiB in a temporary file.
// If a finding is an error, the error is a *FindingsError.
func (r *Renderer) Render(out io.Writer, in io.Reader) ([]Finding, error) {
	result, err := r.pipeline.Run(manifest.Scan(manifest.Stdin, in))
	if err != nil {
		return nil, err
	}
	defer result.Output.Close()
	findings := newFindings(result.Findings)
	if result.Failed() {
		return findings, &FindingsError{findings}
	}
	return findings, result.Output.Write(out)
}
