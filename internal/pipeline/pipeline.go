// Package pipeline runs manifests through a patch: split, skip, parse, filter,
// splice, verify, and hand on in order. Every command is a view of its result.
package pipeline

import (
	"cmp"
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
	// Output holds every block of the input with its edits, and must be closed.
	// It is empty after Stream, and for Explain and Check.
	Output *Spool
	// Records holds every workload and claim, for Explain.
	Records []*force.Record
	// Scheduler is nil unless the inventory has nodes.
	Scheduler *check.Scheduler
}

// Failed reports whether a finding is an error.
func (r *Result) Failed() bool { return finding.Count(r.Findings, finding.Error) > 0 }

// Run reads the whole input first, so that a class anywhere in it bears on every claim.
func (p *Pipeline) Run(input manifest.Blocks) (*Result, error) {
	r, held := p.newRun(), &Spool{}
	defer held.Close()
	if err := r.readAhead(input, held); err != nil {
		return nil, err
	}
	jobs := func(yield func(job, error) bool) {
		for chunk, err := range held.Chunks() {
			if !yield(job{chunk.Block, r.staticClasses}, err) {
				return
			}
		}
	}
	output := &Spool{}
	result, err := r.finish(jobs, func(chunk Chunk) error {
		if p.Purpose == Explain || p.Purpose == Check {
			return nil
		}
		return output.add(chunk)
	})
	if err = cmp.Or(err, output.seal()); err != nil {
		output.Close()
		return nil, err
	}
	result.Output = output
	return result, nil
}

// Stream writes each block as soon as it is done, up to the first one with an error.
func (p *Pipeline) Stream(input manifest.Blocks, w io.Writer) (*Result, error) {
	r, buffered := p.newRun(), newBuffer(w)
	r.streaming = true
	jobs := func(yield func(job, error) bool) {
		for block, err := range input {
			r.learnStaticClasses(block)
			if !yield(job{block.Kept(), r.staticClasses}, err) {
				return
			}
		}
	}
	return r.finish(jobs, func(chunk Chunk) error {
		if r.failed {
			return nil
		}
		chunk.writeTo(buffered)
		return flush(buffered)
	})
}

// sortFindings puts findings in the order of the input, with those about the patch and the inventory last.
func sortFindings(findings []finding.Finding, fileOrder map[string]int) {
	rank := func(f finding.Finding) int { return cmp.Or(fileOrder[f.Object.File], len(fileOrder)+1) }
	slices.SortStableFunc(findings, func(a, b finding.Finding) int {
		return cmp.Or(rank(a)-rank(b), cmp.Compare(a.Object.File, b.Object.File), a.Object.Line-b.Object.Line)
	})
}
