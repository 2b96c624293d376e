package force

import (
	"slices"

	"github.com/podmoor/podmoor/internal/catalog"
	"github.com/podmoor/podmoor/internal/manifest"
	"github.com/podmoor/podmoor/internal/patch"
	"github.com/podmoor/podmoor/internal/yamledit"
	"github.com/podmoor/podmoor/internal/yamltree"
)

// Forcer applies one patch. It is safe for concurrent use.
type Forcer struct {
	Catalog *catalog.Catalog
	Matcher *patch.Matcher
	// Namespace is the release's, or "".
	Namespace string
	// StaticClasses holds true for each storage class that has no provisioner.
	StaticClasses map[string]bool
}

// Result is a patched object.
type Result struct {
	*Record
	// Node is the object's own node if nothing changed.
	Node *node
	// Sites holds the site of each target.
	Sites []catalog.Site
}

// Pin holds a field at the value that the installed object has, whatever the rules say.
type Pin struct {
	Target int
	Field  catalog.Field
	Value  *node
	// With holds the values that go with it, by their path from the object's root. A nil one is removed.
	With []catalog.Seed
}

// Apply patches an object. An object without pods or claims gives a result without targets.
func (f *Forcer) Apply(object manifest.Object, pins ...Pin) (Result, error) {
	survey, err := f.Catalog.Survey(object.Type, object.Node)
	if err != nil {
		return Result{}, err
	}
	record := &Record{Ref: object.Ref, Guessed: survey.Guessed, App: yamltree.GetText(object.Node, "spec", "app")}
	for _, stray := range survey.Strays {
		record.Strays = append(record.Strays, Stray{object.LineOf(stray.Node), stray.Path.String(), stray.Right.String()})
	}
	e := editor{root: object.Node, draft: yamledit.NewDraft(object.Node), pins: pins}
	subject := patch.NewSubject(object, f.Namespace)
	for i, site := range survey.Sites {
		target, matches, err := f.describe(object, site, subject)
		if err != nil {
			return Result{}, err
		}
		record.Targets = append(record.Targets, target)
		e.add(i, target, site, matches)
	}
	if err := e.edit(); err != nil {
		return Result{}, err
	}
	record.Changed = e.draft.Root() != object.Node
	return Result{record, e.draft.Root(), survey.Sites}, nil
}

// describe reads a site as the chart wrote it, and finds the rules that apply there.
func (f *Forcer) describe(object manifest.Object, site catalog.Site, subject patch.Subject) (*Target, []patch.Match, error) {
	target := &Target{Place: site.Place, Base: site.Base, Line: object.LineOf(site.Nearest)}
	if !object.IsBuiltIn() {
		for _, step := range site.Base {
			if step.Name != "" {
				target.Parts = append(target.Parts, step.Name)
			}
		}
	}
	subject.Parts = target.Parts
	if metadata, ok := site.Metadata(); ok {
		subject.Labels[1] = yamltree.Get(metadata.In(object.Node), "labels")
	}
	if site.Role == catalog.Claim {
		claim, class := readClaim(site, object.Node), yamltree.Text(ClassInEffect(site, object.Node))
		claim.Static = claim.Tied || f.StaticClasses[class]
		target.Claim = claim
		subject.Claim = &patch.ClaimSubject{Name: claim.Name, StorageClass: class, AccessModes: claim.AccessModes, Static: claim.Static}
	} else {
		target.Pod = readPod(site, object.Node)
	}
	matches, err := f.Matcher.Matches(&subject)
	for _, match := range matches {
		for _, id := range match.Allow {
			if !slices.Contains(target.Allowed, id) {
				target.Allowed = append(target.Allowed, id)
			}
		}
		if match.MinStorage != nil {
			target.MinStorage = match.Rule
		}
	}
	return target, matches, err
}
