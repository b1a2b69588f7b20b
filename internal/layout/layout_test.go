// Package layout has no code. Its tests hold the module to the structure in docs/architecture.md.
package layout

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const (
	module = "github.com/edgewise/edgewise"
	root   = "../.."
)

// layers runs from the top down. A package may import those of a lower layer and those under its
// own entry, and so never another entry of its own layer.
var layers = [][]string{
	{"cmd", "internal/kernelgen"},
	{"internal/watch"},
	{"bench", "internal/cluster", "internal/output", "draw"},
	{"."},
	{"internal/hint", "internal/design"},
	{"internal/hybrid"},
	{"internal/family", "internal/checkpoint"},
	{"encode", "backtrack", "ga"},
	{"internal/verdict", "internal/beam"},
	{"internal/workunit", "internal/model", "internal/best"},
	{"search"},
	{"instances"},
	{"symmetry"},
	{"internal/lock"},
	{"internal/text", "internal/random", "internal/logspace", "internal/safefile", "internal/build"},
}

// A source is a file that is built into the product.
type source struct {
	// dir is its package's folder, from the module's root.
	dir   string
	file  *ast.File
	files *token.FileSet
}

func (s source) at(node ast.Node) token.Position { return s.files.Position(node.Pos()) }

// imports returns the folders of the module's own packages that the file imports, by the name that it uses.
func (s source) imports() map[string]string {
	dirs := map[string]string{}
	for _, spec := range s.file.Imports {
		imported, _ := strconv.Unquote(spec.Path.Value)
		rest, ours := strings.CutPrefix(imported, module)
		if !ours {
			continue
		}
		name := path.Base(imported)
		if spec.Name != nil {
			name = spec.Name.Name
		}
		dirs[name] = path.Join(".", rest)
	}
	return dirs
}

func sources(t *testing.T) []source {
	var all []source
	files := token.NewFileSet()
	err := filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && slices.Contains([]string{"testdata", "testkit", ".git"}, entry.Name()) {
			return filepath.SkipDir
		}
		if !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return nil
		}
		file, err := parser.ParseFile(files, name, nil, parser.SkipObjectResolution)
		dir, _ := filepath.Rel(root, filepath.Dir(name))
		all = append(all, source{dir: filepath.ToSlash(dir), file: file, files: files})
		return err
	})
	if err != nil || len(all) < 100 {
		t.Fatalf("found %d files: %v", len(all), err)
	}
	return all
}

// place returns the entry of layers that holds a package, and its layer. It is -1 if there is none.
func place(dir string) (entry string, layer int) {
	for layer, entries := range layers {
		for _, entry := range entries {
			if dir == entry || strings.HasPrefix(dir, entry+"/") {
				return entry, layer
			}
		}
	}
	return "", -1
}

func isInternal(dir string) bool { return slices.Contains(strings.Split(dir, "/"), "internal") }

func TestImportsRunDownTheLayers(t *testing.T) {
	for _, s := range sources(t) {
		entry, layer := place(s.dir)
		if layer < 0 {
			t.Errorf("%s is in no layer", s.dir)
			continue
		}
		for _, imported := range s.imports() {
			if otherEntry, otherLayer := place(imported); otherEntry != entry && otherLayer <= layer {
				t.Errorf("%s: %s may not import %s", s.at(s.file), s.dir, imported)
			}
		}
	}
}

// Code that serves every family may not ask which one it has, so it needs none of their packages.
func TestTheMiddleKnowsNoFamily(t *testing.T) {
	general := []string{".", "internal/hybrid", "internal/verdict", "internal/workunit", "search", "search/units", "draw"}
	for _, s := range sources(t) {
		for _, imported := range s.imports() {
			isFamily := strings.HasPrefix(imported, "instances/") && imported != "instances/puzzle"
			if isFamily && slices.Contains(general, s.dir) {
				t.Errorf("%s imports %s", s.at(s.file), imported)
			}
		}
	}
}
