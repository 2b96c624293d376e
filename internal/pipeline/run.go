package pipeline

import (
	"bytes"
	"iter"
	"maps"

	"github.com/podmoor/podmoor/internal/check"
	"github.com/podmoor/podmoor/internal/finding"
	"github.com/podmoor/podmoor/internal/force"
	"github.com/podmoor/podmoor/internal/inventory"
	"github.com/podmoor/podmoor/internal/manifest"
	"github.com/podmoor/podmoor/internal/patch"
	"github.com/podmoor/podmoor/internal/upgrade"
)

// run is the state of one pass over an input.
type run struct {
	*Pipeline
	checker *check.Checker
	guard   *upgrade.Guard
	// staticClasses is replaced, never changed: jobs in flight hold on to it.
	staticClasses map[string]bool
	streaming     bool
	failed        bool
}

func (p *Pipeline) newRun() *run {
	r := &run{Pipeline: p, staticClasses: p.Inventory.StaticClasses(), checker: &check.Checker{
		Patch: p.Patch, Matcher: patch.NewMatcher(p.Patch), Namespace: p.Namespace,
		Inventory: p.Inventory, Previous: &inventory.Inventory{},
		Installing: p.Purpose == Filter, Hooks: p.Purpose == Check, HasMinStorage: p.Patch.HasMinStorage(),
	}}
	if previous, ok := p.Installed.(*upgrade.Previous); ok {
		r.checker.Previous = &previous.Classes
	}
	if p.Installed != nil {
		r.guard = &upgrade.Guard{Installed: p.Installed, KeepExisting: p.KeepExisting, Inventory: p.Inventory, About: r.checker.About}
	}
	return r
}

// readAhead looks at nothing until it has all, so that too much is refused as fast as it can be read.
func (r *run) readAhead(input manifest.Blocks, into *Spool) error {
	for block, err := range input {
		if err != nil {
			return err
		}
		if err := into.add(Chunk{Block: block}); err != nil {
			return err
		}
	}
	if err := into.seal(); err != nil {
		return err
	}
	for chunk, err := range into.Chunks() {
		if err != nil {
			return err
		}
		r.learnStaticClasses(chunk.Block)
	}
	return nil
}

// learnStaticClasses looks ahead for StorageClasses, which decide what counts as a static claim.
func (r *run) learnStaticClasses(block manifest.Block) {
	// Only a class that is static can change anything, or one that supersedes a static one.
	mayMatter := func(text []byte) bool {
		for name := range r.staticClasses {
			if bytes.Contains(text, []byte(name)) {
				return true
			}
		}
		return bytes.Contains(text, []byte("/no-provisioner"))
	}
	if !bytes.Contains(block.Text, []byte("StorageClass")) || !mayMatter(block.Text) {
		return
	}
	isStorageClass := func(t manifest.Type) bool { return t.GroupKind() == inventory.StorageClassKind }
	for document := range block.Documents() {
		if !mayMatter(document.Text) {
			continue
		}
		// An error here is met again, and reported, when the document's turn comes.
		_ = document.Walk(isStorageClass, func(object manifest.Object) error {
			if isStatic := inventory.ReadStorageClass(object).Provisioner == inventory.NoProvisioner; isStatic != r.staticClasses[object.Name] {
				r.staticClasses = maps.Clone(r.staticClasses)
				r.staticClasses[object.Name] = isStatic
			}
			return nil
		})
	}
}

// finish processes the jobs, and then runs the checks that take the whole input.
func (r *run) finish(jobs iter.Seq2[job, error], emit func(Chunk) error) (*Result, error) {
	var findings []finding.Finding
	var records []*force.Record
	var input inventory.Inventory
	fileOrder := map[string]int{}
	for done, err := range inOrder(jobs, job.size, r.process) {
		if err != nil {
			return nil, err
		}
		if fileOrder[done.File] == 0 {
			fileOrder[done.File] = len(fileOrder) + 1
		}
		weighed := r.Patch.Policy.Weigh(done.findings)
		r.failed = r.failed || finding.Count(weighed, finding.Error) > 0
		findings, records = append(findings, weighed...), append(records, done.records...)
		input.Append(&done.inventory)
		if err := emit(done.Chunk); err != nil {
			return nil, err
		}
	}
	last, err := r.checker.Finish(records, &input)
	if err != nil {
		return nil, err
	}
	result := &Result{Findings: append(findings, r.Patch.Policy.Weigh(last)...), Output: &Spool{}}
	sortFindings(result.Findings, fileOrder)
	if r.Purpose == Explain {
		result.Records = records
		if len(r.Inventory.Nodes) > 0 {
			result.Scheduler = check.NewScheduler(r.Inventory.With(&input).Nodes)
		}
	}
	return result, nil
}
