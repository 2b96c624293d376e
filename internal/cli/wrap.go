package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/podmoor/podmoor/internal/wrap"
)

func (in *invocation) wrap() error {
	if len(in.args) != 1 {
		return errors.New("wrap takes one chart: a directory or a .tgz")
	}
	p, err := in.loadPatch()
	if err != nil {
		return err
	} else if len(p.Rules) == 0 {
		return errNoPatch
	}
	known, err := in.loadInventory(p)
	if err != nil {
		return err
	}
	if in.destination == "" {
		cache, err := os.UserCacheDir()
		if err != nil {
			return fmt.Errorf("%w; pass --destination", err)
		}
		in.destination = filepath.Join(cache, "podmoor", "charts")
	}
	path, err := wrap.Chart(in.args[0], in.destination, wrap.Settings{Patch: p, Namespace: in.namespace, StaticClasses: known.StaticClasses()})
	if err != nil {
		return err
	}
	return in.print(path + "\n")
}
