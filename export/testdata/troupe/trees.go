package troupe

import (
	"fmt"
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime/exported"
)

// Parts are the trees that others use as subtrees, handlers and commands.
const partCount, mainCount = 24, 300

// fewLocal is the local that counts passes and picks items.
const fewLocal = "few"

func partName(i int) string  { return fmt.Sprint("parts/", i) }
func taskOf(part int) string { return tasks[part%len(tasks)] }

// Trees draws the parts, and then the trees that use them. Each depends only on its number.
func Trees(m *meta.Meta) (trees []*exported.Tree) {
	for i := range partCount + mainCount {
		trees = append(trees, grow(m, i))
	}
	return trees
}

// grower draws one tree.
type grower struct {
	dice
	scope meta.Scope
	// classes are those that the tree may use, and parts the number of parts that it may name.
	classes []*meta.Class
	parts   int
	tidy    bool
	// busy says how many nodes in ten have attachments. Bare trees take the shortcuts that attachments rule out.
	busy int
	// plain is set if the tree keeps to the common classes, so that large parts of it become one function.
	plain  bool
	lastID int
	states []int
	// planning is set below a planned task.
	planning bool
	// drilling is set if types are drawn evenly, and casts are common.
	drilling bool
}

func grow(m *meta.Meta, number int) *exported.Tree {
	g := &grower{dice: newDice(uint64(number), 4242), scope: meta.Scope{Meta: m, Agent: m.Agent("Actor")}, parts: min(number, partCount)}
	g.tidy, g.plain, g.busy = number%2 == 1, g.oneIn(3), pick(g.dice, 0, 1, 2, 4)
	g.classes = slices.DeleteFunc(m.Classes(), func(c *meta.Class) bool {
		namesTree := c.Field("ReferenceBehavior") != nil || c.Name == "Event"
		return c.Hidden || c.Reactive && !g.tidy || namesTree && g.parts == 0
	})
	tree, isPart := &exported.Tree{Name: fmt.Sprint("main", number-partCount)}, number < partCount
	if isPart {
		tree.Name = partName(number)
	} else if g.oneIn(10) {
		g.scope.Agent = m.Agent("Understudy")
	}
	g.declare(tree, isPart, m.Agent("Actor").Method(taskOf(number)))
	switch kind, depth := g.IntN(10), pick(g.dice, 3, 3, 4); {
	case number == partCount:
		tree.Node = g.giant()
	case kind == 9 && !isPart:
		tree.Node = g.drill()
	case kind == 0:
		tree.FSM, tree.Node = true, g.machine()
	case kind == 1 || isPart && kind == 2:
		tree.Node = g.task(taskOf(number), true)
	case isPart:
		tree.Node = g.task(taskOf(number), false)
	default:
		tree.Node = g.node(g.classWhere(hasChildren), depth)
	}
	tree.Attachments = g.attachments(meta.ClassNamed("Behavior"))
	return tree
}

// declare gives the tree its type, settings and locals.
func (g *grower) declare(tree *exported.Tree, takesTask bool, task *meta.Method) {
	if tree.AgentType = g.scope.Agent.Name; g.tidy {
		g.scope.Blackboard = pick(g.dice, g.scope.Meta.Blackboards...)
		tree.Properties = exported.Properties{{Name: "TidyExits", Value: "true"}, {Name: "Blackboard", Value: g.scope.Blackboard.Name}}
	}
	add := func(name string, t *meta.Type, value meta.Value) {
		g.scope.Locals = append(g.scope.Locals, &meta.Member{About: meta.About{Name: name}, Local: true, Type: t})
		tree.Locals = append(tree.Locals, exported.Local{Name: name, Type: t.Name, Value: value.Bare()})
	}
	add(fewLocal, meta.Int, meta.IntValue(meta.Int, 2))
	for i := range 4 {
		t := g.typeWhere(func(t *meta.Type) bool { return t != meta.Object })
		value, _ := meta.ParseValue(t, g.literal(t)) // a literal is one that parses
		add(fmt.Sprint("local", i), t, value)
	}
	for i := 0; takesTask && i < len(task.Params); i++ {
		add(meta.TaskParam(i), task.Params[i].Type, meta.Zero(task.Params[i].Type))
	}
}

