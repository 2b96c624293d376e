package report

import (
	"bytes"
	"slices"
	"strings"

	"github.com/podmoor/podmoor/internal/pipeline"
	"github.com/podmoor/podmoor/internal/yamledit"
)

// mask stands for one byte of a Secret, so that offsets stay right. YAML cannot hold it.
const mask = 0

// withoutSecrets joins the chunks of one file, with every Secret masked.
func withoutSecrets(chunks []pipeline.Chunk) (text []byte, edits []yamledit.Edit) {
	for _, chunk := range chunks {
		offset := len(text)
		text = append(text, chunk.Text...)
		for _, secret := range chunk.Secrets {
			maskText(text[offset:][secret.Start:secret.End])
		}
		for _, edit := range chunk.Edits {
			shifted := yamledit.Edit{Span: edit.Shifted(offset), Text: edit.Text}
			// Where a Secret is written anew along with its neighbours, so is its data.
			if slices.Contains(text[shifted.Start:shifted.End], mask) {
				masked := []byte(edit.Text)
				maskText(masked)
				shifted.Text = string(masked)
			}
			edits = append(edits, shifted)
		}
	}
	return text, edits
}

// maskText spares line ends, indentation, and the lines that only say what a document is.
func maskText(text []byte) {
	for line := range bytes.Lines(text) {
		content := bytes.TrimRight(line, "\r\n")
		if slices.Contains([]string{"---", "apiVersion: v1", "kind: Secret"}, string(content)) || bytes.HasPrefix(content, []byte("# Source: ")) {
			continue
		}
		content = bytes.TrimLeft(content, " ")
		for i := range content {
			content[i] = mask
		}
	}
}

// showMasks puts one word in place of each masked stretch, so that its length stays hidden too.
func showMasks(line string) string {
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(line, string(rune(mask)))
		if !found {
			return out.String() + line
		}
		out.WriteString(before + "(Secret)")
		line = strings.TrimLeft(rest, string(rune(mask)))
	}
}
