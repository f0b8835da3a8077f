//go:build unix

package export

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/xmlfile"
)

const (
	agentTypes = 20
	// declarations is how many an agent type has of each kind.
	declarations = 12
	prefabCount  = 20
	prefabTop    = "100" // the id of each prefab's top node
)

// variedTrees makes trees of up to 80 nodes that share prefabs and run earlier trees. Half have tidy exits.
func variedTrees(b *testing.B, count int) string {
	g := newGrower()
	for i := range prefabCount {
		g.begin("Creature", false)
		g.finish(fmt.Sprint("Prefabs/p", i), with(g.node("Sequence", g.condition(), g.action(), g.branch(6)), "Id", prefabTop))
	}
	g.usesPrefabs = true
	byAgent := map[string][]string{}
	for i := range count {
		agent, name := fmt.Sprint("Kind", i%agentTypes), fmt.Sprintf("area%d/tree%d", i/40, i)
		g.begin(agent, g.IntN(2) == 0)
		g.subtrees = byAgent[agent]
		g.finish("behaviors/"+name, g.branch(5+g.IntN(76)))
		byAgent[agent] = append(byAgent[agent], name)
	}
	return g.files.write(b)
}

// subtreeChain makes trees that each run the next, with a Parallel that can abort it.
func subtreeChain(b *testing.B, count int) string {
	g := newGrower()
	for i := range count {
		g.begin("Kind0", false)
		next := g.subtree(fmt.Sprint("t", min(i+1, count-1)))
		g.finish(fmt.Sprint("behaviors/t", i), g.node("Parallel", g.branch(8), next))
	}
	return g.files.write(b)
}

// wideTrees makes two trees, with tidy exits and without, whose nodes stand side by side in a few composites.
func wideTrees(b *testing.B, nodes int) string {
	g := newGrower()
	g.begin("Kind0", false)
	g.finish("behaviors/helper", g.action())
	kinds := []func() *xmlfile.Element{g.condition, g.action, func() *xmlfile.Element { return g.subtree("helper") }}
	for _, tidy := range []bool{false, true} {
		g.begin("Kind0", tidy)
		var composites []*xmlfile.Element
		for _, class := range []string{"Sequence", "Selector", "Parallel", "SelectorStochastic"} {
			var leaves []*xmlfile.Element
			for range nodes / 4 {
				leaves = append(leaves, kinds[g.IntN(len(kinds))]())
			}
			composites = append(composites, g.composite(class, leaves...))
		}
		g.finish(fmt.Sprint("behaviors/tidy_", tidy), g.node("Sequence", composites...))
	}
	return g.files.write(b)
}

// largeMachine makes a state machine in which each state leads to the next.
func largeMachine(b *testing.B, count int) string {
	g := newGrower()
	g.begin("Kind0", false)
	states := xmlfile.New("FSMNodes")
	g.ids = count
	for i := range count {
		state := states.Add(with(g.node("State"), "Id", strconv.Itoa(i), "Name", fmt.Sprint("state", i), "Method", g.call()))
		state.Add(g.comparing(g.attachment("TransitionCondition", "TargetFSMNodeId", strconv.Itoa((i+1)%count)), "Opr2"))
	}
	root := g.finish("behaviors/machine")
	root.Add(g.attachment("StartCondition", "TargetFSMNodeId", "0"))
	root.Add(states)
	g.save("behaviors/machine", root)
	return g.files.write(b)
}

// deepTrees makes ten trees with a subtree at every level.
func deepTrees(b *testing.B, depth int) string {
	g := newGrower()
	g.begin("Kind0", false)
	g.finish("behaviors/helper", g.action())
	for i := range 10 {
		g.begin("Kind0", i%2 == 0)
		top := g.action()
		for range depth - 1 {
			top = g.composite(g.pick("Sequence", "Selector", "Parallel"), g.condition(), g.subtree("helper"), top)
		}
		g.finish(fmt.Sprint("behaviors/t", i), top)
	}
	return g.files.write(b)
}

// grower makes up a workspace, the same one every time.
type grower struct {
	*rand.Rand
	files       sources
	usesPrefabs bool
	// The rest is about the tree that is being made.
	agent    string
	tidy     bool
	ids      int
	subtrees []string
}

