package upgrade

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/podmoor/podmoor/internal/inventory"
	"github.com/podmoor/podmoor/internal/manifest"
)

// Previous is what is installed, according to saved manifests.
type Previous struct {
	// Classes holds the classes among them.
	Classes inventory.Inventory

	objects map[string][]manifest.Object
}

// ReadPrevious reads the manifests of what is installed. None at all is a first install.
func ReadPrevious(blocks manifest.Blocks) (*Previous, error) {
	p := &Previous{objects: map[string][]manifest.Object{}}
	wanted := func(t manifest.Type) bool { return !t.IsBuiltIn() || isGuarded(t) }
	return p, manifest.EachDocument(blocks, func(document manifest.Document) error {
		return document.Walk(wanted, func(object manifest.Object) error {
			key := object.GroupKind() + "/" + object.Name
			p.objects[key] = append(p.objects[key], object)
			p.Classes.Add(object)
			return nil
		})
	})
}

// LoadPrevious is ReadPrevious for files and directories.
func LoadPrevious(paths []string) (*Previous, error) {
	var files []string
	for _, path := range paths {
		more, err := manifest.Files(path)
		if err != nil {
			return nil, fmt.Errorf("cannot read --previous: %w", err)
		}
		files = append(files, more...)
	}
	return ReadPrevious(manifest.ScanFiles(files))
}

// Find implements Installed.
func (p *Previous) Find(ref manifest.Ref, releaseNamespace string) (manifest.Object, bool, error) {
	candidates := p.objects[ref.GroupKind()+"/"+ref.Name]
	if isNamespaced(ref.Type) {
		namespace := cmp.Or(ref.Namespace, releaseNamespace)
		in := func(keep func(string) bool) []manifest.Object {
			return slices.DeleteFunc(slices.Clone(candidates), func(o manifest.Object) bool { return !keep(cmp.Or(o.Namespace, releaseNamespace)) })
		}
		if exact := in(func(other string) bool { return other == namespace }); len(exact) > 0 {
			candidates = exact
		} else {
			// Where one side does not say, a lone namesake is taken to be the same object.
			candidates = in(func(other string) bool { return other == "" || namespace == "" })
		}
		if slices.ContainsFunc(candidates, func(o manifest.Object) bool { return namespace == "" && o.Namespace != candidates[0].Namespace }) {
			return manifest.Object{}, false, errors.New("it has no namespace, and --previous has it in several; pass the release's with --namespace")
		}
	}
	if len(candidates) == 0 {
		return manifest.Object{}, false, nil
	}
	// A repository may define one name once for each cluster: compare like with like.
	return slices.MaxFunc(candidates, func(a, b manifest.Object) int {
		return sharedSuffix(a.File, ref.File) - sharedSuffix(b.File, ref.File)
	}), true, nil
}

func sharedSuffix(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return n
}
