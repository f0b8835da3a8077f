package runtime_test

import (
	"embed"
	"fmt"
	"io/fs"
	"log"
	"time"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
)

// The tree "watch" is: March(2), then Shout("All is well.").
// The tree "decide" is a FightOrFlee between March(100) and, Twice, Shout("Help!").
//
//go:embed testdata/yard
var yard embed.FS

type Sentry struct {
	Health int `title:"Hit points" range:"0,100" default:"100"`
}

func (s *Sentry) Shout(words string) { fmt.Println(words) }

// march is an action with a life cycle. Steps is the designer's parameter, and taken its state.
type march struct {
	Steps int
	taken int
}

func (m *march) Enter(*Sentry, runtime.Node) { m.taken = 0 }

func (m *march) Execute(*Sentry, runtime.Node) runtime.Status {
	if m.taken++; m.taken < m.Steps {
		return runtime.Running
	}
	return runtime.Success
}

func (m *march) Exit(_ *Sentry, _ runtime.Node, result runtime.Status, aborted bool) {
	fmt.Printf("marched %d of %d: %v, aborted %v\n", m.taken, m.Steps, result, aborted)
}

// fightOrFlee is a selector whose choice is game code.
type fightOrFlee struct{}

func (*fightOrFlee) Choose(s *Sentry, _ runtime.Node) int {
	if s.Health > 20 {
		return 0
	}
	return 1
}

// twice is a decorator for any agent.
type twice struct{ done int }

func (t *twice) Enter(any, runtime.Node) { t.done = 0 }

func (t *twice) Execute(_ any, node runtime.Node) runtime.Status {
	for ; t.done < 2; t.done++ {
		if result := node.Tick(0); result != runtime.Success {
			return result
		}
	}
	return runtime.Success
}

var sentryBindings = []runtime.Binding{
	runtime.Bind[Sentry]("Sentry",
		runtime.Describe("Shout", runtime.About{Params: []string{"words"}}),
		runtime.Action[march, *Sentry]("March")),
	runtime.SelectorNode[fightOrFlee, *Sentry]("FightOrFlee"),
	runtime.DecoratorNode[twice, any]("Twice"),
}

func orExit[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func Example() {
	exports := orExit(fs.Sub(yard, "testdata/yard"))
	library := orExit(runtime.Open(exports, sentryBindings...))
	world := library.NewWorld(runtime.Options{Seed: 1})
	agent := orExit(world.Spawn(&Sentry{Health: 100}, "watch"))
	for range 2 {
		world.Advance(16 * time.Millisecond)
		fmt.Println(orExit(agent.Tick()))
	}
	// Output:
	// running
	// marched 2 of 2: success, aborted false
	// All is well.
	// success
}

func ExampleAction() {
	library := orExit(runtime.Open(orExit(fs.Sub(yard, "testdata/yard")), sentryBindings...))
	agent := orExit(library.NewWorld(runtime.Options{}).Spawn(&Sentry{}, "watch"))
	fmt.Println(agent.Tick())
	fmt.Println(agent.Despawn())
	// Output:
	// running <nil>
	// marched 1 of 2: failure, aborted true
	// <nil>
}

func ExampleSelectorNode() {
	library := orExit(runtime.Open(orExit(fs.Sub(yard, "testdata/yard")), sentryBindings...))
	sentry := &Sentry{Health: 100}
	agent := orExit(library.NewWorld(runtime.Options{}).Spawn(sentry, "decide"))
	fmt.Println(orExit(agent.Tick()))
	sentry.Health = 10
	fmt.Println(orExit(agent.Tick()))
	// Output:
	// running
	// marched 1 of 100: failure, aborted true
	// Help!
	// Help!
	// success
}

func ExampleDeclare() {
	m := meta.New()
	if err := runtime.Declare(m, sentryBindings...); err != nil {
		log.Fatal(err)
	}
	sentry := m.Agent("Sentry")
	for _, v := range sentry.Members {
		fmt.Printf("%s %s, shown as %q, from %s to %s\n", v.Type, v.Name, v.Title(), v.Min, v.Max)
	}
	for _, method := range sentry.Methods {
		fmt.Printf("%s %s(%s)\n", method.Result, method.Name, method.Params[0].Name)
	}
	// Output:
	// int Health, shown as "Hit points", from 0 to 100
	// void Shout(words)
	// behaviac::EBTStatus March(Steps)
}

func ExampleLibrary_Load() {
	type Statue struct{ Health int }
	library := orExit(runtime.Open(orExit(fs.Sub(yard, "testdata/yard")), runtime.Bind[Statue]("Sentry")))
	fmt.Println(library.Load("watch"))
	// Output:
	// watch.xml:5: error: Action #1, Method: method March: the Go type runtime_test.Statue has no exported method for it [operand]
	// watch.xml:8: error: Action #2, Method: method Shout: the Go type runtime_test.Statue has no exported method for it [operand]
}

func ExampleWorld_SpawnStub() {
	library := orExit(runtime.Open(orExit(fs.Sub(yard, "testdata/yard"))))
	world := library.NewWorld(runtime.Options{Stub: func(call runtime.Call) (meta.Value, error) {
		fmt.Println(call)
		return meta.Value{}, nil
	}})
	agent := orExit(world.SpawnStub("Sentry", "watch"))
	fmt.Println(orExit(agent.Tick()), orExit(agent.Get("Health")))
	// Output:
	// March(2)
	// Shout("All is well.")
	// success 100
}
