package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/podmoor/podmoor/internal/cluster"
	"github.com/podmoor/podmoor/internal/inventory"
	"github.com/podmoor/podmoor/internal/patch"
	"github.com/podmoor/podmoor/internal/pipeline"
	"github.com/podmoor/podmoor/internal/upgrade"
	"github.com/podmoor/podmoor/internal/yamledit"
	"github.com/podmoor/podmoor/internal/yamltree"
)

const (
	patchVariable    = "PODMOOR_PATCH"
	defaultPatchFile = "podmoor.yaml"
)

var errNoPatch = errors.New("no patch: pass --patch FILE, set " + patchVariable + ", or put " + defaultPatchFile + " in the working directory")

// givenPatch returns the layers that the arguments give.
func (in *invocation) givenPatch() ([]patch.Source, error) {
	sources, err := patch.ReadFiles(in.patchFiles)
	if err != nil {
		return nil, err
	}
	for _, text := range in.inline {
		sources = append(sources, patch.Source{Name: "--inline", Text: []byte(text)})
	}
	rule, err := in.quickRule()
	if rule != nil {
		sources = append(sources, patch.Source{Name: "flags", Root: rule})
	}
	return sources, err
}

// quickRule returns the rule that the flags for the four fields make, or nil.
func (in *invocation) quickRule() (*yamltree.Node, error) {
	rule := yamledit.NewDraft(nil)
	for _, labels := range in.nodeSelectors {
		// No label holds a comma, so kubectl's a=b,c=d is unambiguous.
		for label := range strings.SplitSeq(labels, ",") {
			key, value, ok := strings.Cut(label, "=")
			if !ok {
				return nil, fmt.Errorf("--node-selector takes KEY=VALUE, not %q", label)
			}
			rule.Set(yamltree.Keys("nodeSelector", key), yamltree.String(value))
		}
	}
	for i, toleration := range in.tolerations {
		rule.Set(yamltree.Keys("tolerations").Item(i, ""), yamltree.String(toleration))
	}
	if in.priorityClass != "" {
		rule.Set(yamltree.Keys("priorityClassName"), yamltree.String(in.priorityClass))
	}
	if in.storageClass != "" {
		rule.Set(yamltree.Keys("storageClassName"), yamltree.String(in.storageClass))
	}
	return rule.Root(), nil
}

// orDefaultPatch falls back on the environment and the working directory. It returns none if they have no patch either.
func orDefaultPatch(given []patch.Source) ([]patch.Source, error) {
	if len(given) > 0 {
		return given, nil
	}
	if path := os.Getenv(patchVariable); path != "" {
		return patch.ReadFiles([]string{path})
	}
	if _, err := os.Lstat(defaultPatchFile); errors.Is(err, os.ErrNotExist) {
		return nil, nil
	}
	return patch.ReadFiles([]string{defaultPatchFile})
}

// loadPatch loads the given or the default patch. Without either, it is empty.
func (in *invocation) loadPatch() (*patch.Patch, error) {
	sources, err := in.givenPatch()
	if err == nil {
		sources, err = orDefaultPatch(sources)
	}
	if err != nil {
		return nil, err
	}
	return patch.Load(sources...)
}

func (in *invocation) loadInventory(p *patch.Patch) (*inventory.Inventory, error) {
	return inventory.Load(slices.Concat(p.Inventory, in.inventory))
}

func (in *invocation) newPipeline(p *patch.Patch, purpose pipeline.Purpose) (_ *pipeline.Pipeline, err error) {
	p.Policy.Strict = p.Policy.Strict || in.strict
	config := pipeline.Config{Patch: p, Purpose: purpose, Namespace: in.namespace, KeepExisting: in.keepExisting}
	if config.Inventory, err = in.loadInventory(p); err != nil {
		return nil, err
	}
	if len(in.previous) > 0 {
		config.Installed, err = upgrade.LoadPrevious(in.previous)
	} else if in.cluster {
		err = in.readCluster(&config)
	}
	return pipeline.New(config), err
}

func (in *invocation) readCluster(config *pipeline.Config) error {
	client, err := cluster.Connect(in.kubeconfig, in.context)
	if err != nil {
		return err
	}
	// Helm does not pass on its own --kube-context, so this may not be the one that it installs to.
	if err := in.say(fmt.Sprintf("reading context %q at %s", client.Context, client.Server)); err != nil {
		return err
	}
	live, err := client.Inventory(config.Patch.Policy)
	if err == nil {
		config.Installed, config.Inventory = client, live.With(config.Inventory)
	}
	return err
}
