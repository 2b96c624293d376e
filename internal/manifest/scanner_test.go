package manifest

import (
	"bytes"
	"strings"
	"testing"
)

func TestKeptBlocksSurviveTheScan(t *testing.T) {
	for _, length := range []int{100, shortRead, longRead, maxDocumentBytes/2 + 1} {
		input := "a: 1\n---\n" + strings.Repeat("b", length) + "\n---\nc: 3\n---\n" + strings.Repeat("d", 2*longRead) + "\n---\ne: 5"
		var kept [][]byte
		for block, err := range Scan("f", strings.NewReader(input)) {
			if err != nil {
				t.Fatal(err)
			}
			kept = append(kept, block.Kept().Text)
		}
		if string(bytes.Join(kept, nil)) != input {
			t.Errorf("a document of %d bytes: the blocks are not the input", length)
		}
	}
}

func TestLastSeparatorAtEveryOffset(t *testing.T) {
	const length = 3000
	for at := range length - len(separator) {
		text := bytes.Repeat([]byte("x"), length)
		copy(text[at:], separator)
		if got, beyond := lastSeparator(text, 0), lastSeparator(text, at+1); got != at || beyond != -1 {
			t.Fatalf("at %d: got %d, and %d after it", at, got, beyond)
		}
	}
}
