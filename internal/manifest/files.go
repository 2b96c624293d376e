package manifest

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Files returns the path itself, or the YAML and JSON files below a directory,
// in order and without hidden ones.
func Files(root string) ([]string, error) {
	info, err := os.Stat(root)
	if err != nil || !info.IsDir() {
		return []string{root}, err
	}
	var files []string
	err = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case name != "." && strings.HasPrefix(entry.Name(), "."):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case !entry.IsDir() && slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(path.Ext(name))):
			files = append(files, filepath.Join(root, name))
		}
		return nil
	})
	return files, err
}

// ScanFiles yields the blocks of one file after another.
func ScanFiles(files []string) Blocks {
	return func(yield func(Block, error) bool) {
		for _, name := range files {
			if !scanFile(name, yield) {
				return
			}
		}
	}
}

func scanFile(name string, yield func(Block, error) bool) bool {
	file, err := os.Open(name)
	if err != nil {
		yield(Block{}, err)
		return false
	}
	defer file.Close()
	for block, err := range Scan(name, file) {
		if !yield(block, err) || err != nil {
			return false
		}
	}
	return true
}

// Walk calls visit for the objects of a document, unless its type is sure and not wanted.
func (d Document) Walk(wanted func(Type) bool, visit func(Object) error) error {
	if kind, sure := Sniff(d.Body()); sure && (kind == Type{} || !wanted(kind)) {
		return nil
	}
	for piece, err := range d.Pieces() {
		if err != nil {
			return err
		}
		for _, object := range piece.Objects {
			if !wanted(object.Type) {
				continue
			}
			if err := visit(object); err != nil {
				return object.Locate(err)
			}
		}
	}
	return nil
}

// EachDocument calls visit for every document of a stream. It may keep them.
func EachDocument(blocks Blocks, visit func(Document) error) error {
	for block, err := range blocks {
		if err != nil {
			return err
		}
		for document := range block.Kept().Documents() {
			if err := visit(document); err != nil {
				return err
			}
		}
	}
	return nil
}
