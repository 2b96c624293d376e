// Package form reads the files that people write for podmoor, and collects every mistake in them.
package form

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/podmoor/podmoor/internal/manifest"
	"github.com/podmoor/podmoor/internal/prose"
	"github.com/podmoor/podmoor/internal/yamltree"
)

type node = yamltree.Node

// Reader reads one file.
type Reader struct {
	File     string
	mistakes []yamltree.Error
}

// Documents parses the file, and returns the documents that hold something.
func (r *Reader) Documents(text []byte) []*node {
	roots, duplicates, err := yamltree.ParseConfig(text)
	if fault, ok := errors.AsType[*yamltree.Error](err); ok {
		r.mistakes = append(r.mistakes, *fault)
	}
	for _, key := range duplicates {
		r.Mistake(key, "the key %q is given twice; keep one", key.Value)
	}
	return slices.DeleteFunc(roots, yamltree.IsNull)
}

// Mistake notes what is wrong at a node, and how to mend it.
func (r *Reader) Mistake(at *node, format string, args ...any) {
	mistake := yamltree.Error{Line: at.Line, Message: fmt.Sprintf(format, args...)}
	// Aliases lead to one node many times.
	if !slices.Contains(r.mistakes, mistake) {
		r.mistakes = append(r.mistakes, mistake)
	}
}

// Position returns where a node stands.
func (r *Reader) Position(at *node) manifest.Position {
	return manifest.Position{File: r.File, Line: at.Line}
}

// Err returns the mistakes, one error for each, or nil.
func (r *Reader) Err() error {
	slices.SortStableFunc(r.mistakes, func(a, b yamltree.Error) int { return cmp.Compare(a.Line, b.Line) })
	errs := make([]error, len(r.mistakes))
	for i, mistake := range r.mistakes {
		errs[i] = fmt.Errorf("%s: %s", manifest.Position{File: r.File, Line: mistake.Line}, mistake.Message)
	}
	return errors.Join(errs...)
}

// IsMapping notes a mistake unless the node is a mapping.
func (r *Reader) IsMapping(n *node, what string) bool {
	if !yamltree.IsMapping(n) {
		r.Mistake(n, "%s must be a mapping (`key: value`), not %s", what, yamltree.Describe(n))
	}
	return yamltree.IsMapping(n)
}

// Fields yields a mapping's entries whose key is known, blank ones included.
func (r *Reader) Fields(n *node, what string, known []string) iter.Seq2[string, *node] {
	return func(yield func(string, *node) bool) {
		if !r.IsMapping(n, what) {
			return
		}
		for key, value := range yamltree.Entries(n) {
			if !slices.Contains(known, key.Value) {
				r.Mistake(key, "unknown key %q in %s; did you mean %q?", key.Value, what, prose.Nearest(key.Value, known))
			} else if !yield(key.Value, value) {
				return
			}
		}
	}
}

// SetFields is Fields without the blank ones, which are not set, as in Helm values.
func (r *Reader) SetFields(n *node, what string, known []string) iter.Seq2[string, *node] {
	return func(yield func(string, *node) bool) {
		for key, value := range r.Fields(n, what, known) {
			if !yamltree.IsNull(value) && !yield(key, value) {
				return
			}
		}
	}
}

// Items returns a list's items that are not blank.
func (r *Reader) Items(n *node, what string) []*node {
	if !yamltree.IsSequence(n) {
		r.Mistake(n, "%s must be a list, not %s; start each item with `- `", what, yamltree.Describe(n))
	}
	return slices.DeleteFunc(slices.Clone(yamltree.Items(n)), yamltree.IsNull)
}

// Text returns a scalar as it was typed: 1.10 stays 1.10.
func (r *Reader) Text(n *node, what string) (text string, ok bool) {
	if !yamltree.IsScalar(n) || yamltree.IsNull(n) {
		r.Mistake(n, "%s must be text, not %s", what, yamltree.Describe(n))
		return "", false
	}
	return n.Value, true
}

// Texts returns one text or a list of them.
func (r *Reader) Texts(n *node, what string) []string {
	var texts []string
	for _, item := range yamltree.OneOrMany(n) {
		if text, ok := r.Text(item, what); ok {
			texts = append(texts, text)
		}
	}
	return texts
}

// Bool returns true or false, in any of YAML's spellings.
func (r *Reader) Bool(n *node, what string) bool {
	value, ok := yamltree.ParseBool(strings.ToLower(n.Value))
	if !ok {
		r.Mistake(n, "%s must be true or false", what)
	}
	return value
}

// Choice returns one of a few words, or "" after a mistake.
func Choice[T ~string](r *Reader, n *node, what string, choices []T) T {
	text, ok := r.Text(n, what)
	if slices.Contains(choices, T(text)) {
		return T(text)
	}
	const mostListed = 5
	if ok && len(choices) <= mostListed {
		r.Mistake(n, "%s is %s, not %q; did you mean %q?", what, prose.List(choices, "or"), text, prose.Nearest(text, choices))
	} else if ok {
		r.Mistake(n, "%q is not %s; did you mean %q?", text, what, prose.Nearest(text, choices))
	}
	return ""
}

// Choices is Choice for one word or a list of them.
func Choices[T ~string](r *Reader, n *node, what string, choices []T) []T {
	var chosen []T
	for _, item := range yamltree.OneOrMany(n) {
		if choice := Choice(r, item, what, choices); choice != "" {
			chosen = append(chosen, choice)
		}
	}
	return chosen
}
