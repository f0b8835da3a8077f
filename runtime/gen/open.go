package gen

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/exported"
	"github.com/espalier-bt/espalier/runtime/internal/engine"
)

// Tree is a generated tree. Its functions are called when it is first used.
type Tree struct {
	// Hash is that of the tree's exported file.
	Name, Hash, Agent string
	// Machine is set on a state machine.
	Machine bool
	// Root describes the tree, and Codes lists its code for each struct that can run it.
	Root  func() []Part
	Codes func() []Code
}

func (t Tree) describe() *exported.Tree {
	tree := &exported.Tree{Name: t.Name, AgentType: t.Agent, FSM: t.Machine, KnownHash: t.Hash}
	root := newNode(tree, "", 0, t.Root())
	if tree.Properties, tree.Attachments = root.Properties, root.Attachments; len(root.Children) > 0 {
		tree.Node = root.Children[0]
	}
	return tree
}

// Open makes a library of generated trees and their meta, which it links. Unless files is nil, it is
// an export folder whose trees and meta come first. That need have neither, or even exist yet.
func Open(files fs.FS, types *meta.Meta, trees []Tree, bindings []runtime.Binding) (*runtime.Library, error) {
	_ = types.Link() // the export has reported its problems
	library, err := runtime.NewLibraryOf(metaOf(files, types), sourceOf(files, trees), bindings...)
	if err != nil {
		return nil, err
	}
	(*engine.Library)(library).UseCode(func(hash string) (all []engine.Code) {
		for _, tree := range trees {
			if tree.Hash == hash {
				for _, code := range tree.Codes() {
					all = append(all, engine.Code(code))
				}
			}
		}
		return all
	})
	return library, nil
}

func metaOf(files fs.FS, generated *meta.Meta) engine.MetaSource {
	read := engine.MetaIn(files)
	return func() (*meta.Meta, error) {
		if files != nil {
			if found, _ := fs.Glob(files, engine.MetaPattern); len(found) > 0 { // the pattern is well formed
				return read()
			}
		}
		return generated, nil
	}
}

func sourceOf(files fs.FS, trees []Tree) runtime.Source {
	read := runtime.Files(files)
	return func(name string) (*exported.Tree, error) {
		if files != nil {
			if tree, err := read(name); !errors.Is(err, fs.ErrNotExist) {
				return tree, err
			}
		}
		name = strings.ReplaceAll(name, `\`, "/")
		i := slices.IndexFunc(trees, func(t Tree) bool { return t.Name == name })
		if i < 0 {
			i = slices.IndexFunc(trees, func(t Tree) bool { return strings.EqualFold(t.Name, name) })
		}
		if i < 0 {
			return nil, fs.ErrNotExist
		}
		return trees[i].describe(), nil
	}
}