func newGrower() *grower {
	return &grower{Rand: rand.New(rand.NewPCG(1, 2)), files: sources{
		"game.workspace.xml":                    `<workspace name="game" folder="behaviors" export="exported" language="go" version="3" />`,
		"behaviors/behaviac_meta/game.meta.xml": largeMeta(),
	}}
}

// largeMeta declares over a thousand properties and methods, and a placeholder, as a game in progress has.
func largeMeta() string {
	root := xmlfile.New("meta")
	agents := root.Add(xmlfile.New("agents"))
	for i := -1; i < agentTypes; i++ {
		name, base := fmt.Sprint("Kind", i), "Creature"
		if i < 0 {
			name, base = base, meta.RootAgent
		}
		agent := agents.Add(xmlfile.New("agent", "classfullname", name, "base", base, "IsRefType", "true"))
		declare := func(element, stem string, k int, attributes ...string) *xmlfile.Element {
			return agent.Add(with(xmlfile.New(element, "Name", fmt.Sprint(name, stem, k), "Class", name, "Public", "true"), attributes...))
		}
		for k := range declarations {
			declare("Member", "Count", k, "Type", "int", "TypeFullName", "System.Int32")
			declare("Member", "Level", k, "Type", "float", "TypeFullName", "System.Single")
			declare("Method", "Sees", k, "ReturnType", "bool", "ReturnTypeFullName", "System.Boolean")
			method := declare("Method", "Do", k, "ReturnType", "behaviac::EBTStatus", "ReturnTypeFullName", "XMLPluginBehaviac.behaviac_EBTStatus")
			method.Add(xmlfile.New("Param", "Name", "times", "Type", "int", "TypeFullName", "System.Int32"))
			method.Add(xmlfile.New("Param", "Name", "speed", "Type", "float", "TypeFullName", "System.Single"))
			declare("Method", "Later", k, "ReturnType", "void", "ReturnTypeFullName", "System.Void", "IsPlaceholder", "true")
		}
	}
	return string(xmlfile.NewSource(root).Bytes())
}

func (g *grower) begin(agent string, tidy bool) { g.agent, g.tidy, g.ids = agent, tidy, 0 }

func (g *grower) finish(name string, top ...*xmlfile.Element) *xmlfile.Element {
	root := with(g.node("Behavior", top...), "Id", "-1", "AgentType", g.agent, "TidyExits", strconv.FormatBool(g.tidy))
	root.Add(xmlfile.New("Parameters")).Add(xmlfile.New("Parameter", "Name", "tries", "Type", "System.Int32", "DefaultValue", "0"))
	g.save(name, root)
	return root
}

func (g *grower) save(name string, root *xmlfile.Element) {
	behavior := xmlfile.New("Behavior", "Version", "5")
	behavior.Add(root)
	g.files[name+".xml"] = string(xmlfile.NewSource(behavior).Bytes())
}

func (g *grower) branch(nodes int) *xmlfile.Element {
	switch {
	case nodes < 3:
		return g.leaf()
	case g.IntN(5) == 0:
		return g.node(g.pick("DecoratorNot", "DecoratorAlwaysSuccess"), g.branch(nodes-1))
	}
	var children []*xmlfile.Element
	count := min(2+g.IntN(4), nodes-1)
	for range count {
		children = append(children, g.branch((nodes+count/2)/count))
	}
	return g.composite(g.pick("Sequence", "Sequence", "Selector", "Selector", "Parallel"), children...)
}

// composite guards some children of a Selector, where tidy exits allow that.
func (g *grower) composite(class string, children ...*xmlfile.Element) *xmlfile.Element {
	for _, child := range children {
		guardable := child.Get("PrefabName") == "" && slices.Contains(meta.ClassNamed(child.Get("Class")).Takes, "BlackboardGuard")
		if g.tidy && class == "Selector" && guardable && g.IntN(2) == 0 {
			child.Add(g.attachment("BlackboardGuard", "ObserverAborts", g.pick("Self", "LowerPriority", "Both"),
				"Operator", "Greater", "Opl", g.variable(), "Opr2", g.number()))
		}
	}
	return g.node(class, children...)
}

