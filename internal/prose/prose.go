// Package prose puts users' text into messages.
package prose

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
)

// Printable spells out control and invisible characters, so that a name can
// neither break a line nor drive a terminal.
func Printable(text string) string {
	if !strings.ContainsFunc(text, isUnprintable) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if isUnprintable(r) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func isUnprintable(r rune) bool { return !unicode.IsPrint(r) || r == unicode.ReplacementChar }

// List joins words as "a, b and c", with the given conjunction.
func List[T ~string](words []T, conjunction string) string {
	var out strings.Builder
	for i, word := range words {
		if i == len(words)-1 && i > 0 {
			out.WriteString(" " + conjunction + " ")
		} else if i > 0 {
			out.WriteString(", ")
		}
		out.WriteString(string(word))
	}
	return out.String()
}

// Some lists at most limit words, and counts the rest.
func Some(words []string, limit int) string {
	if len(words) <= limit {
		return List(words, "and")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(words[:limit], ", "), len(words)-limit)
}

// Count returns "1 claim" or "2 claims".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

// Nearest returns the known word that is spelt most like a wrong one.
func Nearest[T ~string](wrong string, known []T) T {
	var nearest T
	least := -1
	wrong = strings.ToLower(wrong)
	for _, word := range known {
		lower := strings.ToLower(string(word))
		distance := 2 * levenshtein.ComputeDistance(wrong, lower)
		// A word that is cut short or runs on is nearer than its length suggests.
		if distance > 3 && len(wrong) > 2 && (strings.Contains(lower, wrong) || strings.Contains(wrong, lower)) {
			distance = 3 + distance/8
		}
		if least < 0 || distance < least {
			nearest, least = word, distance
		}
	}
	return nearest
}

// Class quotes the name of a class that may be absent.
func Class(name *string) string {
	if name == nil {
		return "no class"
	}
	return strconv.Quote(*name)
}
