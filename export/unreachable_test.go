package export_test

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/export"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/xmlfile"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/exported"
	"github.com/espalier-bt/espalier/testdata/conformance"
	"github.com/espalier-bt/espalier/workspace"
)

// TestWhatIsCalledUnreachableIsNeverEntered holds the checks to the engine, on the conformance trees and on random ones.
func TestWhatIsCalledUnreachableIsNeverEntered(t *testing.T) {
	files, dir := conformance.Files(t), t.TempDir()
	write(t, `<workspace name="Probe" folder="trees" export="out" language="go" version="3" />`, dir, "Probe.workspace.xml")
	write(t, string(must(fs.ReadFile(files, "Probe.meta.xml"))(t)), dir, "trees", "behaviac_meta", "Probe.meta.xml")
	trees, m := append(conformance.Trees(t, files), fixedResultTrees(600)...), conformance.Meta(t, files)
	for _, tree := range trees {
		write(t, string(xmlfile.NewExport(sourceOf(m, tree)).Bytes()), dir, "trees", filepath.FromSlash(tree.Name)+".xml")
	}
	w := must(workspace.Open(dir))(t)
	library := must(runtime.NewLibrary(w.Meta(), func(name string) (*exported.Tree, error) { return export.Tree(must(w.Tree(name))(t)) }))(t)
	claims, sound := 0, 0
	for _, tree := range trees {
		problems := must(w.Tree(tree.Name))(t).Check()
		if problems.HasErrors() {
			continue
		}
		sound++
		var entered map[int]bool
		for _, problem := range problems {
			if !strings.HasPrefix(problem.Code, "unreachable") {
				continue
			}
			if claims++; entered == nil {
				entered = enteredOnSeededRuns(t, library, tree.Name)
			}
			if entered[problem.Node.ID] {
				t.Errorf("the engine refutes %v", problem)
			}
		}
	}
	if t.Logf("%d claims about %d of %d trees", claims, sound, len(trees)); claims < 500 || sound < len(trees)*9/10 {
		t.Error("too few were tried")
	}
}

// enteredOnSeededRuns answers every method at random. A run ends with its first error, of which the checks claim nothing.
func enteredOnSeededRuns(t *testing.T, library *runtime.Library, tree string) map[int]bool {
	entered := map[int]bool{}
	for seed := range uint64(8) {
		random := rand.New(rand.NewPCG(seed, 1))
		world := library.NewWorld(runtime.Options{Seed: seed, Stub: func(call runtime.Call) (meta.Value, error) {
			switch result := call.Method.Result; {
			case result.Same(meta.Status):
				return meta.IntValue(result, 1+random.Int64N(3)), nil
			case result.Kind == meta.KindBool:
				return meta.BoolValue(random.IntN(4) > 0), nil
			case result.Kind.IsInteger():
				return meta.IntValue(result, random.Int64N(4)), nil
			}
			return meta.Value{}, nil
		}})
		agent := must(world.SpawnStub("Probe", tree))(t)
		var inTick []int
		agent.SetTracer(func(trace runtime.Trace) {
			if trace.Place.Tree == tree && (trace.Kind == runtime.Entered || trace.Kind == runtime.Fired) {
				inTick = append(inTick, trace.Place.Node)
			}
		})
		for range 30 {
			world.Advance(100 * time.Millisecond)
			if _, err := agent.Tick(); err != nil {
				break
			}
			for _, id := range inTick {
				entered[id] = true
			}
			inTick = inTick[:0]
		}
	}
	return entered
}

// sourceOf writes an exported tree back as a source file.
func sourceOf(m *meta.Meta, tree *exported.Tree) *xmlfile.Element {
	top := &exported.Node{Class: "Behavior", ID: workspace.RootID, Properties: tree.Properties, Attachments: tree.Attachments}
	if !tree.FSM && tree.Node != nil {
		top.Children = []*exported.Node{tree.Node}
	}
	root := sourceNode(top, meta.ClassNamed(top.Class))
	root.Set("AgentType", tree.AgentType)
	locals := root.Add(xmlfile.New("Parameters"))
	for _, l := range tree.Locals {
		locals.Add(xmlfile.New("Parameter", "Name", l.Name, "Type", m.Type(l.Type).DotNet(), "DefaultValue", l.Value))
	}
	if tree.FSM {
		root.Add(xmlfile.New("Attachment", "Class", "StartCondition", "Id", "100000", "TargetFSMNodeId", tree.Node.Properties[0].Value))
		states := root.Add(xmlfile.New(workspace.States))
		for _, state := range tree.Node.Children {
			class := meta.ClassNamed(strings.Replace(state.Class, "Referenced", "FSMReferenced", 1))
			states.Add(sourceNode(state, class)).Set("Name", "state")
		}
	}
	file := xmlfile.New("Behavior", "Version", "5")
	file.Add(root)
	return file
}

func sourceNode(n *exported.Node, class *meta.Class) *xmlfile.Element {
	e := xmlfile.New("Node", "Class", class.SourceName(), "Id", strconv.Itoa(n.ID))
	if class.IsAttachment() {
		e.Name = "Attachment"
	}
	for _, p := range n.Properties {
		e.Set(p.Name, p.Value)
	}
	for _, a := range n.Attachments {
		if a.Class != "" { // a transition's effects make no difference to what can be reached
			e.Add(sourceNode(a, meta.ClassNamed(a.Class)))
		}
	}
	hold := func(connector string, child *exported.Node) {
		holder := e.Children[max(len(e.Children)-1, 0):]
		if len(holder) == 0 || holder[0].Get("Identifier") != connector {
			holder = []*xmlfile.Element{e.Add(xmlfile.New("Connector", "Identifier", connector))}
		}
		holder[0].Add(sourceNode(child, meta.ClassNamed(child.Class)))
	}
	if n.Custom != nil {
		hold(meta.CustomCondition, n.Custom)
	}
	connectors := slices.DeleteFunc(slices.Clone(class.Connectors), func(c *meta.Connector) bool { return c.Name == meta.CustomCondition })
	for i, child := range n.Children {
		hold(connectors[min(i, len(connectors)-1)].Name, child)
	}
	return e
}

