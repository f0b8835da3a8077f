package desk

import (
	"github.com/espalier-bt/espalier/workspace"
)

// OpenPrefabOf opens the prefab that a node or attachment comes from, at the node's original if there is one.
func (d *Desk) OpenPrefabOf(n *workspace.Node) {
	if n.IsAttachment() {
		n = n.Parent()
	}
	prefab, err := n.LinkedPrefab()
	if !d.Report(err) {
		return
	}
	d.Open(prefab)
	if original := prefab.Node(n.Prefab().NodeID); original != nil {
		d.Select(original)
	}
}
