package workspace

import (
	"path"

	"github.com/espalier-bt/espalier/meta"
)

// treeMention returns the field in which a node names one of the workspace's trees, or nil, and that tree's entry.
func (n *Node) treeMention() (*meta.Field, Entry) {
	trees := &n.document.workspace.trees
	if field := treeField(n.class); field != nil {
		if found, ok := trees.find(n.Reference()); ok {
			return field, Entry{Name: found}
		}
	}
	if field := n.class.Field(commandField); field != nil {
		agent, name := n.document.Scope().Agent, n.written().Text(commandField)
		if found, ok := trees.find(name); ok && (agent == nil || agent.Method(name) == nil || agent.Method(name).Task) {
			return field, Entry{Name: found}
		}
	}
	return nil, Entry{}
}

// origin returns the prefab that a node, which may be nil, is linked to, or nil.
func (n *Node) origin() *Document {
	if n == nil || n.link.Name == "" {
		return nil
	}
	prefab, _ := n.document.workspace.linkedPrefab(n.link)
	return prefab
}

// newNames holds the names that trees and prefabs are about to get.
type newNames map[Entry]string

// mentions returns the edits that have a node use the new names.
func (names newNames) mentions(n *Node) (edits []func()) {
	if prefab := n.origin(); prefab != nil && names[prefab.Entry()] != "" {
		name := names[prefab.Entry()]
		edits = append(edits, func() {
			n.document.touch(n)
			n.link.Name = prefab.workspace.linkName(name)
			if n.comment.Text == "Prefab["+path.Base(prefab.name)+"]" { // behaviac's mark on an instance
				n.comment.Text, n.commented = "Prefab["+path.Base(name)+"]", true
			}
		})
	}
	field, tree := n.treeMention()
	name := names[tree]
	if name == "" || n.follows || n.IsAttachment() && n.parent.follows {
		return edits
	}
	if field.Kind == meta.OperandField {
		name = meta.ConstantOf(meta.StringValue(name)).String()
	}
	return append(edits, func() {
		n.document.touch(n)
		n.fields = n.fields.with(field.Name, name)
	})
}
