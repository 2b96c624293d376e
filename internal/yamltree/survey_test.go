package yamltree

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/podmoor/podmoor/internal/judge"
)

var separator = regexp.MustCompile(`(^|[\n\r\x{85}\x{2028}\x{2029}])---`)

// hasEmptyKey finds `[?]`, after which the parser drops a token.
func hasEmptyKey(written *Node) bool {
	return IsMapping(written) && len(written.Content) == 2 && IsNull(written.Content[0]) || slices.ContainsFunc(written.Content, hasEmptyKey)
}

func messageOf(err error) string {
	if fault, ok := errors.AsType[*Error](err); ok {
		return fault.Message
	}
	return ""
}

// surveyAgrees holds a survey to the parser, and reports whether the parser could read the text.
func surveyAgrees(t *testing.T, text []byte) bool {
	t.Helper()
	var items []Item
	s := newSurveyor(text, func(item Item) bool { items = append(items, item); return true })
	size := s.blockNode(-1, 0, false)
	outline, err := Survey(text, func(Item) bool { return true })
	roots, syntaxErr := decode(text)
	// The pipeline passes no separator and no byte order mark.
	if syntaxErr != nil || len(roots) != 1 || !utf8.Valid(text) || bytes.Contains(text, []byte("\ufeff")) || separator.Match(text) ||
		bytes.Contains(text, []byte("?")) && hasEmptyKey(roots[0]) {
		return false
	}
	var r resolver
	root, want, wantErr := r.node(roots[0], 0)
	if strings.HasPrefix(messageOf(wantErr), "invalid YAML") {
		return false
	}
	if messageOf(err) != messageOf(wantErr) || messageOf(err) != messageOf(CheckLimits(text)) {
		t.Fatalf("%q: the survey says %v, the parser %v", text, err, wantErr)
	} else if err != nil {
		return true
	}
	if size.nodes != want.nodes || size.depth != want.depth || s.anchors.aliased.nodes != r.aliased.nodes || s.anchors.aliased.bytes > r.aliased.bytes {
		t.Fatalf("%q: surveyed %+v with %+v from aliases, but parsed %+v with %+v", text, size, s.anchors.aliased, want, r.aliased)
	}
	if len(items) > 0 && !outline.ItemsEntangled && Get(root, "items") == (&Tree{resolved: r.resolved}).Resolved(Get(roots[0], "items")) {
		var alone []*Node
		for _, item := range items {
			tree, err := Parse(text[item.Start:item.End])
			if err != nil {
				t.Fatalf("%q: item %q: %v", text, text[item.Start:item.End], err)
			}
			if Get(roots[0], "items").Style&yaml.FlowStyle == 0 {
				tree.Root = tree.Root.Content[0]
			}
			alone = append(alone, tree.Root)
		}
		if !slices.EqualFunc(alone, Items(Get(root, "items")), Equal) {
			t.Fatalf("%q: the items at %v read otherwise on their own", text, items)
		}
	}
	return true
}

func FuzzSurvey(f *testing.F) {
	files, _ := filepath.Glob(judge.Root("fixtures/cases/*.yaml"))
	for _, file := range files {
		for _, document := range judge.Split(judge.File(f, file)) {
			if len(document) < 400 {
				f.Add([]byte(document))
			}
		}
	}
	for _, text := range []string{
		"a: &s\n  ? b\n  : !!map {c}\n  d: [e: f, &g , 'h''', ? i]\n  i: |+\n\n  <<: {j: 1}\nk: *s\n",
		"a: &a >2-\n    [ *a\n  b\nc: &c \"\\x41\\\n \\\" *c\"\nd: [*a, *c]\ne: &e plain\n  [ *e # [\n*e : 1",
		"items:\n- a: &a b\n  c: *a\n# d\n-\n- - |\n    e\n...\n", "{\"items\": [{\"a\":1},\n\t{}, null, \"b\",], c: d}",
		" 'items': &a\r\n   - b\u2028   - !c\r\n d:\r\n |\r\n  e", "&a [&a b, *a]", "&a [*a]", "items: [&a b, *a]", "&a : &b\n- *a",
	} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) { surveyAgrees(t, text) })
}

// Few random bytes are YAML, but many random runs of its tokens are.
func TestSurveyAgreesWithTheParserOnRandomTokens(t *testing.T) {
	tokens := []string{
		"\n", "\n", "\n ", "\n  ", "\n   ", "\r\n", "\u2028", " ", " ", "\t", "a", "b c", "é", "a: ", "b: ", "a:", ": ", ":", "- ", "\n- ", "-", "? ", "?",
		"[", "]", "{", "}", ",", "[]", "{a: b}", "&a ", "&b", "*a", "*b ", "!t ", "! ", "|", ">+", "|1", "\"", "'", "''", "\\", "\"a\"", "#", " #", "...", "%",
	}
	random, compared := rand.New(rand.NewPCG(1, 1)), 0
	for range 100_000 {
		text := []byte([]string{"", "a: &a", "items:", "items:\n- ", "items: [", "{items: [{"}[random.IntN(6)])
		for range random.IntN(12) {
			text = append(text, tokens[random.IntN(len(tokens))]...)
		}
		if surveyAgrees(t, append(text, []string{"", "\nz: *a", "\n- b\n", "]", "}]}"}[random.IntN(5)]...)) {
			compared++
		}
	}
	if compared < 10_000 {
		t.Errorf("compared only %d documents", compared)
	}
}

func TestSurveyAgreesWithTheParserOnTheCorpus(t *testing.T) {
	compared := 0
	for _, file := range judge.Shared(t, "corpus/*.yaml") {
		for _, document := range judge.Split(judge.File(t, file)) {
			if surveyAgrees(t, []byte(document)) {
				compared++
			}
		}
	}
	if compared < 1000 {
		t.Errorf("compared only %d documents", compared)
	}
}

func TestSurveyFindsTheDepthOfEveryStyle(t *testing.T) {
	stairs := func(levels int, steps ...string) string {
		var text strings.Builder
		for i := range levels {
			text.WriteString(strings.Repeat(" ", i/len(steps)) + steps[i%len(steps)])
		}
		return text.String()
	}
	for style, nest := range map[string]func(levels int) string{
		"brackets": func(n int) string { return strings.Repeat("[", n) + strings.Repeat("]", n) },
		"braces":   func(n int) string { return strings.Repeat("{a: ", n) + strings.Repeat("}", n) },
		"pairs": func(n int) string {
			return strings.Repeat("[a: ", n/2) + strings.Repeat("[]", n%2) + "\n" + strings.Repeat("]", n/2)
		},
		"dashes": func(n int) string { return strings.Repeat("- ", n) },
		"keys":   func(n int) string { return stairs(n, "a:\n") },
		"both":   func(n int) string { return stairs(n, "a:\n", "-\n") },
		"an alias": func(n int) string {
			return "a: &a " + strings.Repeat("[", n-2) + strings.Repeat("]", n-2) + "\nb: [*a]"
		},
	} {
		within, past := []byte(nest(maxDepth)), []byte(nest(maxDepth+1))
		if !surveyAgrees(t, within) || !surveyAgrees(t, past) || CheckLimits(within) != nil || messageOf(CheckLimits(past)) != tooDeep {
			t.Errorf("%s: got %v within the limit, and %v past it", style, CheckLimits(within), CheckLimits(past))
		}
	}
}
