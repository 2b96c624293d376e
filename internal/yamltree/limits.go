package yamltree

import "bytes"

// The limits on one document.
const (
	maxDepth      = 1000
	maxAliasNodes = 100_000
	maxAliasBytes = 8 << 20
)

const tooDeep = "nesting exceeds the limit of 1,000 levels"

// extent is the size of a node with its aliases expanded.
type extent struct{ nodes, bytes, depth int }

func (e *extent) addChild(child extent) {
	e.nodes += child.nodes
	e.bytes += child.bytes
	e.depth = max(e.depth, child.depth+1)
}

// expansion is what the aliases of one document stand for.
type expansion extent

// add counts an alias at a depth, and names the limit that it crosses, if any.
// An anchored node is not complete while the alias is inside it.
func (e *expansion) add(anchored extent, complete bool, depth int) (problem string) {
	e.nodes += anchored.nodes
	e.bytes += anchored.bytes
	switch {
	case !complete:
		return "an alias refers to a node that contains it, which is a cycle"
	case depth+anchored.depth > maxDepth:
		return tooDeep
	case e.nodes > maxAliasNodes:
		return "alias expansion exceeds the limit of 100,000 nodes"
	case e.bytes > maxAliasBytes:
		return "alias expansion exceeds the limit of 8 MiB"
	}
	return ""
}

// mayCrossLimit is false for most real documents, and tells much sooner than a survey.
func mayCrossLimit(text []byte) bool {
	if bytes.IndexByte(text, '&') >= 0 && bytes.IndexByte(text, '*') >= 0 {
		return true
	}
	// A block collection that starts two windows into its line has a whole window of these before it.
	const window, indentation = 128, " \t-?:"
	for start := 0; start+window <= len(text); start += window {
		if len(bytes.TrimLeft(text[start:start+window], indentation)) == 0 {
			return true
		}
	}
	// A column can hold a mapping and a list, and so can a square bracket.
	return 2*(2*window+bytes.Count(text, []byte("[")))+bytes.Count(text, []byte("{")) > maxDepth
}
