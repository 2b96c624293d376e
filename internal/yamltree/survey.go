package yamltree

import "bytes"

// Outline is what Survey finds.
type Outline struct {
	// End is the length of the text, or the end of the line at which it stopped being YAML.
	End int
	// ItemsEntangled is true if an item cannot be parsed on its own: an alias
	// leads into or out of it, or it stands between brackets without braces of its own.
	ItemsEntangled bool
}

// Survey enforces the limits on nesting and aliases without building a tree, in
// a small part of the parser's time and memory. It does not judge the syntax.
//
// It passes onItem the items under the root's first key `items`, until that returns false.
func Survey(text []byte, onItem func(Item) bool) (Outline, error) {
	s := newSurveyor(text, onItem)
	s.blockNode(-1, 0, false)
	if s.nextToken(); s.problem != "" {
		return Outline{}, &Error{1 + bytes.Count(text[:s.pos], []byte("\n")), s.problem}
	}
	rest := cursor{text: text, pos: s.pos}
	rest.skipToLineEnd()
	return Outline{rest.pos, s.items.entangled}, nil
}

// CheckLimits is Survey for a text that is not going to be parsed.
func CheckLimits(text []byte) (err error) {
	if mayCrossLimit(text) {
		_, err = Survey(text, nil)
	}
	return err
}

type surveyor struct {
	cursor
	problem string
	// keyLine is where the line of the last key starts. No block mapping can open on the rest of it.
	keyLine int
	anchors anchors
	items   itemTracker
}

func newSurveyor(text []byte, onItem func(Item) bool) *surveyor {
	return &surveyor{cursor: newCursor(text), items: itemTracker{onItem: onItem}, keyLine: -1}
}

func (s *surveyor) refuse(problem string) {
	if s.problem == "" {
		s.problem = problem
	}
	s.stop()
}

// blockNode reads a key or value of the block collection at a column. In a mapping, a list may stand at that very column.
func (s *surveyor) blockNode(indent, depth int, inMapping bool) extent {
	var anchored *anchor
	for properties := 0; ; properties++ {
		s.nextToken()
		switch column := s.column(); {
		case s.atIndicator('-') && (column > indent || column == indent && inMapping):
			return s.anchors.complete(anchored, s.blockSequence(depth+1))
		case column < indent || column == indent && s.peek(0) != '|' && s.peek(0) != '>':
			return s.anchors.complete(anchored, extent{nodes: 1})
		case s.lineStart != s.keyLine && s.atKey():
			return s.anchors.complete(anchored, s.blockMapping(depth+1))
		case !s.atProperty() || properties == mostProperties:
			return s.anchors.complete(anchored, s.content(indent, depth, false))
		}
		anchored = s.anchors.start(anchored, s.property(), s.pos)
	}
}

// inlineNode reads a block mapping's plain key, or any node between brackets.
func (s *surveyor) inlineNode(depth int, inFlow bool) extent {
	var anchored *anchor
	for s.atProperty() {
		anchored = s.anchors.start(anchored, s.property(), s.pos)
		s.nextToken()
	}
	return s.anchors.complete(anchored, s.content(-1, depth, inFlow))
}

func (s *surveyor) content(indent, depth int, inFlow bool) extent {
	start, quote := s.pos, byte(0)
	var written []byte
	switch first := s.peek(0); {
	case first == '*':
		return s.alias(depth)
	case first == '[' || first == '{':
		return s.flowCollection(depth + 1)
	case first == '"' || first == '\'':
		s.quoted()
		written, quote = s.text[start+1:max(s.pos-1, start+1)], first
	case first == '|' || first == '>':
		written = s.blockScalar(indent)
	case first != ':' || !inFlow:
		written = s.text[start:s.plain(indent, inFlow)]
	}
	if s.anchors.open == 0 {
		return extent{nodes: 1}
	}
	return extent{nodes: 1, bytes: leastLength(written, quote)}
}

func (s *surveyor) open(depth int) extent {
	if depth > maxDepth {
		s.refuse(tooDeep)
	}
	return extent{nodes: 1, depth: 1}
}

func (s *surveyor) blockSequence(depth int) extent {
	indent := s.column()
	size := s.open(depth)
	for s.column() == indent && s.atIndicator('-') {
		s.items.beforeItem(depth, s.lineStart)
		s.pos++
		size.addChild(s.blockNode(indent, depth, false))
		if s.nextToken(); s.atEnd() {
			s.endItem(depth, s.pos)
		} else {
			s.endItem(depth, s.lineStart)
		}
	}
	return size
}

func (s *surveyor) blockMapping(depth int) extent {
	indent := s.column()
	size := s.open(depth)
	for ; s.column() == indent; s.nextToken() {
		if s.atIndicator('?') {
			s.pos++
			size.addChild(s.blockNode(indent, depth, true))
			if s.nextToken(); s.column() != indent || !s.atIndicator(':') {
				size.nodes++
				continue
			}
		} else {
			s.keyLine = s.lineStart
			size.addChild(s.key(depth, false))
			if s.skipBlanks(); s.lineStart != s.keyLine || !s.atIndicator(':') {
				s.stop()
				break
			}
		}
		s.pos++
		size.addChild(s.blockNode(indent, depth, true))
		s.items.afterValue(depth, s.pos)
	}
	return size
}

func (s *surveyor) flowCollection(depth int) extent {
	closing := byte(']')
	if s.peek(0) == '{' {
		closing = '}'
	}
	s.pos++
	size := s.open(depth)
	for s.nextToken(); !s.atEnd() && !s.take(closing); s.nextToken() {
		if closing == '}' {
			s.take('?')
			s.nextToken()
			size.addChild(s.key(depth, true))
			size.addChild(s.flowValue(depth))
			s.items.afterValue(depth, s.pos)
		} else {
			size.addChild(s.flowItem(depth))
		}
		if s.nextToken(); !s.take(',') && s.peek(0) != closing {
			s.stop()
		}
	}
	return size
}

// flowItem reads a node, or the mapping without braces in `[key: value]`.
func (s *surveyor) flowItem(depth int) extent {
	s.items.beforeItem(depth, s.pos)
	standsAlone, hasKey := s.peek(0) == '{', s.take('?')
	s.nextToken()
	item := s.inlineNode(depth, true)
	end := s.pos
	if s.nextToken(); hasKey || s.peek(0) == ':' {
		pair := s.open(depth + 1)
		pair.addChild(item)
		pair.addChild(s.flowValue(depth + 1))
		item, standsAlone = pair, false
	}
	if !standsAlone && s.items.isAt(depth) {
		s.items.entangled = true
	}
	s.endItem(depth, end)
	return item
}

func (s *surveyor) flowValue(depth int) extent {
	if s.nextToken(); !s.take(':') {
		return extent{nodes: 1}
	}
	s.nextToken()
	return s.inlineNode(depth, true)
}

func (s *surveyor) key(depth int, inFlow bool) extent {
	start := s.pos
	size := s.inlineNode(depth, inFlow)
	s.items.afterKey(depth, s.text[start:s.pos])
	return size
}

func (s *surveyor) endItem(depth, end int) {
	if s.items.isAt(depth) && !s.items.onItem(Item{s.items.partStart, end}) {
		s.stop()
	}
}

func (s *surveyor) alias(depth int) extent {
	anchored := s.anchors.byName[string(s.name())]
	if anchored == nil {
		return extent{nodes: 1}
	}
	if anchored.pos < s.items.partStart {
		s.items.entangled = true
	}
	if problem := s.anchors.aliased.add(anchored.extent, anchored.complete, depth); problem != "" {
		s.refuse(problem)
	}
	return anchored.extent
}
