package desk

import "github.com/espalier-bt/espalier/workspace"

// GoTo opens a node's tree, selects and reveals the node, and gives the keyboard to one of its fields, which may be empty.
func (d *Desk) GoTo(n *workspace.Node, field string) {
	d.Open(n.Document())
	d.Select(n)
	d.OnGoTo(n, field)
}
