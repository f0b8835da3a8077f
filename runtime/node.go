package runtime

import (
	"maps"
	"reflect"
	"time"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/internal/engine"
	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// Node is what game code can ask of the node that it runs for. It is valid only during the call.
type Node struct{ core engine.Context }

// Agent returns the agent that runs the node.
func (n Node) Agent() *Agent { return (*Agent)(n.core.Agent()) }

// Now returns the world's clock.
func (n Node) Now() time.Duration { return n.core.Now() }

// Random draws a number in [0, 1) from the agent's seeded stream.
func (n Node) Random() float64 { return n.core.Random() }

// Children returns the number of the node's children.
func (n Node) Children() int { return n.core.Children() }

// Tick ticks a child, counted from 0. One that is running goes on, and any other starts afresh.
func (n Node) Tick(child int) Status { return Status(n.core.Tick(child)) }

// IsRunning reports whether a child is running.
func (n Node) IsRunning(child int) bool { return n.core.IsRunning(child) }

// Abort stops a child if it is running. When a node finishes, that is done for all its children.
func (n Node) Abort(child int) { n.core.Abort(child) }

// Executor is a pointer to a struct S that has a life cycle. Each node of each
// agent has an S of its own, which lasts from one entry to the next. Its exported
// fields are the designer's parameters and are filled in before each call; one
// tagged `espalier:",ref"` is also written to the designer's variable after
// Execute, and one tagged `espalier:",out"` is only written.
//
// A is how the methods take the agent: a pointer to a bound struct, or an
// interface, which makes the node fit every agent that implements it. Besides
// Execute, which is called on each tick, *S may have any of these:
//
//	Ready(agent A, node Node) bool // false fails the node without entering it
//	Enter(agent A, node Node)
//	Exit(agent A, node Node, result Status, aborted bool)
//
// Go cannot infer A, so name both: Action[walk, *Guard]("Walk").
//
// Each entry gets exactly one Exit. For a node that a tree without tidy exits
// abandons, it comes at the latest on a reset, a tree switch or a despawn.
type Executor[S, A any] interface {
	*S
	Execute(agent A, node Node) Status
}

// Tester is a pointer to a struct S that is a condition. Its fields are as for an [Executor].
type Tester[S, A any] interface {
	*S
	Test(agent A, node Node) bool
}

// Chooser is a pointer to a struct S that says on each tick which child of a
// selector runs. Choosing another aborts the one that is running, and -1 fails
// the selector. Its fields and its other methods are as for an [Executor].
type Chooser[S, A any] interface {
	*S
	Choose(agent A, node Node) int
}

// Action gives an agent type a method that has a life cycle. Trees call it from
// an Action or a State like any other.
func Action[S, A any, P Executor[S, A]](method string, options ...Option) Option {
	action := ActionNode[S, A, P](method, options...).core
	return func(b *engine.Binding) {
		b.Actions = append(b.Actions, &action.Binding)
		maps.Copy(b.Hooks, action.Hooks)
	}
}

// ActionNode adds a leaf to the editor's palette.
func ActionNode[S, A any, P Executor[S, A]](name string, options ...Option) Binding {
	return newNode[S](meta.ActionNode, name, options, execute[S, A, P])
}

// DecoratorNode adds a node with one child, which Execute ticks as it likes.
func DecoratorNode[S, A any, P Executor[S, A]](name string, options ...Option) Binding {
	return newNode[S](meta.DecoratorNode, name, options, execute[S, A, P])
}

// CompositeNode adds a node with any number of children, which Execute ticks as it likes.
func CompositeNode[S, A any, P Executor[S, A]](name string, options ...Option) Binding {
	return newNode[S](meta.CompositeNode, name, options, execute[S, A, P])
}

func execute[S, A any, P Executor[S, A]](state *S, agent A, node Node) Status {
	return P(state).Execute(agent, node)
}

// ConditionNode adds a condition, which also fits in And, Or and interrupt conditions.
func ConditionNode[S, A any, P Tester[S, A]](name string, options ...Option) Binding {
	return newNode(meta.ConditionNode, name, options, func(state *S, agent A, node Node) Status {
		if P(state).Test(agent, node) {
			return Success
		}
		return Failure
	})
}

// SelectorNode adds a selector whose choice is game code. Its result is the chosen child's.
func SelectorNode[S, A any, P Chooser[S, A]](name string, options ...Option) Binding {
	return newNode(meta.SelectorNode, name, options, func(state *S, agent A, node Node) Status {
		return Status(node.core.Choose(P(state).Choose(agent, node)))
	})
}

func newNode[S, A any](kind meta.NodeKind, name string, options []Option, execute func(*S, A, Node) Status) Binding {
	b := newBinding[S](name, options)
	b.core.Kind, b.core.Receiver = kind, reflect.TypeFor[A]()
	hooks := engine.Hooks{Execute: func(state host.Pointer, agent any, n engine.Context) engine.Status {
		return engine.Status(execute(host.At[S](state, 0), agent.(A), Node{n}))
	}}
	if ready := optional[S, func(*S, A, Node) bool](b, "Ready"); ready != nil {
		hooks.Ready = func(state host.Pointer, agent any, n engine.Context) bool {
			return ready(host.At[S](state, 0), agent.(A), Node{n})
		}
	}
	if enter := optional[S, func(*S, A, Node)](b, "Enter"); enter != nil {
		hooks.Enter = func(state host.Pointer, agent any, n engine.Context) { enter(host.At[S](state, 0), agent.(A), Node{n}) }
	}
	if exit := optional[S, func(*S, A, Node, Status, bool)](b, "Exit"); exit != nil {
		hooks.Exit = func(state host.Pointer, agent any, n engine.Context, result engine.Status, aborted bool) {
			exit(host.At[S](state, 0), agent.(A), Node{n}, Status(result), aborted)
		}
	}
	b.core.Hooks[&b.core.Binding] = hooks
	return b
}

// optional returns a method of *S, or nil if it has none. One of that name with
// another signature is a mistake that the compiler cannot see.
func optional[S, F any](b Binding, name string) (f F) {
	method, has := reflect.TypeFor[*S]().MethodByName(name)
	if !has {
		return f
	}
	f, fits := method.Func.Interface().(F)
	if !fits {
		b.core.Problem = host.Join(b.core.Problem, diag.Say("the method %s of %s must be a %s", name, b.core.Go.String(), reflect.TypeFor[F]().String()))
	}
	return f
}
