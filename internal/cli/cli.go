// Package cli is the command line.
package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"
	"golang.org/x/term"

	"github.com/podmoor/podmoor/internal/report"
)

// The exit codes.
const (
	exitOK = 0
	// exitFindings is for a finding of error level, or a diff that is not empty.
	exitFindings = 1
	// exitTrouble is for bad usage, a bad patch or input, or failed I/O.
	exitTrouble = 2
)

// errFindings ends a command that has already said why.
var errFindings = errors.New("findings")

// Streams is a process's standard streams.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// invocation is one run of a command.
type invocation struct {
	Streams
	options
	args []string
	log  io.WriteCloser
}

type command struct {
	name, usage string
	flags       []flagGroup
	run         func(*invocation) error
}

func commands() []command {
	view := []flagGroup{patchFlags, contextFlags, installedFlags}
	return []command{
		{"", "[flags] [PATCH]", append(view, filterFlags), (*invocation).filter},
		{"explain", "[flags] [FILE|DIR...]", append(view, outputFlag), (*invocation).explain},
		{"diff", "[flags] [FILE|DIR...]", view, (*invocation).diff},
		{"check", "[flags] [FILE|DIR...]", append(view, outputFlag), (*invocation).check},
		{"wrap", "[flags] CHART", []flagGroup{patchFlags, contextFlags, wrapFlags}, (*invocation).wrap},
		{"kinds", "[flags]", []flagGroup{patchFlags, outputFlag}, (*invocation).kinds},
		{"schema", "", nil, (*invocation).schema},
		{"version", "", nil, (*invocation).version},
		{"help", "[COMMAND]", nil, (*invocation).help},
	}
}

// findCommand returns the command of a name; "" is the filter.
func findCommand(name string) (command, bool) {
	all := commands()
	i := slices.IndexFunc(all, func(c command) bool { return c.name == name })
	return all[max(i, 0)], i >= 0
}

// Main runs the command line, and returns the exit code.
func Main(args []string, streams Streams) int {
	if slices.Contains(args, "--helm4") {
		return runForHelm4(args, streams)
	}
	return run(args, streams)
}

func run(args []string, streams Streams) int {
	cmd, _ := findCommand("")
	if len(args) > 0 && args[0] != "" {
		if named, ok := findCommand(strings.Replace(args[0], "--version", "version", 1)); ok {
			cmd, args = named, args[1:]
		}
	}
	in := &invocation{Streams: streams}
	err := in.parse(cmd, args)
	if errors.Is(err, pflag.ErrHelp) {
		err = in.print(usage(cmd))
	} else if err == nil {
		if err = in.openLog(); err == nil {
			err = cmd.run(in)
		}
	}
	return in.exit(err)
}

// print writes to stdout.
func (in *invocation) print(text string) error {
	_, err := io.WriteString(in.Out, text)
	return outputError(err)
}

func outputError(err error) error {
	if err != nil {
		return fmt.Errorf("cannot write the output: %w", err)
	}
	return nil
}

func isTerminal[Stream any](stream Stream) bool {
	file, ok := any(stream).(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func colourFor(w io.Writer) report.Colour {
	return report.Colour(isTerminal(w) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb")
}
