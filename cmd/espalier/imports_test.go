package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/testdata/shared"
)

const module = "github.com/espalier-bt/espalier/"

// mayImport gives, for each top folder, the others that it may import.
var mayImport = map[string][]string{
	"meta":      nil,
	"assets":    nil,
	"testdata":  {"meta", "workspace", "runtime", "export", "assets"}, // helpers that only tests use
	"runtime":   {"meta"},
	"workspace": {"meta"},
	"export":    {"meta", "workspace", "runtime", "assets"},
	"editor":    {"meta", "workspace", "runtime", "export", "assets"},
	"cmd":       {"meta", "workspace", "runtime", "export", "assets", "editor"},
}

// packageImports reads what each package imports, for all platforms and tags, tests aside.
func packageImports(t *testing.T) map[string][]string {
	root, imports := shared.Checkout(t), map[string][]string{}
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(root, name), nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		list := imports[path.Dir(name)]
		for _, spec := range file.Imports {
			list = append(list, strings.Trim(spec.Path.Value, `"`))
		}
		imports[path.Dir(name)] = list
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return imports
}

func topFolder(dir string) string {
	top, _, _ := strings.Cut(dir, "/")
	return top
}

func TestImportsFlowOneWay(t *testing.T) {
	for dir, imports := range packageImports(t) {
		allowed, known := mayImport[topFolder(dir)]
		if !known {
			t.Errorf("%s is outside the project's layout", dir)
		}
		for _, imported := range imports {
			ours, ok := strings.CutPrefix(imported, module)
			to := topFolder(ours)
			if ok && to != topFolder(dir) && !slices.Contains(allowed, to) && (to != "testdata" || !slices.Contains(imports, "testing")) {
				t.Errorf("%s may not import %s", dir, ours)
			}
		}
	}
}

func TestOnlyTheEditorNeedsFyneOrCgo(t *testing.T) {
	imports := packageImports(t)
	var check func(dir string, via []string)
	seen := map[string]bool{}
	check = func(dir string, via []string) {
		if seen[dir] {
			return
		}
		seen[dir], via = true, append(via, dir)
		for _, imported := range imports[dir] {
			if ours, ok := strings.CutPrefix(imported, module); ok {
				check(ours, via)
			} else if imported == "C" || strings.HasPrefix(imported, "fyne.io/") {
				t.Errorf("%s imports %s", strings.Join(via, " -> "), imported)
			}
		}
	}
	for dir := range imports {
		if topFolder(dir) != "editor" && !strings.HasPrefix(dir, "cmd/espalier-editor") {
			check(dir, nil)
		}
	}
	if !seen["cmd/espalier"] || !seen["runtime"] {
		t.Error("the packages were not found")
	}
}
