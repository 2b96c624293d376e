package patch

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/podmoor/podmoor/internal/catalog"
	"github.com/podmoor/podmoor/internal/finding"
	"github.com/podmoor/podmoor/internal/form"
	"github.com/podmoor/podmoor/internal/yamltree"
)

const maxFileBytes = 8 << 20

// The optional header.
const (
	apiVersion = "podmoor/v1"
	kind       = "Patch"
)

// Source is one layer of a patch.
type Source struct {
	// Name is what messages call it, and Dir what its inventory paths are relative to.
	Name, Dir string
	// Text is YAML or JSON. It is not read if Root is set.
	Text []byte
	Root *yamltree.Node
}

// ReadFiles reads patch files.
func ReadFiles(paths []string) ([]Source, error) {
	sources, errs := make([]Source, len(paths)), make([]error, len(paths))
	for i, path := range paths {
		text, err := readFile(path)
		if err != nil {
			errs[i] = fmt.Errorf("cannot read the patch file: %w", err)
		}
		sources[i] = Source{Name: path, Dir: filepath.Dir(path), Text: text}
	}
	return sources, errors.Join(errs...)
}

func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	if len(text) > maxFileBytes {
		return nil, fmt.Errorf("%s exceeds the limit of 8 MiB; if it holds manifests, pass those on stdin", path)
	}
	return text, err
}

// Load layers the sources in order. The error joins every mistake in them.
func Load(sources ...Source) (*Patch, error) {
	p := &Patch{Kinds: map[string]*catalog.Kind{}, Policy: finding.Policy{Levels: map[finding.ID]finding.Severity{}}}
	var errs []error
	for _, source := range sources {
		r := reader{Reader: &form.Reader{File: source.Name}, patch: p, dir: source.Dir}
		documents := []*yamltree.Node{source.Root}
		if source.Root == nil {
			documents = r.Documents(source.Text)
		}
		if len(documents) == 0 && r.Err() == nil {
			r.Mistake(&yamltree.Node{Line: 1}, "the patch is empty; write {} for a patch that changes nothing")
		}
		for _, document := range documents {
			r.readDocument(document)
		}
		errs = append(errs, r.Err())
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return p, nil
}

type reader struct {
	*form.Reader
	patch *Patch
	dir   string
}

func documentKeys() []string {
	return slices.Concat(ruleKeys(), []string{"rules", "kinds", "inventory", "checks", "strict", "apiVersion", "kind", "metadata"})
}

func (r reader) readDocument(document *yamltree.Node) {
	top := r.newRule(document)
	var rules []*yamltree.Node
	for key, value := range r.Fields(document, "the patch", documentKeys()) {
		switch {
		case slices.Contains(ruleKeys(), key):
			r.readRuleKey(top, key, value)
		case yamltree.IsNull(value):
		case key == "rules":
			rules = r.Items(value, key)
		default:
			r.readSetting(key, value)
		}
	}
	r.checkRule(top, document)
	for _, node := range rules {
		rule := r.newRule(node)
		for key, value := range r.Fields(node, "a rule", ruleKeys()) {
			r.readRuleKey(rule, key, value)
		}
		r.checkRule(rule, node)
	}
}

func (r reader) readSetting(key string, value *yamltree.Node) {
	switch key {
	case "apiVersion":
		form.Choice(r.Reader, value, "a patch's apiVersion", []string{apiVersion})
	case "kind":
		if value.Value != kind {
			r.Mistake(value, "a patch's kind is %s; to select objects by kind, write match: {kind: ...}", kind)
		}
	case "metadata":
		r.IsMapping(value, key)
	case "strict":
		r.patch.Policy.Strict = r.Bool(value, key)
	case "kinds":
		maps.Copy(r.patch.Kinds, catalog.ReadKinds(r.Reader, value))
	case "inventory":
		for _, path := range r.Texts(value, key) {
			if path == "" {
				r.Mistake(value, "an inventory path is empty; name a file or directory")
			} else if !filepath.IsAbs(path) {
				path = filepath.Join(r.dir, path)
			}
			r.patch.Inventory = append(r.patch.Inventory, path)
		}
	case "checks":
		r.IsMapping(value, key)
		for id, level := range yamltree.Entries(value) {
			check := form.Choice(r.Reader, id, "a finding ID", finding.IDs())
			if !yamltree.IsNull(level) {
				r.patch.Policy.Levels[check] = form.Choice(r.Reader, level, "a level", []finding.Severity{finding.Ignore, finding.Warning, finding.Error})
			}
		}
	}
}
