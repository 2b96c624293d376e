package cli

import (
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/podmoor/podmoor/internal/catalog"
	"github.com/podmoor/podmoor/internal/patch"
	"github.com/podmoor/podmoor/internal/report"
)

const overview = `podmoor forces nodeSelector, tolerations, priorityClassName and storageClassName onto every
workload and claim in rendered Kubernetes manifests.

  podmoor [flags] [PATCH]                patch the manifests on stdin, to stdout
  podmoor explain [flags] [FILE|DIR...]  every workload and claim: old value, new value, which rule
  podmoor diff [flags] [FILE|DIR...]     unified diff; exit 1 if anything would change
  podmoor check [flags] [FILE|DIR...]    findings only; works without a patch too
  podmoor wrap [flags] CHART [-d DIR]    a copy of the chart whose hooks are patched under Helm 3
  podmoor kinds | schema | version | help [COMMAND]

  helm install NAME CHART --post-renderer podmoor --post-renderer-args=--patch=prod.yaml

Exit 0: done. 1: a finding of error level, or a diff. 2: bad usage, patch or input, or failed I/O.
`

func usage(cmd command) string {
	text := overview
	if cmd.name != "" {
		text = fmt.Sprintf("Usage: podmoor %s %s\n", cmd.name, cmd.usage)
	}
	if flags := newFlagSet(cmd, &options{}); flags.HasFlags() {
		text += "\nFlags:\n" + flags.FlagUsagesWrapped(100)
	}
	return text
}

func (in *invocation) help() error {
	name := ""
	if len(in.args) > 0 {
		name = in.args[0]
	}
	cmd, ok := findCommand(name)
	if !ok {
		return fmt.Errorf("there is no command %q; `podmoor help` lists them", name)
	}
	return in.print(usage(cmd))
}

func (in *invocation) kinds() error {
	p, err := in.loadPatch()
	if err != nil {
		return err
	}
	kinds := catalog.New(p.Kinds).Kinds()
	switch in.output {
	case formatJSON:
		return errors.New("kinds prints text or markdown")
	case formatMarkdown:
		return outputError(report.KindsMarkdown(in.Out, kinds))
	}
	return outputError(report.KindsText(in.Out, kinds))
}

func (in *invocation) schema() error { return in.print(patch.Schema) }

func (in *invocation) version() error {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return errors.New("this binary has no build information")
	}
	return in.print(fmt.Sprintf("podmoor %s, built with %s\n", info.Main.Version, info.GoVersion))
}
