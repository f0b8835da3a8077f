package behaviac

import (
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/workspace"
)

const maxTrees = 10_000

// trees finds the game's trees in the workspace.
type trees struct {
	workspace *workspace.Workspace
	// found is by the game's spelling, and nil for a tree that is missing.
	found map[string]*workspace.Document
}

func (t trees) document(name string) *workspace.Document {
	doc, asked := t.found[name]
	if !asked && name != "" && len(t.found) < maxTrees {
		doc, _ = t.workspace.Tree(readable(name)) // whoever needs it says that it is missing
		t.found[name] = doc
	}
	return doc
}

func (t trees) has(name string) bool { return t.document(name) != nil }

// place names a node of the game's. The source is nil unless the workspace has one of that id and class.
func (t trees) place(tree, class string, id int) (place runtime.Place, source *workspace.Node) {
	doc := t.document(tree)
	if doc == nil {
		return runtime.Place{Tree: readable(tree), Node: id, Class: class}, nil
	}
	if source = doc.Node(id); source != nil && classOf(source) != class {
		source = nil
	}
	return runtime.Place{Tree: doc.Name(), Node: id, Class: class}, source
}

func (t trees) local(tree, name string) (declared *meta.Type, ok bool) {
	if doc := t.document(tree); doc != nil {
		for _, local := range doc.Locals() {
			if local.Name == name {
				return local.Type, true
			}
		}
	}
	return nil, false
}

func classOf(n *workspace.Node) string {
	if n.ID() == workspace.RootID {
		return rootClass
	}
	return n.Class().ExportName()
}
