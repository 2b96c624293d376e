// Package pipeline runs manifests through a patch: split, skip, parse, filter,
// splice, verify, and hand on in order. Every command is a view of its result.
package pipeline

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/podmoor/podmoor/internal/catalog"
	"github.com/podmoor/podmoor/internal/check"
	"github.com/podmoor/podmoor/internal/finding"
	"github.com/podmoor/podmoor/internal/force"
	"github.com/podmoor/podmoor/internal/inventory"
	"github.com/podmoor/podmoor/internal/manifest"
	"github.com/podmoor/podmoor/internal/patch"
	"github.com/podmoor/podmoor/internal/upgrade"
)

// maxHeldBytes is the limit on what is held back until a run has succeeded.
const maxHeldBytes = 1 << 30

var errTooMuchHeld = errors.New("the output exceeds the limit of 1 GiB that is held until success; pass --stream to write it as it goes")

// Purpose is what a run is for.
type Purpose int

// The purposes.
const (
	Filter Purpose = iota
	Explain
	Diff
	Check
)

// Config is everything about a run but its input.
type Config struct {
	Patch     *patch.Patch
	Purpose   Purpose
	Namespace string
	// Inventory may be nil.
	Inventory *inventory.Inventory
	// Installed is nil if there is nothing to compare with.
	Installed    upgrade.Installed
	KeepExisting bool
}

// Pipeline runs one configuration any number of times, also at once.
type Pipeline struct {
	Config
	catalog *catalog.Catalog
}

// New prepares a pipeline.
func New(config Config) *Pipeline {
	config.Inventory = cmp.Or(config.Inventory, &inventory.Inventory{})
	return &Pipeline{config, catalog.New(config.Patch.Kinds)}
}

// Result is what a run came to.
type Result struct {
	Findings []finding.Finding
	// Output holds every block of the input with its edits. It is nil after Stream.
	Output Output
	// Records holds every workload and claim, for Explain.
	Records []*force.Record
	// Scheduler is nil unless the inventory has nodes.
	Scheduler *check.Scheduler
}

// Failed reports whether a finding is an error.
func (r *Result) Failed() bool { return finding.Count(r.Findings, finding.Error) > 0 }

// Run reads the whole input first, so that a class anywhere in it bears on every claim.
func (p *Pipeline) Run(input manifest.Blocks) (*Result, error) {
	r := p.newRun()
	var blocks []manifest.Block
	held := 0
	for block, err := range input {
		if err != nil {
			return nil, err
		}
		if held += len(block.Text); held > maxHeldBytes {
			return nil, errTooMuchHeld
		}
		r.learnStaticClasses(block)
		blocks = append(blocks, block)
	}
	jobs := func(yield func(job, error) bool) {
		for _, block := range blocks {
			if !yield(job{block, r.staticClasses}, nil) {
				return
			}
		}
	}
	var output Output
	result, err := r.finish(jobs, func(chunk Chunk) error {
		if held += chunk.growth(); held > maxHeldBytes {
			return errTooMuchHeld
		}
		output = append(output, chunk)
		return nil
	})
	if err == nil {
		result.Output = output
	}
	return result, err
}

// Stream writes each block as soon as it is done, up to the first one with an error.
func (p *Pipeline) Stream(input manifest.Blocks, w io.Writer) (*Result, error) {
	r, buffered := p.newRun(), newBuffer(w)
	jobs := func(yield func(job, error) bool) {
		for block, err := range input {
			r.learnStaticClasses(block)
			if !yield(job{block, r.staticClasses}, err) {
				return
			}
		}
	}
	return r.finish(jobs, func(chunk Chunk) error {
		if r.failed {
			return nil
		}
		return Output{chunk}.flushTo(buffered)
	})
}

// sortFindings puts findings in the order of the input, with those about the patch and the inventory last.
func sortFindings(findings []finding.Finding, fileOrder map[string]int) {
	rank := func(f finding.Finding) int { return cmp.Or(fileOrder[f.Object.File], len(fileOrder)+1) }
	slices.SortStableFunc(findings, func(a, b finding.Finding) int {
		return cmp.Or(rank(a)-rank(b), cmp.Compare(a.Object.File, b.Object.File), a.Object.Line-b.Object.Line)
	})
}
