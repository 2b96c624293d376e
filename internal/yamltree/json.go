package yamltree

import (
	"bytes"
	"encoding/json"
	"strconv"
	"unicode/utf8"

	kjson "k8s.io/apimachinery/pkg/util/json"
)

// Decode fills one of Kubernetes' types from a resolved node, as the API server would.
func Decode[T any](node *Node, into *T) error {
	return kjson.Unmarshal(AppendJSON(nil, node), into)
}

// AppendJSON appends a resolved node as compact JSON.
func AppendJSON(out []byte, node *Node) []byte {
	if IsNull(node) {
		return append(out, "null"...)
	}
	if IsScalar(node) {
		text := Text(node)
		if kind := TypeOf(node); kind == TypeBool || kind == TypeNumber && json.Valid([]byte(text)) {
			return append(out, text...)
		}
		return AppendJSONString(out, text)
	}
	brackets := "[]"
	if IsMapping(node) {
		brackets = "{}"
	}
	out = append(out, brackets[0])
	for i, child := range node.Content {
		isKey := IsMapping(node) && i%2 == 0
		if i > 0 && (isKey || IsSequence(node)) {
			out = append(out, ',')
		}
		if isKey {
			out = append(AppendJSONString(out, child.Value), ':')
		} else {
			out = AppendJSON(out, child)
		}
	}
	return append(out, brackets[1])
}

// AppendJSONString appends text in quotes that JSON and YAML read alike. YAML
// refuses or folds some characters that encoding/json leaves bare.
func AppendJSONString(out []byte, text string) []byte {
	out = append(out, '"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out = append(out, '\\', byte(r))
		case r >= '\b' && r <= '\r' && r != '\v':
			out = append(out, '\\', "btnvfr"[r-'\b'])
		case r > 0xffff || strconv.IsPrint(r):
			out = utf8.AppendRune(out, r)
		default:
			out = append(append(out, `\u`...), strconv.FormatInt(int64(r)+0x10000, 16)[1:]...)
		}
	}
	return append(out, '"')
}

// withYAMLEscapes respells the JSON strings that the YAML parser refuses, those
// with \/ or a surrogate pair. Padding keeps every node at its line and column.
func withYAMLEscapes(text []byte) []byte {
	if !bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) || !hasJSONOnlyEscape(text) || !json.Valid(text) {
		return text
	}
	respelled := make([]byte, 0, len(text))
	for {
		start := bytes.IndexByte(text, '"')
		if start < 0 {
			return append(respelled, text...)
		}
		end := QuotedEnd(text, start)
		quoted := text[start:end]
		respelled = append(respelled, text[:start]...)
		var value string
		if hasJSONOnlyEscape(quoted) && json.Unmarshal(quoted, &value) == nil {
			width := utf8.RuneCount(quoted)
			quoted = AppendJSONString(nil, value)
			quoted = append(quoted, bytes.Repeat([]byte(" "), max(width-utf8.RuneCount(quoted), 0))...)
		}
		respelled, text = append(respelled, quoted...), text[end:]
	}
}

func hasJSONOnlyEscape(text []byte) bool {
	return bytes.Contains(text, []byte(`\/`)) || bytes.Contains(text, []byte(`\ud`)) || bytes.Contains(text, []byte(`\uD`))
}

// QuotedEnd returns the offset after the quoted scalar that starts at text[start].
func QuotedEnd(text []byte, start int) int {
	quote := text[start]
	for i := start + 1; i < len(text); i++ {
		switch {
		case quote == '"' && text[i] == '\\', quote == '\'' && bytes.HasPrefix(text[i:], []byte("''")):
			i++
		case text[i] == quote:
			return i + 1
		}
	}
	return len(text)
}
