package runtime_test

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/exported"
	"github.com/espalier-bt/espalier/testdata/conformance"
)

// GoProbe is the agent of the conformance trees. Most of its Go types are wider
// than the meta's, and i2 is behind accessors, so values take every path.
type GoProbe struct {
	I0, I1, Limit int
	I3            int32
	F0            float32
	F1, D0        float64
	B0, B1        bool
	S0, S1        string
	Color         uint8
	Result        runtime.Status
	List          []int
	Bag           []int32
	Pos, Home     probeSpot
	U0            uint64
	L0            int64

	i2 int64
	*dice
}

type probeSpot struct{ Y, X float64 }

// dice gives seeded answers, and notes the questions.
type dice struct {
	random *rand.Rand
	journal
}

func newDice(seed int) *dice { return &dice{random: rand.New(rand.NewPCG(uint64(seed), 2))} }

func (d *dice) ask(result *meta.Type, method string, args ...any) meta.Value {
	d.note("%s%v", method, args)
	return randomAnswer(d.random, result)
}

func (d *dice) status(method string, args ...any) runtime.Status {
	return runtime.Status(d.ask(meta.Status, method, args...).Int())
}

func (p *GoProbe) I2() int64                                   { return p.i2 }
func (p *GoProbe) SetI2(n int64)                               { p.i2 = n }
func (p *GoProbe) Act(id int) runtime.Status                   { return p.status("Act", id) }
func (p *GoProbe) Judge(n int64) runtime.Status                { return p.status("Judge", n) }
func (p *GoProbe) JudgeFlag(b bool) runtime.Status             { return p.status("JudgeFlag", b) }
func (p *GoProbe) Outcome() runtime.Status                     { return p.status("Outcome") }
func (p *GoProbe) Mix(a int, _ float64, c bool) runtime.Status { return p.status("Mix", a, c) }
func (p *GoProbe) Cond(id int32) bool                          { return p.ask(meta.Bool, "Cond", id).Bool() }
func (p *GoProbe) Num(id int) int                              { return int(p.ask(meta.Int, "Num", id).Int()) }
func (p *GoProbe) Real(id int) float64                         { return p.ask(meta.Float, "Real", id).Float() }
func (p *GoProbe) Text(id int) string                          { p.ask(meta.Void, "Text", id); return "" }
func (p *GoProbe) Pick(id int) uint16                          { p.ask(meta.Void, "Pick", id); return 0 }
func (p *GoProbe) Items(id int) []int64                        { p.ask(meta.Void, "Items", id); return nil }
func (p *GoProbe) Where(id int) probeSpot                      { p.ask(meta.Void, "Where", id); return probeSpot{} }
func (p *GoProbe) Note(id int)                                 { p.ask(meta.Void, "Note", id) }
func (p *GoProbe) Flag(b bool)                                 { p.ask(meta.Void, "Flag", b) }
func (p *GoProbe) Show(float32)                                { p.ask(meta.Void, "Show") }
func (p *GoProbe) Say(string)                                  { p.ask(meta.Void, "Say") }
func (p *GoProbe) Paint(int)                                   { p.ask(meta.Void, "Paint") }
func (p *GoProbe) Move(*probeSpot)                             { p.ask(meta.Void, "Move") }
func (p *GoProbe) Take([]int)                                  { p.ask(meta.Void, "Take") }

// answer is the stub that does what a GoProbe's methods do.
func (d *dice) answer(call runtime.Call) (meta.Value, error) {
	var args []any
	for _, arg := range call.Args {
		if kind := arg.Type().Kind; kind.IsInteger() || kind == meta.KindBool {
			args = append(args, arg)
		}
	}
	return d.ask(call.Method.Result, call.Method.Name, args...), nil
}

// probeTrees returns the conformance trees, and their names.
func probeTrees(t *testing.T) (runtime.Source, []string) {
	folder, err := fs.Sub(conformance.Files(t), "exported")
	noError(t, err)
	names, _ := fs.Glob(folder, "*/*.xml")
	var trees []string
	for _, name := range names {
		if !strings.HasPrefix(name, "meta/") {
			trees = append(trees, strings.TrimSuffix(name, ".xml"))
		}
	}
	if len(trees) < 717 {
		t.Fatalf("found only %d trees", len(trees))
	}
	return runtime.Files(folder), trees
}

