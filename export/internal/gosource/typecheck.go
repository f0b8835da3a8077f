package gosource

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strings"
)

// checkPackage works out the declarations of the package as it will be once files are written. No
// other package is read, so each type of one is an empty struct. What has an error is left invalid.
func (f *folder) checkPackage(files []File) *types.Package {
	parsed := slices.Clone(f.parsed)
	for _, file := range files {
		if file.Skeleton || file.Name == typesFile {
			syntax, _ := parser.ParseFile(f.positions, file.Name, file.Data, parser.SkipObjectResolution) // it has been formatted
			parsed = append(parsed, syntax)
		}
	}
	selected := blindImporter{}
	for _, file := range parsed {
		for n := range ast.Preorder(file) {
			if selector, ok := n.(*ast.SelectorExpr); ok {
				selected[selector.Sel.Name] = true
			}
		}
	}
	config := types.Config{IgnoreFuncBodies: true, Importer: selected, Error: func(error) {}}
	checked, _ := config.Check("", f.positions, parsed, nil)
	return checked
}

// blindImporter gives every package a type of each of its names.
type blindImporter scope

func (names blindImporter) Import(importPath string) (*types.Package, error) {
	pkg := types.NewPackage(importPath, path.Base(importPath))
	for name := range names {
		declared := types.NewTypeName(token.NoPos, pkg, name, nil)
		types.NewNamed(declared, types.NewStruct(nil, nil), nil)
		pkg.Scope().Insert(declared)
	}
	pkg.MarkComplete()
	return pkg, nil
}

// spelledType returns a checked type if it is a name behind any [] and *.
func spelledType(t types.Type) (goType, bool) {
	switch t := types.Unalias(t).(type) {
	case *types.Pointer:
		item, ok := spelledType(t.Elem())
		return item.behind("*"), ok
	case *types.Slice:
		item, ok := spelledType(t.Elem())
		return item.behind("[]"), ok
	case *types.Basic:
		return goType{name: t.Name()}, t.Kind() != types.Invalid && t.Kind() != types.UnsafePointer
	case *types.Interface:
		return anyType, t.Empty()
	case *types.Named:
		if t.Obj().Pkg() == nil {
			return goType{name: t.Obj().Name()}, true
		}
		named := goType{pkg: t.Obj().Pkg().Path(), name: t.Obj().Name()}
		return named, t.TypeArgs().Len() == 0 && !strings.HasPrefix(named.pkg, ".") && named.pkg != "C"
	}
	return goType{}, false
}
