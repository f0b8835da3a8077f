package gosource

import (
	"bytes"
	"cmp"
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/limit"
)

// DefaultPackage names the package, and its folder, if nothing else does.
const DefaultPackage = "agents"

// folder is what the package's folder holds before anything is written.
type folder struct {
	dir, name string
	// importPath is empty if the folder is in no module.
	importPath string
	// files are in lower case, since some file systems ignore it.
	files       scope
	hasAdapters bool

	// These are hand-written: all names in the package's scope, its types, and their methods by receiver.
	declared scope
	types    map[string]*ast.TypeSpec
	methods  map[string][]*ast.FuncDecl
	// generated holds the types that the last run wrote.
	generated map[string]*ast.TypeSpec
	last      memory
	// trees are the files that the last run wrote for trees, and stamp is that of their types.
	trees []oldTree
	stamp string
	// parsed holds the hand-written files.
	parsed    []*ast.File
	positions *token.FileSet
}

func readFolder(dir, name string) (*folder, error) {
	if name != "" && (!token.IsIdentifier(name) || name == "_") {
		return nil, diag.Diagnostic{Code: "go-package", Message: diag.Say("%q cannot be the name of a Go package", name)}
	}
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return nil, diag.From(err, dir)
	}
	f := &folder{
		dir: dir, importPath: importPathOf(absolute), files: scope{}, declared: scope{}, positions: token.NewFileSet(),
		types: map[string]*ast.TypeSpec{}, methods: map[string][]*ast.FuncDecl{}, generated: map[string]*ast.TypeSpec{},
	}
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, diag.From(err, dir)
	}
	var problems diag.List
	for _, entry := range entries {
		file := entry.Name()
		f.files[strings.ToLower(file)] = true
		if !entry.IsDir() && strings.HasSuffix(file, ".go") && !strings.HasSuffix(file, "_test.go") && file[0] != '.' && file[0] != '_' {
			problems = append(problems, diag.From(f.read(file), filepath.Join(dir, file))...)
		}
	}
	adapters := filepath.Join(dir, filepath.FromSlash(adaptersFile))
	if data, err := limit.ReadFile(adapters); err == nil {
		if f.hasAdapters = true; !isGenerated(data) {
			problems = append(problems, inTheWay(adapters))
		}
	}
	f.name = cmp.Or(f.name, name, packageName(filepath.Base(absolute)))
	return f, problems.Err()
}

func importPathOf(dir string) string {
	if data, err := limit.ReadFile(filepath.Join(dir, "go.mod")); err == nil {
		return modfile.ModulePath(data)
	}
	if parent := filepath.Dir(dir); parent != dir {
		if above := importPathOf(parent); above != "" {
			return path.Join(above, filepath.Base(dir))
		}
	}
	return ""
}

func isGenerated(data []byte) bool { return bytes.HasPrefix(data, []byte(generatedHeader)) }

func inTheWay(path string) diag.Diagnostic {
	return diag.Diagnostic{
		Code: "exists", File: path,
		Message: diag.Say("the file was not generated, and is left as it is"), Fix: diag.Say("rename it, so that Go code can be exported"),
	}
}

func (f *folder) read(name string) error {
	path := filepath.Join(f.dir, name)
	data, err := limit.ReadFile(path)
	if err != nil {
		return err
	}
	switch {
	case isTreeFile(name) && isGenerated(data):
		f.recallTree(name, string(data))
		return nil
	case name == treesFile && isGenerated(data):
		_, rest, _ := strings.Cut(string(data), stampPrefix)
		stamp, _, _ := strings.Cut(rest, "\n")
		f.stamp = cmp.Or(strings.TrimSpace(stamp), "unknown")
		return nil
	}
	file, err := parser.ParseFile(f.positions, path, data, parser.SkipObjectResolution)
	var syntax scanner.ErrorList
	switch ours := name == typesFile || name == bindingsFile || name == treesFile; {
	case ours && !isGenerated(data):
		return inTheWay(path)
	case name == bindingsFile: // ours are replaced whatever state they are in
		f.last = recall(file)
	case ours:
		collect(file, scope{}, f.generated)
	case errors.As(err, &syntax):
		return diag.Diagnostic{
			Code: "go-syntax", Line: syntax[0].Pos.Line,
			Message: diag.Say("no Go code is exported while this file cannot be read: %s", syntax[0].Msg),
		}
	case !bytes.Contains(data[:f.positions.Position(file.Package).Offset], []byte("//go:build ignore")):
		f.name, f.parsed = cmp.Or(f.name, file.Name.Name), append(f.parsed, file)
		for _, method := range collect(file, f.declared, f.types) {
			owner := baseName(method.Recv.List[0].Type)
			f.methods[owner] = append(f.methods[owner], method)
		}
	}
	return nil
}

// collect notes what a file declares in its package's scope, and returns its methods.
func collect(file *ast.File, names scope, types map[string]*ast.TypeSpec) (methods []*ast.FuncDecl) {
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.File, *ast.GenDecl:
			return true
		case *ast.TypeSpec:
			names[n.Name.Name], types[n.Name.Name] = true, n
		case *ast.ValueSpec:
			for _, name := range n.Names {
				names[name.Name] = true
			}
		case *ast.FuncDecl:
			if n.Recv.NumFields() == 0 {
				names[n.Name.Name] = true
			} else {
				methods = append(methods, n)
			}
		}
		return false
	})
	return methods
}

// baseName returns the T of T, *T and pkg.T.
func baseName(t ast.Expr) string {
	switch t := t.(type) {
	case *ast.Ident:
		return t.Name
	case *ast.StarExpr:
		return baseName(t.X)
	case *ast.SelectorExpr:
		return t.Sel.Name
	}
	return ""
}
