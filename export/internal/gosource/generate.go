// Package gosource writes a workspace as a Go package.
//
// It reads what the package's folder already holds (folder.go), settles who
// declares each type and member and under which Go name (plan*.go), and then
// prints files from that plan through a source, which keeps imports and makes
// designers' text harmless (source.go). A new kind of output is one more function
// from the plan to a source, listed in [Generate].
//
// Each tree gets a file with its description (describe.go) and its code (tree_code.go),
// which uses only the members that the package's source or the meta vouches for (targets.go).
//
// Generated files are replaced on every run. Skeletons, which hold the structs and
// methods that programmers fill in, only ever go into files that do not exist yet.
package gosource

import (
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	model "github.com/espalier-bt/espalier/runtime/exported"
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
	// Remove is set, in place of Data, on a generated file that is no longer needed.
	Remove bool
}

// Input is what a package is made of, besides the meta.
type Input struct {
	// Trees are to be written. Others are the rest of those that could be.
	Trees, Others []*model.Tree
	// Names lists the trees that still exist. One that is not to be written keeps the file that it has.
	Names []string
	// Uses say which game interfaces agents need.
	Uses []Use
}

// Generate returns the files to write to dir for a linked meta, and warnings about
// what programmers have to do themselves. name is the package's name if dir holds
// no hand-written Go yet, and may be empty. Generate reads dir, and writes nothing.
func Generate(m *meta.Meta, dir, name string, in Input) (files []File, warnings diag.List, err error) {
	f, err := readFolder(dir, name)
	if err != nil {
		return nil, nil, err
	}
	p := newPlan(m, f, in.Uses)
	if files, err = render(append(p.skeletons(), p.typesSource(), p.bindingsSource(), p.foreignAdaptersSource())); err != nil {
		return nil, nil, err
	}
	trees, err := p.treeFiles(in, files)
	if err != nil {
		return nil, nil, err
	}
	return append(files, trees...), p.warnings, nil
}

func render(sources []*source) (files []File, err error) {
	for _, s := range sources {
		if s == nil {
			continue
		}
		data, err := s.bytes()
		if err != nil {
			return nil, err
		}
		files = append(files, File{Name: s.file, Data: data, Skeleton: s.header != generatedHeader})
	}
	return files, nil
}

// Supplied names the placeholders that the package in dir has, or gets skeletons for, as [meta.Meta.Placeholders] does.
func Supplied(m *meta.Meta, dir, name string) (names []string) {
	f, err := readFolder(dir, name)
	if err != nil {
		return nil // Generate reports it
	}
	p := newPlan(m, f, nil)
	for _, a := range p.agents {
		for _, method := range a.methods {
			if method.Placeholder && method.exists && a.isLocal() {
				names = append(names, method.FullName())
			}
		}
	}
	for _, n := range p.nodes {
		if n.Placeholder && n.ours {
			names = append(names, n.Name)
		}
	}
	return names
}
