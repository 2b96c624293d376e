package wrap

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"text/template/parse"
)

// rewrite turns a template's body into a named template whose output goes
// through the helper. The body keeps its line numbers.
func rewrite(text, namePattern string) (string, error) {
	before, err := parseTemplates(text)
	if err != nil {
		return "", err
	}
	if parse.IsEmptyTree(before[""].Root) {
		return text, nil
	}
	name := fmt.Sprintf("podmoor.%x", sha256.Sum256([]byte(text)))[:len("podmoor.")+16]
	body, defines := hoistDefines(text)
	if strings.HasSuffix(body, "{") {
		body += ` {{- /* keeps the brace apart */}}`
	}
	rewritten := fmt.Sprintf(`{{define %q}}%s{{end}}%s{{include "podmoor.template" (list %[1]q %[4]s .)}}`, name, body, defines, strconv.Quote(namePattern))

	// Go's own parser has to agree that nothing but the name is new.
	after, err := parseTemplates(rewritten)
	before[name] = before[""]
	delete(before, "")
	for defined, tree := range before {
		if err != nil || after[defined] == nil || after[defined].Root.String() != tree.Root.String() {
			return "", errors.New("the rewrite would change what it renders; move its defines to a file whose name starts with _")
		}
		if strings.Contains(defined, "/templates/") {
			return "", fmt.Errorf("it defines %q, which would override a wrapped template; rename that", defined)
		}
	}
	return rewritten, nil
}

// parseTemplates returns a file's defines by name, and its body under "".
func parseTemplates(text string) (map[string]*parse.Tree, error) {
	trees := map[string]*parse.Tree{}
	body := parse.New("")
	body.Mode = parse.SkipFuncCheck
	_, err := body.Parse(text, "", "", trees)
	return trees, err
}

// hoistDefines takes the defines out of a template, since one cannot stand inside another.
func hoistDefines(text string) (body, defines string) {
	action := regexp.MustCompile(`(?s)\{\{(-\s)?(?:/\*.*?\*/|\s*(\w*)(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|` + "`[^`]*`|[^\"'`]" + `)*?)(\s-)?\}\}`)
	depth, done, start, trimsBefore := 0, 0, -1, ""
	for _, at := range action.FindAllStringSubmatchIndex(text, -1) {
		group := func(n int) string { return text[max(at[2*n], 0):max(at[2*n+1], 0)] }
		switch group(2) {
		case "define":
			depth, start, trimsBefore = depth+1, at[0], group(1)
		case "if", "range", "with", "block":
			depth++
		case "end":
			if depth--; depth == 0 && start >= 0 {
				define := text[start:at[1]]
				// A comment takes its place, with its lines and its trimming.
				body += text[done:start] + "{{" + trimsBefore + "/*" + strings.Repeat("\n", strings.Count(define, "\n")) + "*/" + group(3) + "}}"
				defines, done, start = defines+define, at[1], -1
			}
		}
	}
	return body + text[done:], defines
}
