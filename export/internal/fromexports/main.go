// Command fromexports writes the Go code for the XML trees of an export folder, for a package that has
// its agents' structs, into the folder OUT. It serves the runtime's benchmarks, whose trees have no workspace.
//
//	go run ./export/internal/fromexports EXPORTS PACKAGE OUT
package main

import (
	"errors"
	"log"
	"os"
	"path/filepath"

	"github.com/espalier-bt/espalier/export/internal/gosource"
	"github.com/espalier-bt/espalier/meta/atomicfile"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/exported"
)

func main() {
	if len(os.Args) != 4 {
		log.Fatal("usage: fromexports EXPORTS PACKAGE OUT")
	}
	files, err := generate(os.Args[1], os.Args[2])
	for _, f := range files {
		err = errors.Join(err, atomicfile.Write(filepath.Join(os.Args[3], f.Name), f.Data))
	}
	if err != nil {
		log.Fatal(err)
	}
}

// generate takes a warning for an error, since a tree that is partly interpreted would spoil a measurement.
func generate(exports, dir string) ([]gosource.File, error) {
	library, err := runtime.Open(os.DirFS(exports))
	if err != nil {
		return nil, err
	}
	paths, err := filepath.Glob(filepath.Join(exports, "*"+string(exported.XML)))
	if err != nil {
		return nil, err
	}
	var in gosource.Input
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		tree, err := exported.XML.Decode(filepath.Base(path), data)
		if err != nil {
			return nil, err
		}
		in.Trees = append(in.Trees, tree)
	}
	files, warnings, err := gosource.Generate(library.Meta(), dir, "", in)
	if len(warnings) > 0 {
		return nil, warnings
	}
	return files, err
}
