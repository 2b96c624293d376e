package cli

import (
	"bytes"
	"io"
	"strings"
)

// runForHelm4 runs the filter for a host that never shows stderr, and refuses
// empty output. A failure becomes a lone block scalar with status 0: that is no
// manifest, so Helm fails before it touches anything, and prints the text.
func runForHelm4(args []string, streams Streams) int {
	var messages bytes.Buffer
	out := &contentWatcher{Writer: streams.Out}
	status := run(args, Streams{streams.In, out, io.MultiWriter(&messages, streams.Err)})
	text := ""
	switch {
	case out.err != nil, status != exitOK && out.sawContent:
		return status
	case status != exitOK:
		// Helm reports a broken pipe instead if its input is left unread.
		if !isTerminal(streams.In) {
			_, _ = io.CopyN(io.Discard, streams.In, 1<<30)
		}
		text = "|\n  " + strings.ReplaceAll(strings.TrimSpace(messages.String()), "\n", "\n  ") + "\n"
	case !out.sawContent:
		text = "# podmoor: the input was empty\n"
	}
	if _, err := io.WriteString(streams.Out, text); err != nil {
		return exitTrouble
	}
	return exitOK
}

// contentWatcher notes whether anything but white space was written.
type contentWatcher struct {
	io.Writer
	sawContent bool
	err        error
}

func (w *contentWatcher) Write(text []byte) (n int, err error) {
	w.sawContent = w.sawContent || len(bytes.TrimSpace(text)) > 0
	n, w.err = w.Writer.Write(text)
	return n, w.err
}
