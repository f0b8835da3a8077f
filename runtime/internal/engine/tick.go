package engine

import "github.com/espalier-bt/espalier/runtime/internal/host"

// Tick is a run as generated code sees it. Its methods are the parts of a visit
// that the code leaves to the engine, each for the node with a given index.
type Tick run

// Self returns the agent's struct.
func Self[T any](t *Tick) *T { return host.At[T](t.bases[inSelf], 0) }

// State returns the state struct of the tree that is being visited.
func State[S any](t *Tick) *S {
	type block struct {
		_     instance
		state S
	}
	return &host.At[block](t.bases[inInstance], 0).state
}

// Stored returns one of the outline's Variables.
func Stored[T any](t *Tick, number int) *T {
	r := (*run)(t)
	return host.At[T](r.instance().program.variables[number](r), 0)
}

// At names the node that errors are about.
func (t *Tick) At(node int) { t.at = index(node) }

func (t *Tick) turnTo(node int) (*run, *node) {
	t.At(node)
	return (*run)(t), (*run)(t).node(t.at)
}

// Fail reports a method's error.
func (t *Tick) Fail(err error) { (*run)(t).fail(err) }

// NoStatus reports that a method has given no real status.
func (t *Tick) NoStatus() { t.Fail(errNoStatus) }

// DivisionByZero reports one.
func (t *Tick) DivisionByZero() { t.Fail(errDivisionByZero) }

// Visit does a whole visit.
func (t *Tick) Visit(node int) Status {
	r, n := t.turnTo(node)
	return r.visit(n, Idle)
}

// Enter enters a node, or reports that it is refused.
func (t *Tick) Enter(node int) bool {
	r, n := t.turnTo(node)
	return r.enter(n)
}

// MayUpdate tests a node's update preconditions.
func (t *Tick) MayUpdate(node int) bool {
	r, n := t.turnTo(node)
	return r.passesUpdate(n)
}

// FailUpdate ends what runs below a node whose update preconditions have failed.
func (t *Tick) FailUpdate(node int) {
	r, n := t.turnTo(node)
	r.failUpdate(n)
}

// Interrupts tests a composite's interrupt condition.
func (t *Tick) Interrupts(node int) bool {
	r, n := t.turnTo(node)
	return n.flow.interrupt(r)
}

// Act does the work of a leaf.
func (t *Tick) Act(node int) Status {
	r, n := t.turnTo(node)
	return n.act(r)
}

// Resume does the work of a node that has a bookmark.
func (t *Tick) Resume(node int) Status {
	r, n := t.turnTo(node)
	return r.resume(n, Idle)
}

// AbortChildren aborts a Parallel's running children.
func (t *Tick) AbortChildren(node int) {
	r, n := t.turnTo(node)
	r.abortChildren(n)
}

// Tidy aborts what still runs below a node that is finishing.
func (t *Tick) Tidy(node int) {
	r, n := t.turnTo(node)
	r.stopBelow(n, abortLive)
}

// Exit ends a node's run.
func (t *Tick) Exit(node int, result Status) {
	r, n := t.turnTo(node)
	r.exit(n, result, Exited)
}

// MustEnd reports whether an End node has asked the tree to finish.
func (t *Tick) MustEnd() bool { return (*run)(t).instance().posted != Idle }

// End finishes such a tree, given the result of its root's work.
func (t *Tick) End(result Status) Status {
	r, root := t.turnTo(0)
	result = r.obeyEnd(root, result)
	r.finish(root, result)
	return result
}
