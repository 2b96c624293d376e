// Package wrap copies a chart so that its hooks come out patched, although
// Helm 3 never passes them to a post-renderer.
//
// Each template's body becomes a named template, and the file passes what that
// renders through hooks.tpl. Files keep their names, so the order in which
// defines override each other, .Template.Name and includes by path stay as they were.
package wrap

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"helm.sh/helm/v3/pkg/chart"
	"helm.sh/helm/v3/pkg/chart/loader"

	"github.com/podmoor/podmoor/internal/inventory"
	"github.com/podmoor/podmoor/internal/patch"
)

const helperFile = "templates/_podmoor.tpl"

// Settings is what the wrapped chart's hooks are patched with.
type Settings struct {
	Patch *patch.Patch
	// Namespace, if set, stands in for the release's.
	Namespace     string
	StaticClasses map[string]bool
}

// files is a chart's files, by their slash-separated paths.
type files map[string][]byte

// Chart writes the copy of a chart into a directory, and returns its path.
func Chart(source, destination string, settings Settings) (string, error) {
	original, err := loader.Load(source)
	if err != nil {
		return "", fmt.Errorf("cannot load the chart %s: %w", source, err)
	}
	if err := checkOutside(destination, source); err != nil {
		return "", err
	}
	copied := files{}
	if err := copied.add(original, "", rewriteTemplates); err != nil {
		return "", err
	}
	hasStaticClass := slices.ContainsFunc(slices.Collect(maps.Values(copied)), func(text []byte) bool {
		return strings.Contains(string(text), inventory.NoProvisioner)
	})
	if copied[helperFile], err = helper(settings, hasStaticClass); err != nil {
		return "", err
	}
	return copied.save(destination, original.Name())
}

// add takes in a chart's files, with its subcharts unpacked, after edit has had its way with each chart's own.
func (f files) add(c *chart.Chart, dir string, edit func(*chart.Chart, files) error) error {
	own := files{}
	for _, file := range c.Raw {
		// What else is under charts/ comes with the subcharts.
		if !strings.HasPrefix(file.Name, "charts/") || path.Ext(file.Name) == ".prov" && path.Dir(file.Name) == "charts" {
			own[file.Name] = file.Data
		}
	}
	if err := edit(c, own); err != nil {
		return err
	}
	for name, data := range own {
		f[path.Join(dir, name)] = data
	}
	for _, subchart := range c.Dependencies() {
		name := subchart.Name()
		if slices.ContainsFunc(c.Dependencies(), func(other *chart.Chart) bool { return other != subchart && other.Name() == name }) {
			name += "-" + subchart.Metadata.Version
		}
		if err := f.add(subchart, path.Join(dir, "charts", name), edit); err != nil {
			return err
		}
	}
	return nil
}

func rewriteTemplates(c *chart.Chart, own files) error {
	if _, wrapped := own[helperFile]; wrapped {
		return fmt.Errorf("the chart %s is wrapped already; wrap the original", c.Name())
	}
	var errs []error
	for _, template := range c.Templates {
		// Helm makes no manifests of these.
		if c.Metadata.Type == "library" || strings.HasPrefix(path.Base(template.Name), "_") || strings.HasSuffix(template.Name, "NOTES.txt") {
			continue
		}
		text, err := rewrite(string(template.Data), namePattern(c, template.Name))
		if err != nil {
			errs = append(errs, fmt.Errorf("cannot wrap %s: %w", path.Join(c.ChartFullPath(), template.Name), err))
		}
		own[template.Name] = []byte(text)
	}
	return errors.Join(errs...)
}

// namePattern matches the .Template.Name under which Helm itself renders a template.
func namePattern(c *chart.Chart, template string) string {
	pattern := "/" + regexp.QuoteMeta(template) + "$"
	if c.IsRoot() {
		return pattern
	}
	names := []string{regexp.QuoteMeta(c.Name())}
	for _, dependency := range c.Parent().Metadata.Dependencies {
		if dependency.Name == c.Name() && dependency.Alias != "" {
			names = append(names, regexp.QuoteMeta(dependency.Alias))
		}
	}
	return "/charts/(" + strings.Join(names, "|") + ")" + pattern
}
