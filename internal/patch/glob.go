package patch

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

// Glob is a pattern over a whole value: `*` is any text and `?` one character.
// Unlike in path.Match, `/` and `[` are nothing special.
type Glob string

// Matches reports whether the whole text fits.
func (g Glob) Matches(text string) bool {
	pattern := string(g)
	// Where to go on if the last star has to take one character more.
	var afterStar, untaken string
	sawStar := false
	for text != "" {
		switch {
		case strings.HasPrefix(pattern, "*"):
			pattern = pattern[1:]
			sawStar, afterStar, untaken = true, pattern, text
		case strings.HasPrefix(pattern, "?"):
			pattern, text = pattern[1:], withoutFirstRune(text)
		case pattern != "" && pattern[0] == text[0]:
			pattern, text = pattern[1:], text[1:]
		case sawStar:
			untaken = withoutFirstRune(untaken)
			pattern, text = afterStar, untaken
		default:
			return false
		}
	}
	return strings.Trim(pattern, "*") == ""
}

func withoutFirstRune(text string) string {
	_, width := utf8.DecodeRuneInString(text)
	return text[width:]
}

// Regexp returns the same pattern as a regular expression, without anchors.
func (g Glob) Regexp() string {
	return strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(string(g)))
}

// prefix returns the text that every match starts with.
func (g Glob) prefix() string {
	if i := strings.IndexAny(string(g), "*?"); i >= 0 {
		return string(g[:i])
	}
	return string(g)
}
