package preview

import "github.com/espalier-bt/espalier/workspace"

// Names gives scenarios and coverage the names that designers have given to nodes and states, which exports leave out.
func Names(w *workspace.Workspace) func(tree string, node int) string {
	return func(tree string, id int) string {
		document, err := w.Tree(tree)
		if err != nil {
			return ""
		}
		switch n := document.Node(id); {
		case n == nil:
			return ""
		case n.IsState() && !n.CanLabel():
			return n.Settings().Text("Name")
		default:
			return n.Label()
		}
	}
}
