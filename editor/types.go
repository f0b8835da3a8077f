package editor

import "github.com/espalier-bt/espalier/workspace"

func (e *editor) goTo(n *workspace.Node, field string) {
	if e.stage.Board.Reveal(n.ID()); field != "" {
		e.inspector.EditField(field)
	}
}
