package yamltree

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Error is a fault at a line of the parsed text. It never quotes a value,
// which could be a Secret's.
type Error struct {
	Line    int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

// WrongType reports that the node at path is not what belongs there.
func WrongType(node *Node, path Path, want string) *Error {
	return &Error{node.Line, fmt.Sprintf("%s must be %s, not %s", path, want, Describe(node))}
}

// syntaxError names the cause of a parser error, which has only its text to go by.
func syntaxError(text []byte, err error) *Error {
	line, message := 1, strings.TrimPrefix(err.Error(), "yaml: ")
	if rest, ok := strings.CutPrefix(message, "line "); ok {
		number, problem, _ := strings.Cut(rest, ": ")
		line, _ = strconv.Atoi(number)
		if message = problem; countsFromZero(problem) {
			line++
		}
	}
	lineOf := func(offset int) int { return 1 + bytes.Count(text[:max(offset, 0)], []byte("\n")) }
	switch {
	case strings.HasPrefix(message, "exceeded max depth"):
		return &Error{line, tooDeep}
	case strings.HasPrefix(message, "unknown anchor"):
		name := strings.Split(message, "'")[1]
		return &Error{lineOf(bytes.Index(text, []byte("*"+name))),
			"invalid YAML: an alias has no anchor before it in its document; quote text that starts with *"}
	case bytes.IndexByte(text, 0) >= 0:
		return &Error{lineOf(bytes.IndexByte(text, 0)), "invalid YAML: a NUL byte, as in binary data or UTF-16 without a byte order mark; save the file as UTF-8"}
	case !utf8.Valid(text):
		return &Error{lineOf(bytes.IndexRune(text, utf8.RuneError)), "invalid YAML: this is not UTF-8; save the file as UTF-8"}
	}
	return &Error{line, "invalid YAML: " + message + hint(text, line)}
}

// countsFromZero is true for the faults in structure. Those in a token have their lines counted from one.
func countsFromZero(problem string) bool {
	expected, _ := strings.CutPrefix(problem, "did not find expected ")
	return slices.Contains([]string{"key", "node content", "'-' indicator", "',' or ']'", "',' or '}'", "<document start>", "found undefined tag handle"}, expected)
}

// hint looks for the usual culprits from where the parser stopped, which is often some lines early.
func hint(text []byte, line int) string {
	const linesSearched = 20
	number := 0
	for content := range bytes.Lines(text) {
		if number++; number < line-1 {
			continue
		} else if number > line+linesSearched {
			break
		}
		isNear := number >= line && number <= line+1
		switch {
		case bytes.HasPrefix(content, []byte("```")):
			return "; remove the Markdown fence"
		case bytes.Contains(content, []byte("\u00a0")):
			return "; replace the no-break spaces with plain ones"
		case isNear && bytes.HasPrefix(bytes.TrimLeft(content, " "), []byte("\t")):
			return "; indent with spaces, not tabs"
		case isNear && bytes.Contains(content, []byte("{{")):
			return "; if this is a template, render it first"
		}
	}
	return ""
}
