package preview

import (
	"cmp"
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/workspace"
)

// A Callee is something of the game's that gives a tree a result, and so can have a stub.
type Callee struct {
	// Name is its name in a set-up: "Guard::MoveTo", "MoveTo", "CustomTask Reload", "Serve Scan" or "Custom.Shoot".
	Name   string
	Result *meta.Type
	// Method is nil unless it is one. Class is then that of the node, and Detail the designer's name for a task or service.
	Method *meta.Method
	Class  *meta.Class
	Detail string
}

// Callees lists those of some trees and of the trees that they name: methods first, and then by name.
func Callees(trees ...*workspace.Document) (all []Callee) {
	add := func(c Callee) {
		if c.Result != nil && c.Result.Kind != meta.KindVoid && !slices.ContainsFunc(all, func(d Callee) bool { return d.Name == c.Name }) {
			all = append(all, c)
		}
	}
	trees = slices.Clone(trees)
	for i := 0; i < len(trees); i++ {
		for n := range trees[i].Root().All() {
			add(calleeOf(n))
			for _, settings := range append(n.Effects(), n.Settings()) {
				eachMethod(settings, func(m *meta.Method) { add(Callee{Name: m.FullName(), Result: m.Result, Method: m}) })
			}
			if name := n.Reference(); name != "" {
				if named, err := trees[i].Workspace().Tree(name); err == nil && !slices.Contains(trees, named) {
					trees = append(trees, named)
				}
			}
		}
	}
	rank := func(c Callee) int {
		if c.Method != nil {
			return 0
		}
		return 1
	}
	slices.SortFunc(all, func(a, b Callee) int { return cmp.Or(rank(a)-rank(b), cmp.Compare(a.Name, b.Name)) })
	return all
}

func eachMethod(settings meta.Settings, visit func(*meta.Method)) {
	for _, field := range settings.Class.Fields {
		if field.Kind != meta.OperandField || !settings.Applies(field) {
			continue
		}
		operand, _ := settings.Operand(field.Name) // one that does not resolve calls nothing
		operand.Walk(func(o meta.Operand) {
			if o.Form == meta.Call && !o.Method.IsBuiltin() && !o.Method.Task {
				visit(o.Method)
			}
		})
	}
}

// customResults holds what the runtime asks of each kind of custom node. The other kinds need no stub.
var customResults = map[meta.NodeKind]*meta.Type{meta.ActionNode: meta.Status, meta.ConditionNode: meta.Bool, meta.SelectorNode: meta.Int}

// calleeOf has no Result unless the node itself asks the game.
func calleeOf(n *workspace.Node) Callee {
	class := n.Class()
	c := Callee{Name: class.Name, Class: class}
	switch {
	case class.Custom != nil:
		c.Result = customResults[class.Custom.Kind]
	case class.Name == "LocationGuard":
		c.Name, c.Result = "IsAtLocation", meta.Bool
	case class.Name == "GameService":
		c.Detail = n.Settings().Text("Service")
		if key, err := n.Settings().Operand("Key"); err == nil {
			c.Name, c.Result = "Serve "+c.Detail, key.Type
		}
	case class.Name == "CustomTask":
		c.Detail = n.Settings().Text("TaskName")
		c.Name, c.Result = class.Name+" "+c.Detail, meta.Status
	case meta.IsGameCall(class.Name):
		c.Result = meta.Status
	}
	return c
}
