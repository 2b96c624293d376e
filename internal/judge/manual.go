package judge

import (
	"path/filepath"
	"regexp"
	"testing"
)

// Block is a fenced example in the manual.
type Block struct {
	Page, Language string
	// Recipe is the name under which the end-to-end tests run it, or "".
	Recipe string
	Text   string
}

// Pages returns the manual's files.
func Pages() []string {
	docs, _ := filepath.Glob(Root("docs/*.md"))
	top, _ := filepath.Glob(Root("*.md"))
	return append(top, docs...)
}

// Manual returns every example in the manual.
func Manual(t testing.TB) []Block {
	t.Helper()
	var blocks []Block
	fence := regexp.MustCompile("(?ms)^```(\\w*)(?: e2e=([\\w-]+))?\n(.*?)^```$")
	for _, page := range Pages() {
		for _, match := range fence.FindAllStringSubmatch(string(File(t, page)), -1) {
			blocks = append(blocks, Block{page, match[1], match[2], match[3]})
		}
	}
	return blocks
}
