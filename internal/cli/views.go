package cli

import (
	"fmt"
	"io"

	"github.com/podmoor/podmoor/internal/manifest"
	"github.com/podmoor/podmoor/internal/patch"
	"github.com/podmoor/podmoor/internal/pipeline"
	"github.com/podmoor/podmoor/internal/report"
)

func (in *invocation) explain() error {
	p, result, err := in.view("explain", pipeline.Explain)
	if err != nil {
		return err
	}
	explanation := report.Explanation{Result: result, Patched: len(p.Rules) > 0}
	switch in.output {
	case formatJSON:
		err = explanation.JSON(in.Out)
	case formatMarkdown:
		err = explanation.Markdown(in.Out)
	default:
		err = explanation.Text(in.Out, colourFor(in.Out))
	}
	return conclude(result.Failed(), err)
}

func (in *invocation) diff() error {
	_, result, err := in.view("diff", pipeline.Diff)
	if err != nil {
		return err
	}
	defer result.Output.Close()
	changed, err := report.Diff(in.Out, result.Output.Chunks(), colourFor(in.Out))
	in.sayFindings(result.Findings)
	return conclude(changed || result.Failed(), err)
}

func (in *invocation) check() error {
	_, result, err := in.view("check", pipeline.Check)
	if err != nil {
		return err
	}
	tally := report.Tally(result.Findings)
	switch in.output {
	case formatJSON:
		err = report.FindingsJSON(in.Out, result.Findings)
	case formatMarkdown:
		_, err = io.WriteString(in.Out, "**"+tally+"**\n\n"+report.FindingsMarkdown(result.Findings))
	default:
		if _, err = io.WriteString(in.Out, report.FindingsText(result.Findings, colourFor(in.Out))); err == nil {
			_, _ = io.WriteString(in.Err, "podmoor: "+tally+"\n")
		}
	}
	return conclude(result.Failed(), err)
}

func conclude(failed bool, writeErr error) error {
	if writeErr == nil && failed {
		return errFindings
	}
	return outputError(writeErr)
}

// view runs the pipeline over the files in the arguments, or stdin.
func (in *invocation) view(name string, purpose pipeline.Purpose) (*patch.Patch, *pipeline.Result, error) {
	p, err := in.loadPatch()
	if err != nil {
		return nil, nil, err
	}
	if purpose == pipeline.Diff && len(p.Rules) == 0 {
		return nil, nil, errNoPatch
	}
	input, err := in.input(name)
	if err != nil {
		return nil, nil, err
	}
	pipe, err := in.newPipeline(p, purpose)
	if err != nil {
		return nil, nil, err
	}
	result, err := pipe.Run(input)
	if err != nil {
		return nil, nil, err
	}
	if err := in.logFindings(result.Findings); err != nil {
		result.Output.Close()
		return nil, nil, err
	}
	return p, result, nil
}

func (in *invocation) input(commandName string) (manifest.Blocks, error) {
	if len(in.args) == 0 || len(in.args) == 1 && in.args[0] == "-" {
		return in.stdin(commandName)
	}
	var files []string
	for _, path := range in.args {
		more, err := manifest.Files(path)
		if err != nil {
			return nil, fmt.Errorf("cannot read the input: %w", err)
		} else if len(more) == 0 {
			return nil, fmt.Errorf("%s holds no .yaml, .yml or .json file; check the path", path)
		}
		files = append(files, more...)
	}
	return manifest.ScanFiles(files), nil
}