func (g *grower) leaf() *xmlfile.Element {
	switch roll := g.IntN(40); {
	case roll < 2 && len(g.subtrees) > 0:
		return g.subtree(g.pick(g.subtrees...))
	case roll == 2 && g.usesPrefabs:
		return xmlfile.New("Node", "Class", meta.ClassNamed("Sequence").SourceName(), "HasOwnPrefabData", "false", "Id", g.id(),
			"PrefabName", fmt.Sprint("../Prefabs/p", g.IntN(prefabCount)), "PrefabNodeId", prefabTop)
	case roll < 14:
		return g.condition()
	case roll < 18:
		return with(g.node("Assignment"), "CastRight", "false", "Opl", g.variable(), "Opr", g.number())
	case roll < 21:
		return with(g.node("Compute"), "Operator", "Add", "Opl", g.variable(), "Opr1", g.variable(), "Opr2", g.number())
	case roll < 24:
		return with(g.node("Wait"), "Time", fmt.Sprint("const float ", 100+g.IntN(5000)))
	case roll < 28:
		action := g.action()
		action.Add(g.comparing(g.attachment("Precondition", "BinaryOperator", "And", "Phase", g.pick("Enter", "Both")), "Opr2"))
		return action
	case roll < 30:
		action := g.action()
		action.Add(g.attachment("Effector", "Operator", "Assign", "Opl", g.variable(), "Opr2", g.number(), "Phase", g.pick("Success", "Both")))
		return action
	}
	return g.action()
}

func (g *grower) condition() *xmlfile.Element { return g.comparing(g.node("Condition"), "Opr") }

func (g *grower) comparing(e *xmlfile.Element, right string) *xmlfile.Element {
	if g.IntN(3) == 0 {
		return with(e, "Operator", "Equal", "Opl", g.declared("Sees")+"()", right, "const bool true")
	}
	return with(e, "Operator", g.pick("Less", "Greater", "Equal"), "Opl", g.variable(), right, g.number())
}

func (g *grower) action() *xmlfile.Element {
	return with(g.node("Action"), "Method", g.call(), "ResultFunctor", meta.UnsetText, "ResultOption", "BT_INVALID")
}

func (g *grower) subtree(name string) *xmlfile.Element {
	return with(g.node("ReferencedBehavior"), "ReferenceBehavior", `const string "`+name+`"`, "Task", meta.UnsetText)
}

func (g *grower) call() string {
	return fmt.Sprintf("%s(%d,float %s)", g.declared("Do"), g.IntN(100), g.declared("Level"))
}

func (g *grower) variable() string {
	if g.IntN(8) == 0 {
		return "int Self." + g.agent + "::tries"
	}
	return "int " + g.declared("Count")
}

func (g *grower) declared(stem string) string {
	owner := g.pick("Creature", g.agent)
	return fmt.Sprint("Self.", owner, "::", owner, stem, g.IntN(declarations))
}

func (g *grower) number() string { return fmt.Sprint("const int ", g.IntN(1000)) }

func (g *grower) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *grower) id() string {
	g.ids++
	return strconv.Itoa(g.ids - 1)
}

// node is written as the designer writes it.
func (g *grower) node(class string, children ...*xmlfile.Element) *xmlfile.Element {
	e := xmlfile.New("Node", "Class", meta.ClassNamed(class).SourceName(), "Enable", "true", "HasOwnPrefabData", "false",
		"Id", g.id(), "PrefabName", "", "PrefabNodeId", "-1")
	e.Add(xmlfile.New("Comment", "Background", "NoColor", "Text", ""))
	if len(children) > 0 {
		e.Add(xmlfile.New("Connector", "Identifier", meta.Children)).Children = children
	}
	return e
}

func (g *grower) attachment(class string, attributes ...string) *xmlfile.Element {
	return with(xmlfile.New("Attachment", "Class", meta.ClassNamed(class).SourceName(), "Enable", "true", "Id", g.id()), attributes...)
}

// with sets attributes, which are names and values in turn.
func with(e *xmlfile.Element, attributes ...string) *xmlfile.Element {
	for i := 0; i < len(attributes); i += 2 {
		e.Set(attributes[i], attributes[i+1])
	}
	return e
}
