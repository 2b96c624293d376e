package judge

import (
	"io"
	"strings"
)

// Input is a text that need not fit in memory.
type Input []repeat

type repeat struct {
	text  string
	count int
}

// Size returns the length of the text.
func (in Input) Size() (size int) {
	for _, r := range in {
		size += len(r.text) * r.count
	}
	return size
}

// Reader returns the text.
func (in Input) Reader() io.Reader {
	var readers []io.Reader
	for _, r := range in {
		batch := strings.Repeat(r.text, min(r.count, 1+(64<<10)/len(r.text)))
		readers = append(readers, io.LimitReader(&cycle{text: batch}, int64(len(r.text)*r.count)))
	}
	return io.MultiReader(readers...)
}

type cycle struct {
	text string
	at   int
}

func (c *cycle) Read(p []byte) (int, error) {
	for rest := p; len(rest) > 0; {
		n := copy(rest, c.text[c.at:])
		rest, c.at = rest[n:], (c.at+n)%len(c.text)
	}
	return len(p), nil
}

func once(text string) Input { return Input{{text, 1}} }

// filled repeats a text between two others, and adds spaces after the last, to make an exact size.
func filled(size int, head, text, tail string) Input {
	room := size - len(head) - len(tail) - len("\n")
	return Input{{head, 1}, {text, room / len(text)}, {tail + "\n", 1}, {" ", room % len(text)}}
}
