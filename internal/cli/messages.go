package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/podmoor/podmoor/internal/finding"
	"github.com/podmoor/podmoor/internal/prose"
	"github.com/podmoor/podmoor/internal/report"
)

func (in *invocation) openLog() error {
	if in.logFile == "" {
		return nil
	}
	file, err := os.OpenFile(in.logFile, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return fmt.Errorf("cannot open the log file: %w", err)
	}
	in.log = file
	return nil
}

func (in *invocation) appendToLog(text string) error {
	if in.log == nil || text == "" {
		return nil
	}
	if _, err := io.WriteString(in.log, text); err != nil {
		return fmt.Errorf("cannot write the log file: %w", err)
	}
	return nil
}

// say writes a line to stderr and the log.
func (in *invocation) say(message string) error {
	line := "podmoor: " + prose.Printable(message) + "\n"
	// If stderr is gone, there is nowhere left to complain.
	_, _ = io.WriteString(in.Err, line)
	return in.appendToLog(line)
}

// logFindings writes every finding to the log, unfolded.
func (in *invocation) logFindings(findings []finding.Finding) error {
	if in.log == nil {
		return nil
	}
	var lines strings.Builder
	for _, f := range findings {
		lines.WriteString(f.String() + "\n")
	}
	return in.appendToLog(lines.String())
}

// sayFindings is for the commands whose stdout carries something else.
func (in *invocation) sayFindings(findings []finding.Finding) {
	_, _ = io.WriteString(in.Err, report.FindingsText(findings, colourFor(in.Err)))
}

func (in *invocation) exit(err error) int {
	if in.log != nil {
		defer in.log.Close()
	}
	switch {
	case err == nil:
		return exitOK
	case errors.Is(err, errFindings):
		return exitFindings
	}
	for _, cause := range causes(err) {
		_ = in.say(cause.Error())
	}
	return exitTrouble
}

// causes undoes errors.Join, so that a line break left in a message can only be the user's, and is spelt out.
func causes(err error) []error {
	joined, ok := err.(interface{ Unwrap() []error })
	if !ok {
		return []error{err}
	}
	var all []error
	for _, cause := range joined.Unwrap() {
		all = append(all, causes(cause)...)
	}
	return all
}