// fixedResultTrees makes trees that are rich in nodes whose results can be foreseen, and in ways to upset them.
func fixedResultTrees(count int) (trees []*exported.Tree) {
	g := &thicket{Rand: rand.New(rand.NewPCG(8, 8))}
	for i := range count {
		g.ids, g.made, g.tidy = 0, i, i%2 == 0
		tree := &exported.Tree{Name: fmt.Sprint("random/", i), AgentType: "Probe", Node: g.branch(2 + i%3)}
		if g.tidy {
			tree.Properties = exported.Properties{{Name: "TidyExits", Value: "true"}}
		}
		trees = append(trees, tree)
	}
	// Chance seldom makes this: the Parallel fails on its second run, because it recalls the child that it aborted.
	recalls := g.node("Parallel;ChildFinishPolicy=CHILDFINISH_ONCE;SuccessPolicy=SUCCEED_ON_ONE", g.node("Noop"), g.node("Wait"))
	return append(trees, &exported.Tree{Name: "recalls", AgentType: "Probe", Node: g.node("Selector", recalls, g.node("Noop"))})
}

type thicket struct {
	*rand.Rand
	ids, made int
	tidy      bool
}

// node takes a class and its fields, in which | parts the values to choose from.
func (g *thicket) node(text string, children ...*exported.Node) *exported.Node {
	parts := strings.Split(text, ";")
	g.ids++
	n := &exported.Node{Class: g.pick(parts[0]), ID: g.ids, Children: children}
	for _, field := range parts[1:] {
		name, values, _ := strings.Cut(field, "=")
		n.Properties = append(n.Properties, exported.Property{Name: name, Value: g.pick(values)})
	}
	return n
}

func (g *thicket) pick(choices string) string {
	all := strings.Split(choices, "|")
	return all[g.IntN(len(all))]
}

func (g *thicket) branch(depth int) *exported.Node {
	const asks = ";Opl=Self.Probe::Cond(1);Operator=Equal;Opr2=const bool true"
	n := g.leaf()
	if depth > 0 && g.IntN(6) > 0 {
		n = g.parent(func() *exported.Node { return g.branch(depth - 1) })
	}
	switch dice := g.IntN(16); {
	case meta.ClassNamed(n.Class).Family == meta.Conditions:
	case dice < 2:
		n.Attachments = append(n.Attachments, g.node("Precondition;Phase=Enter|Update|Both"+asks))
	case dice == 2 && g.tidy:
		n.Attachments = append(n.Attachments, g.node("BlackboardGuard;ObserverAborts=Self"+asks))
	}
	return n
}

func (g *thicket) leaf() *exported.Node {
	leaves := []string{
		"True|False|Noop", "Action;Method=Self.Probe::Act(1)", "Condition;Opl=Self.Probe::Cond(1);Opr=const bool true",
		"Action;Method=Self.Probe::Note(1);ResultOption=BT_SUCCESS|BT_FAILURE|BT_RUNNING", "Action;Method=Self.Probe::Note(1);ResultOption=BT_RUNNING",
		"Wait;Time=const float 150|const float 0", "WaitFrames;Frames=const int 1|const int 2",
		"End|Noop|Noop;EndOutside=true|false;EndStatus=const behaviac::EBTStatus BT_SUCCESS|const behaviac::EBTStatus BT_FAILURE",
	}
	if g.made > 0 {
		leaves = append(leaves, fmt.Sprintf(`ReferencedBehavior;ReferenceBehavior=const string "random/%d"`, g.IntN(min(g.made, 30))))
	}
	return g.node(leaves[g.IntN(len(leaves))])
}

func (g *thicket) parent(child func() *exported.Node) *exported.Node {
	const waits = ";DecorateWhenChildEnds=true|false"
	switch g.IntN(12) {
	case 0:
		return g.node("IfElse", child(), child(), child())
	case 1:
		return g.node("SelectorLoop;ResetChildren=true|false", g.node("WithPrecondition", child(), child()), g.node("WithPrecondition", child(), child()))
	case 2, 3:
		return g.node("Parallel;ChildFinishPolicy=CHILDFINISH_LOOP|CHILDFINISH_ONCE;ExitPolicy=EXIT_NONE|EXIT_ABORT_RUNNINGSIBLINGS;"+
			"FailurePolicy=FAIL_ON_ONE|FAIL_ON_ALL;SuccessPolicy=SUCCEED_ON_ONE|SUCCEED_ON_ALL", child(), child())
	case 4:
		return g.node("DecoratorNot|DecoratorNot|DecoratorAlwaysSuccess|DecoratorAlwaysFailure|DecoratorAlwaysRunning|DecoratorLog|DecoratorTime"+waits, child())
	case 5:
		return g.node("DecoratorLoop|DecoratorLoopUntil|DecoratorCountLimit|DecoratorSuccessUntil;Count=const int -1|const int 1|const int 2"+waits, child())
	case 6:
		return g.node("DecoratorRepeat;Count=const int 2;DecorateWhenChildEnds=false", child())
	}
	n := g.node("Sequence|Selector|Sequence|Selector|SequenceStochastic|SelectorStochastic", child(), child())
	if g.tidy {
		n.Properties = append(n.Properties, exported.Property{Name: "ConditionalAborts", Value: g.pick("None|None|Both")})
	}
	return n
}
