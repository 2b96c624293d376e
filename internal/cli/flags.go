package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/pflag"

	"github.com/podmoor/podmoor/internal/prose"
)

type options struct {
	patchFiles, inline          []string
	nodeSelectors, tolerations  []string
	priorityClass, storageClass string

	namespace string
	inventory []string
	strict    bool
	logFile   string

	previous            []string
	cluster             bool
	kubeconfig, context string
	keepExisting        bool

	stream, helm4 bool
	output        string
	destination   string
}

// The output formats.
const (
	formatText     = "text"
	formatJSON     = "json"
	formatMarkdown = "markdown"
)

type flagGroup func(*pflag.FlagSet, *options)

func patchFlags(f *pflag.FlagSet, o *options) {
	f.StringArrayVarP(&o.patchFiles, "patch", "p", nil, "a patch `FILE`; repeatable (default $PODMOOR_PATCH, or ./podmoor.yaml)")
	f.StringArrayVar(&o.inline, "inline", nil, "a patch as `YAML` text, layered after the files")
	f.StringArrayVar(&o.nodeSelectors, "node-selector", nil, "force the node label `K=V`, in one last rule")
	f.StringArrayVar(&o.tolerations, "toleration", nil, "add the toleration `K=V:EFFECT`, likewise")
	f.StringVar(&o.priorityClass, "priority-class", "", "force the priority class `NAME`, likewise")
	f.StringVar(&o.storageClass, "storage-class", "", "force the storage class `NAME`, likewise")
}

func contextFlags(f *pflag.FlagSet, o *options) {
	f.StringVarP(&o.namespace, "namespace", "n", "", "the release's namespace `NAME`, which Helm does not pass on")
	f.StringArrayVar(&o.inventory, "inventory", nil, "a `PATH` with classes, nodes, CRDs or KubeDirectorApps; repeatable")
}

func installedFlags(f *pflag.FlagSet, o *options) {
	f.StringArrayVar(&o.previous, "previous", nil, "a `PATH` with what is installed now; repeatable")
	f.BoolVar(&o.cluster, "cluster", false, "read what is installed, and the inventory, from the cluster")
	f.StringVar(&o.kubeconfig, "kubeconfig", "", "the kubeconfig `FILE` for --cluster")
	f.StringVar(&o.context, "context", "", "the kubeconfig's context `NAME` for --cluster")
	f.BoolVar(&o.keepExisting, "keep-existing", false, "let existing objects keep the values that cannot change")
	f.BoolVar(&o.strict, "strict", false, "treat warnings as errors")
	f.StringVar(&o.logFile, "log-file", "", "append findings to `FILE` too, since Helm hides them")
}

func filterFlags(f *pflag.FlagSet, o *options) {
	f.BoolVar(&o.stream, "stream", false, "write documents as they are done, not once all has succeeded")
	f.BoolVar(&o.helm4, "helm4", false, "for the Helm 4 plugin alone: fail in the way that Helm 4 shows")
}

func outputFlag(f *pflag.FlagSet, o *options) {
	f.StringVarP(&o.output, "output", "o", formatText, "the `FORMAT`: text, json or markdown")
}

func wrapFlags(f *pflag.FlagSet, o *options) {
	f.StringVarP(&o.destination, "destination", "d", "", "the `DIR` to put the copy in (default: the user's cache)")
}

func newFlagSet(cmd command, o *options) *pflag.FlagSet {
	flags := pflag.NewFlagSet(cmd.name, pflag.ContinueOnError)
	flags.SortFlags = false
	flags.SetOutput(io.Discard)
	for _, group := range cmd.flags {
		group(flags, o)
	}
	return flags
}

func (in *invocation) parse(cmd command, args []string) error {
	flags := newFlagSet(cmd, &in.options)
	err := flags.ParseAll(args, func(flag *pflag.Flag, value string) error {
		// Mostly a variable that was not set; read as "no value", it would quietly drop a patch.
		if value == "" {
			return fmt.Errorf("--%s has an empty value", flag.Name)
		}
		return flags.Set(flag.Name, value)
	})
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && flags.HasFlags() {
		var names []string
		flags.VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
		return fmt.Errorf("%w; did you mean --%s?", err, prose.Nearest(unknown.GetSpecifiedName(), names))
	} else if err != nil {
		return err
	}
	if in.args = flags.Args(); len(in.args) > 0 && (cmd.usage == "" || cmd.usage == "[flags]") {
		return fmt.Errorf("%s takes no arguments", cmd.name)
	}
	return in.validate()
}

func (o *options) validate() error {
	switch {
	case !slices.Contains([]string{"", formatText, formatJSON, formatMarkdown}, o.output):
		return fmt.Errorf("--output is text, json or markdown, not %q", o.output)
	case o.stream && o.helm4:
		return errors.New("--stream does not work under Helm 4, where a failure has to replace the whole output")
	case o.cluster && len(o.previous) > 0:
		return errors.New("--cluster and --previous both say what is installed; pass one")
	case o.keepExisting && !o.cluster && len(o.previous) == 0:
		return errors.New("--keep-existing needs --previous or --cluster to know what exists")
	case !o.cluster && o.kubeconfig+o.context != "":
		return errors.New("--kubeconfig and --context do nothing without --cluster")
	}
	return nil
}
