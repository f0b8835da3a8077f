package gogame

import (
	"slices"

	"github.com/espalier-bt/espalier/editor/debugger"
	"github.com/espalier-bt/espalier/export"
	"github.com/espalier-bt/espalier/runtime/debug/protocol"
	"github.com/espalier-bt/espalier/runtime/exported"
)

// Push sends trees as they stand, unsaved edits included, with the trees that they name and the types.
// The game takes up all or none, and a notice says which.
func (g *Game) Push(trees ...string) error {
	files := []protocol.File{{Data: g.workspace.Meta().ExportBytes()}}
	names, known := slices.Clone(trees), g.workspace.Trees()
	for i := 0; i < len(names); i++ {
		document, err := g.workspace.Tree(names[i])
		if err != nil {
			return err
		}
		tree, err := export.Tree(document)
		if err != nil {
			return err
		}
		data, err := exported.XML.Encode(tree)
		if err != nil {
			return err
		}
		files = append(files, protocol.File{Tree: names[i], Data: data})
		for n := range document.Root().All() {
			if needed := n.Reference(); n.Enabled() && slices.Contains(known, needed) && !slices.Contains(names, needed) {
				names = append(names, needed)
			}
		}
	}
	return g.try(debugger.Pushing, protocol.Request{Do: protocol.Push, Files: files})
}
