package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/podmoor/podmoor/internal/krm"
	"github.com/podmoor/podmoor/internal/manifest"
	"github.com/podmoor/podmoor/internal/patch"
	"github.com/podmoor/podmoor/internal/pipeline"
	"github.com/podmoor/podmoor/internal/prose"
	"github.com/podmoor/podmoor/internal/report"
)

func (in *invocation) filter() error {
	if err := in.takePatchArgument(); err != nil {
		return err
	}
	stdin, err := in.stdin("")
	if err != nil {
		return err
	}
	// A mistake in the patch is reported at once, without waiting for input.
	sources, err := in.givenPatch()
	if err != nil {
		return err
	}
	p, err := patch.Load(sources...)
	if err != nil {
		return err
	}
	call, input, err := krm.Detect(stdin)
	if err != nil {
		return err
	}
	if len(sources) == 0 || call != nil {
		if p, err = loadRequiredPatch(append(call.Patch(), sources...)); err != nil {
			return err
		}
	}
	pipe, err := in.newPipeline(p, pipeline.Filter)
	if err != nil {
		return err
	}
	var result *pipeline.Result
	if in.stream && call == nil {
		result, err = pipe.Stream(input, in.Out)
	} else {
		result, err = pipe.Run(input)
	}
	if err != nil {
		return err
	}
	defer result.Output.Close()
	return in.deliver(result, call != nil)
}

func loadRequiredPatch(given []patch.Source) (*patch.Patch, error) {
	sources, err := orDefaultPatch(given)
	if err != nil {
		return nil, err
	} else if len(sources) == 0 {
		return nil, errNoPatch
	}
	return patch.Load(sources...)
}

// takePatchArgument never takes an argument for manifests, so that a stray one cannot stand in for a release.
func (in *invocation) takePatchArgument() error {
	if len(in.args) == 0 {
		return nil
	}
	if _, err := os.Stat(in.args[0]); err != nil && !looksLikePath(in.args[0]) {
		var names []string
		for _, cmd := range commands()[1:] {
			names = append(names, cmd.name)
		}
		return fmt.Errorf("%q is no patch file, and a command has to come first; did you mean `podmoor %s`?", in.args[0], prose.Nearest(in.args[0], names))
	}
	if len(in.args) > 1 {
		return errors.New("the filter reads manifests from stdin, and takes one patch file at most; give more with --patch")
	}
	in.patchFiles = append(in.patchFiles, in.args[0])
	return nil
}

func looksLikePath(argument string) bool { return strings.ContainsAny(argument, `./\`) }

// stdin returns the input, unless a person would have to type it.
func (in *invocation) stdin(commandName string) (manifest.Blocks, error) {
	if isTerminal(in.In) {
		cmd, _ := findCommand(commandName)
		_, _ = io.WriteString(in.Err, usage(cmd)+"\n")
		return nil, errors.New("stdin is a terminal; pipe manifests in")
	}
	return manifest.Scan(manifest.Stdin, in.In), nil
}

// deliver writes the findings, and the output if none is an error.
func (in *invocation) deliver(result *pipeline.Result, isKRMCall bool) error {
	in.sayFindings(result.Findings)
	err := in.logFindings(result.Findings)
	switch {
	case err != nil:
	case isKRMCall:
		// A function's caller reads the results of a failure too, and drops the items.
		err = in.answerKRMCall(result)
	case !result.Failed():
		err = result.Output.Write(in.Out)
	}
	if err == nil && result.Failed() {
		_ = in.say("stopped by " + report.Tally(result.Findings))
		return errFindings
	}
	return err
}

func (in *invocation) answerKRMCall(result *pipeline.Result) error {
	var patched bytes.Buffer
	if err := result.Output.Write(&patched); err != nil {
		return err
	}
	answer, err := krm.WithResults(patched.Bytes(), result.Findings)
	if err != nil {
		return err
	}
	return in.print(string(answer))
}
