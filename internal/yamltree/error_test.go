package yamltree

import (
	"errors"
	"testing"
)

func TestSyntaxErrorsNameTheirLine(t *testing.T) {
	for _, fault := range []string{`b: {"c" "d"}`, `b: ["c" "d"]`, "b: ]", "b: 'c' d", "b: !c!d e", "b: c: d", "b: @", "b: *c"} {
		_, err := Parse([]byte("a: 1\n\n" + fault + "\n"))
		if got, ok := errors.AsType[*Error](err); !ok || got.Line != 3 {
			t.Errorf("%s: got %v, want line 3", fault, err)
		}
	}
}
