package yamltree

import "bytes"

// mostAnchors bounds a survey's memory. An alias to a later one is left to the parser.
const mostAnchors = 10 * maxAliasNodes

// anchors is what a survey knows of the anchored nodes that it has met.
type anchors struct {
	byName map[string]*anchor
	// open counts those that the survey is inside. Only there does a scalar's length matter.
	open    int
	aliased expansion
}

type anchor struct {
	extent
	pos      int
	complete bool
}

// start returns the anchor of a node, given the one that it had so far and the name of its next property.
func (a *anchors) start(anchored *anchor, name []byte, pos int) *anchor {
	if name == nil || anchored != nil || len(a.byName) == mostAnchors && a.byName[string(name)] == nil {
		return anchored
	}
	if a.byName == nil {
		a.byName = map[string]*anchor{}
	}
	anchored = &anchor{pos: pos}
	a.byName[string(name)] = anchored
	a.open++
	return anchored
}

func (a *anchors) complete(anchored *anchor, size extent) extent {
	if anchored != nil {
		anchored.extent, anchored.complete = size, true
		a.open--
	}
	return size
}

// leastLength is the length of a scalar's value, but for the white space that may or may not be part of it.
func leastLength(written []byte, quote byte) int {
	length := -1
	for line := range bytes.Lines(written) {
		if content := bytes.Trim(line, " \t\n"); len(content) > 0 {
			length += len(content) + len("\n")
		}
	}
	if quote == '\'' {
		length -= bytes.Count(written, []byte("''"))
	}
	for i := 0; quote == '"' && i < len(written)-1; i++ {
		if written[i] == '\\' {
			i++
			length -= escapeOverhead(written[i])
		}
	}
	return max(length, 0)
}

func escapeOverhead(letter byte) int {
	switch letter {
	case '\n':
		return len("\\\n")
	case 'x':
		return len("x41")
	case 'u':
		return len("u0041")
	case 'U':
		return len("U00000041")
	}
	return 1
}
