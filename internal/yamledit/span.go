package yamledit

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/podmoor/podmoor/internal/yamltree"
)

const whiteSpace = " \t\r\n\u0085\u2028\u2029"

// Span is a range of bytes.
type Span struct{ Start, End int }

// Shifted returns the span in a text that has offset bytes more before it.
func (s Span) Shifted(offset int) Span { return Span{s.Start + offset, s.End + offset} }

// Spans returns where resolved nodes were written, and the anchors that they draw on.
func Spans(tree *yamltree.Tree, nodes []*node) []Span {
	if len(nodes) == 0 {
		return nil
	}
	wanted := map[*node]bool{}
	for _, n := range nodes {
		wanted[n] = true
	}
	s := newSource(tree.Text)
	var spans []Span
	var visit func(written *node, inside bool)
	visit = func(written *node, inside bool) {
		isWanted := wanted[tree.Resolved(written)]
		if isWanted {
			spans = append(spans, Span{s.start(written), s.end(written)})
		}
		if written.Alias != nil && inside {
			spans = append(spans, Span{s.start(written.Alias), s.end(written.Alias)})
			visit(written.Alias, true)
		}
		for _, child := range written.Content {
			visit(child, inside || isWanted)
		}
	}
	visit(tree.Written, false)
	return spans
}

func isFlow(n *node) bool { return n.Style&yaml.FlowStyle != 0 }

func isBlockCollection(n *node) bool { return len(n.Content) > 0 && !isFlow(n) }

// isBare reports whether a value has no text of its own, like that of `key:`.
func isBare(n *node) bool {
	return yamltree.IsScalar(n) && n.Value == "" && n.Style&^yaml.TaggedStyle == 0
}

// end returns the offset after a written node's last character. The parser does not record it.
func (s *source) end(n *node) int {
	if isBlockCollection(n) {
		return s.end(n.Content[len(n.Content)-1])
	}
	if n.Kind == yaml.AliasNode {
		return s.start(n) + len("*") + len(n.Value)
	}
	propertiesEnd, content := s.content(n)
	switch {
	case isFlow(n):
		return s.flowEnd(n, content)
	case isBare(n):
		return propertiesEnd
	case n.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 && content < len(s.text):
		return yamltree.QuotedEnd(s.text, content)
	case n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		return s.blockScalarEnd(n, content)
	}
	return s.skipText(content, n.Value)
}

// content returns where a node's anchor and tag end, and where its value begins.
func (s *source) content(n *node) (propertiesEnd, content int) {
	content = s.start(n)
	propertiesEnd = content
	for anchor, tag := n.Anchor, true; ; content = s.nextToken(propertiesEnd) {
		switch c := s.at(content); {
		case c == '&' && anchor != "":
			propertiesEnd, anchor = content+len("&")+len(anchor), ""
		case c == '!' && tag && (!isBare(n) || content <= s.lineEnd(s.start(n)) || n.Style&yaml.TaggedStyle != 0):
			for propertiesEnd, tag = content, false; s.at(propertiesEnd) > ' '; {
				propertiesEnd++
			}
		default:
			return propertiesEnd, content
		}
	}
}

func (s *source) hasLoneTag(n *node) bool {
	if n.Line == 0 || n.Style != 0 {
		return false
	}
	start := s.start(n)
	propertiesEnd, next := s.content(n)
	// The missing value of `? key` stands at the next key, whose tag this then is.
	if isBare(n) && strings.IndexByte(",]}", s.at(next)) < 0 && next < s.lineEnd(propertiesEnd) {
		return false
	}
	return bytes.IndexByte(s.text[start:propertiesEnd], '!') >= 0
}

// skipText passes over a scalar that has no escapes: apart from white space, its text is its value.
func (s *source) skipText(offset int, value string) int {
	for _, want := range value {
		for found := strings.ContainsRune(whiteSpace, want); !found && offset < len(s.text); {
			r, width := utf8.DecodeRune(s.text[offset:])
			offset, found = offset+width, r == want
		}
	}
	return offset
}

func (s *source) blockScalarEnd(n *node, header int) int {
	end := s.lineEnd(s.skipText(s.lineEnd(header), n.Value))
	// The blank lines that follow belong to the scalar as far as its value has them.
	content := strings.TrimRight(n.Value, whiteSpace)
	blankLines := strings.Count(strings.TrimSuffix(n.Value[len(content):], "\n"), "\n")
	if content == "" && n.Value != "" {
		blankLines++
	}
	for range blankLines {
		end = s.lineEnd(end + s.breakAt(end))
	}
	return end
}

// keepsBlankLines reports whether a node ends in a block scalar with the + indicator.
func (s *source) keepsBlankLines(n *node) bool {
	for isBlockCollection(n) {
		n = n.Content[len(n.Content)-1]
	}
	_, header := s.content(n)
	return n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 && (s.at(header+1) == '+' || s.at(header+2) == '+')
}

func (s *source) flowEnd(n *node, opening int) int {
	offset := opening + 1
	if len(n.Content) > 0 {
		offset = s.end(n.Content[len(n.Content)-1])
	}
	if !s.hasBrackets(n, opening) {
		return offset
	}
	for offset = s.nextToken(offset); s.at(offset) == ',' || s.at(offset) == ':'; {
		offset = s.nextToken(offset + 1)
	}
	return min(offset+1, len(s.text))
}

// hasBrackets is false for the mapping in `[key: value]`.
func (s *source) hasBrackets(flow *node, opening int) bool {
	return yamltree.IsSequence(flow) || s.at(opening) == '{'
}
