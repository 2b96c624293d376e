package wrap

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"helm.sh/helm/v3/pkg/chart"
	"helm.sh/helm/v3/pkg/chart/loader"
)

const ignoreFile = ".helmignore"

func checkOutside(destination, source string) error {
	original, err := os.Stat(source)
	if err != nil {
		return err
	}
	dir, err := filepath.Abs(destination)
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if info, statErr := os.Stat(dir); statErr == nil && os.SameFile(info, original) {
			return fmt.Errorf("the destination %s is inside the chart, which would change it; choose another with --destination", destination)
		}
	}
	return err
}

// save writes the chart under a name that changes with its content: Terraform notices nothing else.
func (f files) save(destination, name string) (string, error) {
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(f)) {
		fmt.Fprintf(hash, "%q %d %s", name, len(f[name]), f[name])
	}
	target, err := filepath.Abs(filepath.Join(destination, fmt.Sprintf("%s-%x", name, hash.Sum(nil)[:6])))
	if err != nil || f.areLoadedFrom(target) {
		return target, err
	}
	if err := f.replace(target); err != nil {
		return "", fmt.Errorf("cannot write the wrapped chart: %w", err)
	}
	return target, nil
}

// replace builds the chart beside its target, so that nobody sees half of it.
func (f files) replace(target string) error {
	if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp(filepath.Dir(target), ".podmoor-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	staged := filepath.Join(scratch, "chart")
	for name, data := range f {
		if !filepath.IsLocal(name) {
			return fmt.Errorf("the file %q is outside the chart", name)
		}
		path := filepath.Join(staged, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, data, 0o644)); err != nil {
			return err
		}
	}
	// The ignore file has done its work, but would now also reach into subcharts that were packed.
	if !f.areLoadedFrom(staged) && (os.Remove(filepath.Join(staged, ignoreFile)) != nil || !f.areLoadedFrom(staged)) {
		return errors.New("unpacked, the chart loads with other files than before; look for hidden files in its templates")
	}
	// Another run may have got there first, with the same bytes.
	if os.Rename(staged, target) == nil || f.areLoadedFrom(target) {
		return nil
	}
	return errors.Join(os.RemoveAll(target), os.Rename(staged, target))
}

// areLoadedFrom reports whether Helm reads exactly these files from a directory, its ignore file apart.
func (f files) areLoadedFrom(dir string) bool {
	loaded, err := loader.LoadDir(dir)
	have, want := files{}, maps.Clone(f)
	if err != nil || have.add(loaded, "", func(*chart.Chart, files) error { return nil }) != nil {
		return false
	}
	delete(have, ignoreFile)
	delete(want, ignoreFile)
	return maps.EqualFunc(have, want, bytes.Equal)
}