// probeHistory ticks an agent, and returns all that it does.
func probeHistory(world *runtime.World, agent *runtime.Agent, d *dice) (history []string) {
	for range 12 {
		world.Advance(100 * time.Millisecond)
		status, err := agent.Tick()
		history = append(history, fmt.Sprint(d.take(), status, err))
	}
	for _, v := range agent.Variables() {
		value, err := agent.Get(v.Name)
		history = append(history, fmt.Sprint(v.Name, "=", value.Exact(), err))
	}
	return history
}

// Stubs are held to behaviac by the scenarios, so this holds bound agents to it too.
func TestABoundAgentDoesJustWhatAStubDoes(t *testing.T) {
	source, trees := probeTrees(t)
	library, err := runtime.NewLibrary(probeMeta(t), source, runtime.Bind[GoProbe]("Probe"))
	noError(t, err)
	for seed, tree := range trees {
		stubDice, p := newDice(seed), &GoProbe{dice: newDice(seed)}
		stubWorld, world := library.NewWorld(runtime.Options{Stub: stubDice.answer}), library.NewWorld(runtime.Options{})
		stub, err := stubWorld.SpawnStub("", tree)
		noError(t, err)
		agent, err := world.Spawn(p, tree)
		noError(t, err)
		for _, v := range stub.Type().Members {
			first, err := v.DefaultValue()
			noError(t, err)
			noError(t, agent.Set(v.Name, first))
		}
		if wantSame(t, probeHistory(world, agent, p.dice), probeHistory(stubWorld, stub, stubDice)); t.Failed() {
			t.Fatalf("in the tree %s", tree)
		}
	}
}

// gamble answers at random, and now and then panics.
type gamble struct{ entered bool }

// Casino counts the entries of gambles, and notes what breaks their life cycle.
type Casino struct {
	GoProbe
	open, entries int
	broken        []string
}

func (c *Casino) expect(ok bool, otherwise string) {
	if !ok {
		c.broken = append(c.broken, otherwise)
	}
	if c.random.IntN(150) == 0 {
		panic("ouch")
	}
}

func (g *gamble) Enter(c *Casino, _ runtime.Node) {
	again := g.entered
	g.entered, c.open, c.entries = true, c.open+1, c.entries+1
	c.expect(!again, "entered twice")
}

func (g *gamble) Execute(c *Casino, _ runtime.Node) runtime.Status {
	c.expect(g.entered, "executed without an entry")
	return min(runtime.Status(1+c.random.IntN(4)), runtime.Running)
}

func (g *gamble) Exit(c *Casino, _ runtime.Node, _ runtime.Status, _ bool) {
	entered := g.entered
	g.entered, c.open = false, c.open-1
	c.expect(entered, "exited without an entry")
}

func gambleInsteadOfActing(n *exported.Node) {
	for i, p := range n.Properties {
		if p.Name == "Method" && strings.Contains(p.Value, "::Act(") {
			n.Properties[i].Value = "Gamble()"
		}
	}
	for _, child := range n.Children {
		gambleInsteadOfActing(child)
	}
}

func TestInAnyTreeEachEnterGetsOneExit(t *testing.T) {
	source, trees := probeTrees(t)
	m, binding := conformance.Meta(t, conformance.Files(t)), runtime.Bind[Casino]("Probe", runtime.Action[gamble, *Casino]("Gamble"))
	noError(t, runtime.Declare(m, binding))
	library, err := runtime.NewLibrary(m, func(name string) (*exported.Tree, error) {
		tree, err := source(name)
		if err == nil {
			gambleInsteadOfActing(tree.Node)
		}
		return tree, err
	}, binding)
	noError(t, err)
	entries := 0
	for seed, tree := range trees {
		c, world := &Casino{GoProbe: GoProbe{dice: newDice(seed)}}, library.NewWorld(runtime.Options{})
		agent, err := world.Spawn(c, tree)
		noError(t, err)
		// Errors are expected of random answers and panics.
		for range 40 {
			world.Advance(100 * time.Millisecond)
			switch c.random.IntN(30) {
			case 0, 1:
				_ = agent.Fire("OnPing")
			case 2:
				_ = agent.PushTree(tree)
			case 3:
				_ = agent.SetTree(tree)
			}
			_ = world.Tick()
		}
		_ = agent.Despawn()
		if entries += c.entries; c.open != 0 || c.broken != nil {
			t.Errorf("%s: %d actions never exit; %v", tree, c.open, c.broken)
		}
	}
	if entries < len(trees) {
		t.Errorf("only %d actions were entered", entries)
	}
}
