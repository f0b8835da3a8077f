package arena

import (
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/workspace"
)

// An Offer is an outlet that a tree has, with the type that it takes.
type Offer struct {
	Outlet
	Type *meta.Type
}

// Needs is what an agent's trees could be given by an arena.
type Needs struct {
	Offers []Offer
	// Performances names the animations and custom tasks.
	Performances []string
}

// NeedsOf looks through a tree and those that it runs.
func NeedsOf(tree *workspace.Document) (needs Needs) {
	trees := []*workspace.Document{tree}
	for i := 0; i < len(trees); i++ {
		for n := range trees[i].Root().All() {
			if other, err := tree.Workspace().Tree(n.Reference()); n.Reference() != "" && err == nil && !slices.Contains(trees, other) {
				trees = append(trees, other)
			}
			needs.node(n)
			for _, attachment := range n.Attachments() {
				needs.node(attachment)
			}
		}
	}
	needs.scope(tree.Scope())
	slices.Sort(needs.Performances)
	needs.Performances = slices.Compact(needs.Performances)
	return needs
}

func (needs *Needs) node(n *workspace.Node) {
	switch settings := n.Settings(); n.Class().Name {
	case "GameService":
		if key, err := settings.Operand("Key"); err == nil && key.Type != nil {
			needs.offer(Outlet{Service: settings.Text("Service")}, key.Type)
		}
	case "CustomTask":
		needs.Performances = append(needs.Performances, settings.Text("TaskName"))
	case "PlayAnimation":
		if name, err := settings.Operand("Animation"); err == nil && name.Value.Type() != nil {
			needs.Performances = append(needs.Performances, name.Value.Text())
		}
	}
}

func (needs *Needs) scope(scope meta.Scope) {
	if scope.Blackboard != nil {
		for _, key := range scope.Blackboard.AllKeys() {
			needs.offer(Outlet{Variable: key.Blackboard.Name + "::" + key.Name}, key.Type)
		}
	}
	if scope.Agent == nil {
		return
	}
	for _, member := range scope.Agent.AllMembers() {
		needs.offer(Outlet{Variable: member.Name}, member.Type)
	}
	for _, method := range scope.Agent.AllMethods() {
		if !method.IsBuiltin() {
			needs.offer(Outlet{Method: method.Name}, method.Result)
		}
	}
}

func (needs *Needs) offer(outlet Outlet, t *meta.Type) {
	known := slices.ContainsFunc(needs.Offers, func(o Offer) bool { return o.Outlet == outlet })
	if !known && t != nil && len(Senses(t)) > 0 && (outlet.Method != "" || !Walk.fits(t)) {
		needs.Offers = append(needs.Offers, Offer{outlet, t})
	}
}
