package yamledit

import (
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/podmoor/podmoor/internal/yamltree"
)

// layout is the manner in which new text is written. kyaml's encoder is no use
// here: it alters some folded and literal scalars, and knows one indentation.
type layout struct {
	json bool
	// How far a nested mapping, and a list's dashes, stand right of their key.
	mappingIndent, sequenceIndent int
	// hasLoneTag is true for a scalar written as `! 12`. That is a string to Kubernetes, but the parser drops the tag.
	hasLoneTag func(*node) bool
}

// learn takes the indentation from the first nested mapping and list below n.
func (l layout) learn(n *node) layout {
	mappingSeen, sequenceSeen := false, false
	var visit func(n *node)
	visit = func(n *node) {
		for key, value := range yamltree.Entries(n) {
			if !isBlockCollection(value) || value.Line == key.Line || value.Column < key.Column {
				continue
			}
			if yamltree.IsSequence(value) && !sequenceSeen {
				l.sequenceIndent, sequenceSeen = value.Column-key.Column, true
			} else if yamltree.IsMapping(value) && !mappingSeen && value.Column > key.Column {
				l.mappingIndent, mappingSeen = value.Column-key.Column, true
			}
		}
		for _, child := range n.Content {
			if isBlockCollection(child) && (!mappingSeen || !sequenceSeen) {
				visit(child)
			}
		}
	}
	visit(n)
	return l
}

// inline writes a value on one line.
func (l layout) inline(n *node) string {
	if yamltree.IsScalar(n) {
		return l.scalar(n)
	}
	if yamltree.IsMapping(n) {
		return "{" + strings.Join(l.inlineEntries(n), ", ") + "}"
	}
	items := make([]string, len(n.Content))
	for i, item := range n.Content {
		items[i] = l.inline(item)
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func (l layout) inlineEntries(mapping *node) []string {
	var entries []string
	for key, value := range yamltree.Entries(mapping) {
		entries = append(entries, l.text(key.Value)+": "+l.inline(value))
	}
	return entries
}

// block writes a collection's entries or items as lines.
func (l layout) block(n *node, indent int) []string {
	var lines []string
	margin := strings.Repeat(" ", indent)
	for _, item := range yamltree.Items(n) {
		if len(item.Content) == 0 {
			lines = append(lines, margin+"- "+l.inline(item))
			continue
		}
		nested := l.block(item, indent+len("- "))
		nested[0] = margin + "-" + nested[0][indent+1:]
		lines = append(lines, nested...)
	}
	for key, value := range yamltree.Entries(n) {
		if len(value.Content) == 0 {
			lines = append(lines, margin+l.text(key.Value)+": "+l.inline(value))
			continue
		}
		lines = append(lines, margin+l.text(key.Value)+":")
		lines = append(lines, l.below(value, indent)...)
	}
	return lines
}

// below writes a collection as the lines under a key.
func (l layout) below(n *node, keyIndent int) []string {
	if yamltree.IsSequence(n) {
		return l.block(n, keyIndent+l.sequenceIndent)
	}
	return l.block(n, keyIndent+l.mappingIndent)
}

func (l layout) scalar(n *node) string {
	switch kind := yamltree.TypeOf(n); {
	case kind != yamltree.TypeString && l.hasLoneTag(n):
		return "! " + n.Value
	case kind == yamltree.TypeNull:
		return "null"
	case kind == yamltree.TypeString:
		return l.text(n.Value)
	case n.Style&yaml.TaggedStyle == 0:
		return n.Value
	case strings.HasPrefix(n.Tag, "!"):
		return n.Tag + " " + quote(n.Value)
	}
	return "!<" + n.Tag + "> " + quote(n.Value)
}

// text leaves a string unquoted only if no YAML reader could take it for anything else.
func (l layout) text(text string) string {
	if _, isBool := yamltree.ParseBool(text); l.json || isBool || text == "" || strings.EqualFold(text, "null") {
		return quote(text)
	}
	for i, c := range []byte(text) {
		isLetter := c|0x20 >= 'a' && c|0x20 <= 'z'
		if !isLetter && (i == 0 || strings.IndexByte("0123456789-_./", c) < 0) {
			return quote(text)
		}
	}
	return text
}

func quote(text string) string { return string(yamltree.AppendJSONString(nil, text)) }
