// Package catalog knows where each kind keeps its pods and claims. Built-in
// kinds are data like any operator's; docs/operators.md has the format.
package catalog

import (
	"bytes"
	"embed"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/podmoor/podmoor/internal/form"
	"github.com/podmoor/podmoor/internal/manifest"
)

//go:embed data/*.yaml
var data embed.FS

const builtInFile = "data/kubernetes.yaml"

// KubeDirectorCluster is the one kind with rules that the data does not hold:
// its app sets minimum sizes, and a role with members cannot change.
const KubeDirectorCluster = "KubeDirectorCluster.kubedirector.hpe.com"

// Kind is the entry for one kind. Without places, the kind is left alone.
type Kind struct {
	// Name is `Kind.group`.
	Name string
	// Operator is the name of the data file; "" for an entry from a patch.
	Operator string
	Places   []*Place

	strays func() []stray
}

// IsBuiltIn reports whether this is the embedded entry for one of Kubernetes' own kinds.
func (k *Kind) IsBuiltIn() bool { return k.Operator == "kubernetes" }

// Catalog is the embedded entries and a patch's own. It is safe for concurrent use.
type Catalog struct {
	own     map[string]*Kind
	builtIn dataFile
	// Parsing every operator's file would double the run time for a chart that has no custom resources.
	operators func() []dataFile
	byGroup   sync.Map
}

type dataFile struct {
	text  []byte
	kinds func() map[string]*Kind
}

// New returns the catalogue, in which a patch's own entries replace their namesakes.
func New(own map[string]*Kind) *Catalog {
	return &Catalog{own: own, builtIn: openData(builtInFile), operators: sync.OnceValue(func() []dataFile {
		names, _ := fs.Glob(data, "data/*.yaml")
		var files []dataFile
		for _, name := range names {
			if name != builtInFile {
				files = append(files, openData(name))
			}
		}
		return files
	})}
}

// openData panics on a mistake, which only a build whose tests fail can have.
func openData(name string) dataFile {
	text, err := data.ReadFile(name)
	if err != nil {
		panic(err)
	}
	return dataFile{text, sync.OnceValue(func() map[string]*Kind {
		reader := &form.Reader{File: name}
		kinds := ReadKinds(reader, reader.Documents(text)[0])
		if err := reader.Err(); err != nil {
			panic(err)
		}
		for _, kind := range kinds {
			kind.Operator = strings.TrimSuffix(strings.TrimPrefix(name, "data/"), ".yaml")
		}
		return kinds
	})}
}

// Lookup returns the entry for a type, or nil.
func (c *Catalog) Lookup(t manifest.Type) *Kind {
	name := t.GroupKind()
	if kind, ok := c.own[name]; ok {
		return kind
	}
	if t.IsBuiltIn() {
		return c.builtIn.kinds()[name]
	}
	for _, file := range c.filesMentioning(t.Group()) {
		if kind, ok := file.kinds()[name]; ok {
			return kind
		}
	}
	return nil
}

func (c *Catalog) filesMentioning(group string) []dataFile {
	if cached, ok := c.byGroup.Load(group); ok {
		files, _ := cached.([]dataFile)
		return files
	}
	files := slices.DeleteFunc(slices.Clone(c.operators()), func(file dataFile) bool {
		return !bytes.Contains(file.text, []byte("."+group+":"))
	})
	c.byGroup.Store(group, files)
	return files
}

// Kinds returns every entry: the built-in kinds, then by operator and name.
func (c *Catalog) Kinds() []*Kind {
	all := maps.Clone(c.builtIn.kinds())
	for _, file := range c.operators() {
		maps.Copy(all, file.kinds())
	}
	maps.Copy(all, c.own)
	sortKey := func(kind *Kind) string { return strings.TrimPrefix(kind.Operator, "kubernetes") + " " + kind.Name }
	return slices.SortedFunc(maps.Values(all), func(a, b *Kind) int { return strings.Compare(sortKey(a), sortKey(b)) })
}

// MayHoldSites reports whether a document of this type and text has to be parsed.
func (c *Catalog) MayHoldSites(t manifest.Type, text []byte) bool {
	if kind := c.Lookup(t); kind != nil {
		return len(kind.Places) > 0
	}
	return isOpenToGuessing(t) && mayHaveShape(text)
}
