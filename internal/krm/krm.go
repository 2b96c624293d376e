// Package krm lets podmoor be a KRM function, as kustomize and kpt call them.
package krm

import (
	"bytes"
	"iter"
	"slices"
	"strings"

	"github.com/podmoor/podmoor/internal/finding"
	"github.com/podmoor/podmoor/internal/manifest"
	"github.com/podmoor/podmoor/internal/patch"
	"github.com/podmoor/podmoor/internal/yamledit"
	"github.com/podmoor/podmoor/internal/yamltree"
)

// Call is a ResourceList that was alone in the input. The pipeline patches it like any List.
type Call struct {
	config *yamltree.Node
}

// Detect reads as little as it takes to tell whether the input is a call, which
// is nil if not. The blocks that it returns are still the whole input, and must be ranged over.
func Detect(input manifest.Blocks) (*Call, manifest.Blocks, error) {
	next, stop := iter.Pull2(input)
	var read []manifest.Block
	var documents []manifest.Document
	for len(documents) == 0 || len(documents) == 1 && mayBeResourceList(documents[0]) {
		block, err, ok := next()
		if err != nil {
			stop()
			return nil, nil, err
		} else if !ok {
			break
		}
		block = block.Kept()
		read = append(read, block)
		documents = append(documents, withContent(block)...)
		if len(documents) == 0 && len(read) > mostBlankBlocks {
			break
		}
	}
	whole := func(yield func(manifest.Block, error) bool) {
		defer stop()
		for ; len(read) > 0; read = slices.Delete(read, 0, 1) {
			if !yield(read[0], nil) {
				return
			}
		}
		for block, err, ok := next(); ok && yield(block, err); {
			block, err, ok = next()
		}
	}
	if len(documents) != 1 || !mayBeResourceList(documents[0]) {
		return nil, whole, nil
	}
	envelope, err := documents[0].Envelope()
	if err != nil {
		stop()
		return nil, nil, err
	}
	root := envelope.Tree.Root
	if yamltree.GetText(root, "kind") != "ResourceList" || !strings.HasPrefix(yamltree.GetText(root, "apiVersion"), group) {
		return nil, whole, nil
	}
	return &Call{yamltree.Get(root, "functionConfig")}, whole, nil
}

const (
	group = "config.kubernetes.io/"
	// mostBlankBlocks ends the look ahead in a stream of nothing but separators.
	mostBlankBlocks = 16
)

func withContent(block manifest.Block) []manifest.Document {
	return slices.DeleteFunc(slices.Collect(block.Documents()), manifest.Document.IsBlank)
}

func mayBeResourceList(document manifest.Document) bool {
	if !bytes.Contains(document.Text, []byte("ResourceList")) || !bytes.Contains(document.Text, []byte(group)) {
		return false
	}
	_, sure := manifest.Sniff(document.Body())
	return !sure
}

// Patch returns the function's config as a layer of the patch, if it has one.
func (c *Call) Patch() []patch.Source {
	if c == nil || yamltree.IsNull(c.config) {
		return nil
	}
	return []patch.Source{{Name: "functionConfig", Root: c.config}}
}

// WithResults adds findings to the results of a patched ResourceList.
func WithResults(output []byte, findings []finding.Finding) ([]byte, error) {
	if len(findings) == 0 {
		return output, nil
	}
	document := withContent(manifest.Block{Text: output})[0]
	body := document.Body()
	envelope, err := document.Envelope()
	if err != nil {
		// The call was within the limits. That the patch has grown it past one is no fault.
		envelope.Tree, err = yamltree.Parse(body)
	}
	if err != nil {
		return nil, err
	}
	results := slices.Clone(yamltree.Items(yamltree.Get(envelope.Tree.Root, "results")))
	for _, f := range findings {
		results = append(results, newResult(f))
	}
	draft := yamledit.NewDraft(envelope.Tree.Root)
	draft.Set(yamltree.Keys("results"), yamltree.Sequence(results...))
	edits, err := envelope.Splice(draft.Root())
	return bytes.Replace(output, body, yamledit.Apply(body, edits), 1), err
}

func newResult(f finding.Finding) *yamltree.Node {
	result := yamledit.NewDraft(nil)
	set := func(value string, keys ...string) {
		if value != "" {
			result.Set(yamltree.Keys(keys...), yamltree.String(value))
		}
	}
	set(f.Message+"; "+f.Remedy+" ["+string(f.ID)+"]", "message")
	set(string(f.Severity), "severity")
	set(f.Object.APIVersion, "resourceRef", "apiVersion")
	set(f.Object.Kind, "resourceRef", "kind")
	set(f.Object.Name, "resourceRef", "name")
	set(f.Object.Namespace, "resourceRef", "namespace")
	set(string(f.ID), "tags", "id")
	return result.Root()
}