func (g *grower) bare(class *meta.Class) *exported.Node {
	g.lastID++
	n := &exported.Node{Class: class.ExportName(), ID: g.lastID}
	g.fill(n, class)
	return n
}

func (g *grower) among(fits func(*meta.Class) bool) *meta.Class {
	return pick(g.dice, slices.DeleteFunc(slices.Clone(g.classes), func(c *meta.Class) bool { return !fits(c) })...)
}

// commonClasses make up much of a tree, as they do of real ones.
var commonClasses = []string{
	"Sequence", "Sequence", "Sequence", "Selector", "Selector", "Selector", "Parallel", "Parallel", "IfElse", "And", "Or",
	"DecoratorNot", "DecoratorAlwaysSuccess", "DecoratorLoop", "DecoratorLoopUntil",
	"Action", "Action", "Action", "Action", "Condition", "Condition", "Compute", "Assignment",
}

func hasChildren(c *meta.Class) bool { return len(c.Connectors) > 0 }
func isLeaf(c *meta.Class) bool      { return !hasChildren(c) }

// classWhere draws the class of a node that can stand where the grower is.
func (g *grower) classWhere(fits func(*meta.Class) bool) *meta.Class {
	for common := g.plain || g.oneIn(3); ; common = common && !g.oneIn(50) {
		c := pick(g.dice, g.classes...)
		if common {
			c = meta.ClassNamed(pick(g.dice, commonClasses...))
		}
		stands := c.Parent == "" && !c.IsAttachment() && c.Family != meta.States && (g.planning || c.Name != "DecoratorIterator")
		if stands && fits(c) {
			return c
		}
	}
}

func (g *grower) attachments(class *meta.Class) (all []*exported.Node) {
	for odds := g.busy; len(class.Takes) > 0 && g.IntN(10) < odds; odds = 5 {
		all = append(all, g.bare(g.among(func(c *meta.Class) bool {
			isCommon := c.Name == "Precondition" || c.Name == "Effector"
			return c.Family != meta.Transitions && slices.Contains(class.Takes, c.Name) && (isCommon || !g.plain || g.oneIn(8))
		})))
	}
	return all
}

func (g *grower) node(class *meta.Class, depth int) *exported.Node {
	n := g.bare(class)
	n.Attachments = g.attachments(class)
	for _, connector := range class.Connectors {
		count := connector.Min
		if connector.Many {
			count = 2 + g.IntN(2)
		} else if g.oneIn(4) {
			count = 1
		}
		for range count {
			if connector.Name == meta.CustomCondition {
				n.Custom = g.expression(connector, 2)
			} else {
				n.Children = append(n.Children, g.child(connector, depth-1))
			}
		}
	}
	return n
}

func (g *grower) child(connector *meta.Connector, depth int) *exported.Node {
	if connector.Wrapper != "" {
		return g.node(meta.ClassNamed(connector.Wrapper), depth+1)
	}
	accepts := connector.Accepts
	if g.planning {
		accepts = meta.ClassNamed("Method").Connectors[0].Accepts
	} else if g.oneIn(3) { // the runtime lets And and Or have children that run
		accepts = nil
	}
	shape := hasChildren
	if depth <= 0 || g.oneIn(2) {
		shape = isLeaf
	}
	return g.node(g.classWhere(func(c *meta.Class) bool { return shape(c) && (accepts == nil || slices.Contains(accepts, c.Role())) }), depth)
}

// expression draws an interrupt, signal or restart condition.
func (g *grower) expression(connector *meta.Connector, depth int) *exported.Node {
	class := g.classWhere(func(c *meta.Class) bool {
		return slices.Contains(connector.Accepts, c.Role()) && (isLeaf(c) || depth > 0 && g.oneIn(4))
	})
	n := g.bare(class)
	for hasChildren(class) && len(n.Children) < 2 && (n.Children == nil || class.Family != meta.Decorators) {
		n.Children = append(n.Children, g.expression(connector, depth-1))
	}
	return n
}
