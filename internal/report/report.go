// Package report shows a run's result as text, JSON, Markdown or a diff.
package report

import (
	"encoding/json"
	"io"
	"strings"

	"golang.org/x/text/width"

	"github.com/podmoor/podmoor/internal/prose"
)

// Colour is whether text may hold ANSI colours.
type Colour bool

type shade string

const (
	plain  shade = ""
	bold   shade = "1"
	faint  shade = "2"
	red    shade = "31"
	green  shade = "32"
	yellow shade = "33"
	cyan   shade = "36"
)

func (c Colour) paint(s shade, text string) string {
	if !c || s == plain || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

// columns returns how wide text is in a terminal.
func columns(text string) int {
	n := 0
	for _, r := range text {
		n += runeColumns(r)
	}
	return n
}

func runeColumns(r rune) int {
	if r < 0x1100 {
		return 1
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

// wrap breaks text into lines of at most limit columns, at a space or other punctuation if it can.
func wrap(text string, limit int) []string {
	var lines []string
	for columns(text) > limit {
		fits, used := 0, 0
		for i, r := range text {
			if fits, used = i, used+runeColumns(r); used > limit {
				break
			}
		}
		cut := strings.LastIndexByte(text[:fits+1], ' ')
		if cut < fits/3 {
			cut = strings.LastIndexAny(text[:fits], "/=:,.-") + 1
		}
		if cut <= fits/3 {
			cut = fits
		}
		lines, text = append(lines, text[:cut]), strings.TrimLeft(text[cut:], " ")
	}
	return append(lines, text)
}

// markdown keeps text from being read as markup, in a table too.
func markdown(text string) string {
	var out strings.Builder
	for _, r := range prose.Printable(text) {
		if strings.ContainsRune("\\`*_[]<>|&~#!$", r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

func markdownRow(cells ...string) string {
	return "| " + strings.Join(cells, " | ") + " |\n"
}

func markdownHeader(titles ...string) string {
	return markdownRow(titles...) + strings.Repeat("|---", len(titles)) + "|\n"
}

func writeJSON[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
