// Package gosource writes a workspace as a Go package.
//
// It reads what the package's folder already holds (folder.go), settles who
// declares each type and member and under which Go name (plan*.go), and then
// prints files from that plan through a source, which keeps imports and makes
// designers' text harmless (source.go). A new kind of output is one more function
// from the plan to a source, listed in [Generate].
//
// Generated files are replaced on every run. Skeletons, which hold the structs and
// methods that programmers fill in, only ever go into files that do not exist yet.
package gosource

import (
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

const (
	typesFile    = "types_gen.go"
	bindingsFile = "bindings_gen.go"
	adaptersFile = adaptersPackage + "/adapters_gen.go"
)

// File is one file of the package.
type File struct {
	// Name is the path below the package's folder, with slashes.
	Name string
	Data []byte
	// Skeleton is set on a file that belongs to programmers once it is written.
	Skeleton bool
}

// Generate returns the files to write to dir for a linked meta, and warnings about
// what programmers have to do themselves. name is the package's name if dir holds
// no hand-written Go yet, and may be empty. uses say which game
// interfaces agents need. Generate reads dir, and writes nothing.
func Generate(m *meta.Meta, dir, name string, uses ...Use) (files []File, warnings diag.List, err error) {
	f, err := readFolder(dir, name)
	if err != nil {
		return nil, nil, err
	}
	p := newPlan(m, f, uses)
	for _, s := range append(p.skeletons(), p.typesSource(), p.bindingsSource(), p.foreignAdaptersSource()) {
		if s == nil {
			continue
		}
		data, err := s.bytes()
		if err != nil {
			return nil, nil, err
		}
		files = append(files, File{s.file, data, s.header != generatedHeader})
	}
	return files, p.warnings, nil
}
