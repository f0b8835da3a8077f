package engine

import "github.com/espalier-bt/espalier/runtime/internal/host"

// Tick is a run as generated code sees it. Its methods are the parts of a visit
// that the code leaves to the engine, each for the node with a given index.
type Tick = run

// Self returns the agent's struct.
func Self[T any](r *Tick) *T { return host.At[T](r.bases[inSelf], 0) }

// State returns the state struct of the tree that is being visited.
func State[S any](r *Tick) *S {
	type block struct {
		_     instance
		state S
	}
	return &host.At[block](r.bases[inInstance], 0).state
}

// Stored returns one of the outline's Variables.
func Stored[T any](r *Tick, number int) *T {
	return host.At[T](r.instance().program.variables[number](r), 0)
}

// At names the node that errors are about.
func At(r *Tick, node int) { r.at = index(node) }

func (r *Tick) turnTo(node int) *node {
	At(r, node)
	return r.node(r.at)
}

// Fail reports a method's error.
func (r *Tick) Fail(err error) { r.fail(err) }

// NoStatus reports that a method has given no real status.
func (r *Tick) NoStatus() { r.Fail(errNoStatus) }

// DivisionByZero reports one.
func (r *Tick) DivisionByZero() { r.Fail(errDivisionByZero) }

// Visit does a whole visit.
func (r *Tick) Visit(node int) Status { return r.visit(r.turnTo(node), Idle) }

// Enter enters a node, or reports that it is refused.
func (r *Tick) Enter(node int) bool { return r.enter(r.turnTo(node)) }

// MayUpdate tests a node's update preconditions.
func (r *Tick) MayUpdate(node int) bool { return r.passesUpdate(r.turnTo(node)) }

// FailUpdate ends what runs below a node whose update preconditions have failed.
func (r *Tick) FailUpdate(node int) { r.failUpdate(r.turnTo(node)) }

// Interrupts tests a composite's interrupt condition.
func (r *Tick) Interrupts(node int) bool { return r.turnTo(node).flow.interrupt(r) }

// Act does the work of a leaf.
func (r *Tick) Act(node int) Status { return r.turnTo(node).act(r) }

// Resume does the work of a node that has a bookmark.
func (r *Tick) Resume(node int) Status { return r.resume(r.turnTo(node), Idle) }

// AbortChildren aborts a Parallel's running children.
func (r *Tick) AbortChildren(node int) { r.abortChildren(r.turnTo(node)) }

// Abort aborts a branch of a SelectorLoop.
func (r *Tick) Abort(node int) { r.stop(r.node(index(node)), abortAll) }

// Tidy aborts what still runs below a node that is finishing.
func (r *Tick) Tidy(node int) { r.stopBelow(r.turnTo(node), abortLive) }

// Exit ends a node's run.
func (r *Tick) Exit(node int, result Status) { r.exit(r.turnTo(node), result, Exited) }

// MustEnd reports whether an End node has asked the tree to finish.
func (r *Tick) MustEnd() bool { return r.instance().posted != Idle }

// End finishes such a tree, given the result of its root's work.
func (r *Tick) End(result Status) Status {
	root := r.turnTo(0)
	result = r.obeyEnd(root, result)
	r.finish(root, result)
	return result
}
