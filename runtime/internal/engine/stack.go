package engine

import (
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta/diag"
)

// An agent's tick goes through its current tree, those that it has suspended if that one finishes, and its current command.
// Agent.Tick and tickPlainly call program.tick themselves, since most ticks need no more and another call would cost a tenth.

func (r *run) tickTraced() Status {
	if r.listen(); r.inspection != nil {
		return r.inspectTick()
	}
	return r.tickTrees()
}

func (r *run) tickTrees() Status { return r.tickRest(r.tickTree(r.agent.current, decidingLane)) }

// hasMore reports whether anything may remain to be done once the current tree has been ticked.
func (r *run) hasMore(a *Agent) bool {
	return r.errors != nil || a.rare != nil && (a.rare.queue != nil || len(a.rare.suspended)+len(a.rare.deferred) > 0)
}

// tickRest is given the result of the current tree.
func (r *run) tickRest(result Status) Status {
	result = r.tickSuspended(result)
	if rare := r.agent.rare; rare != nil && rare.queue != nil {
		r.obey(rare.queue)
	}
	return result
}

// tickSuspended has the suspended trees go on in turn, for as long as the one before has finished.
func (r *run) tickSuspended(result Status) Status {
	for a := r.agent; result != Running && a.rare != nil && len(a.rare.suspended) > 0; {
		r.release() // the finished tree may never be current again
		a.pop()
		result = r.tickTree(a.current, decidingLane)
	}
	return result
}

func (r *run) tickTree(inst *instance, l lane) Status {
	if r.use(inst); inst.program.reacts {
		r.react(inst.root(), l)
	}
	return r.visit(inst.root(), Idle)
}

// tickOf returns a program's tick.
//
//go:noinline
func tickOf(root *node, reacts bool) operation {
	switch {
	case reacts:
		return func(r *run) Status {
			if !r.isUndisturbed(root.interest) {
				r.react(root, decidingLane)
			}
			if root.generated != nil {
				return root.generated(r)
			}
			return r.visit(root, Idle)
		}
	case root.generated != nil:
		return root.generated
	}
	return func(r *run) Status { return r.visit(root, Idle) }
}

// pop makes the last suspended tree current, and reports whether there was one.
func (a *Agent) pop() bool {
	if a.rare == nil || len(a.rare.suspended) == 0 {
		return false
	}
	last := len(a.rare.suspended) - 1
	a.current = a.rare.suspended[last]
	a.doubtKeys()
	a.rare.suspended = slices.Delete(a.rare.suspended, last, last+1)
	return true
}

// maxSuspended bounds the stack against an event that keeps interrupting its own handler.
const maxSuspended = 1000

// switchTo makes a tree current. The old one is suspended, or else aborted and reset.
func (r *run) switchTo(p *program, suspends bool) *instance {
	a := r.agent
	rare, old := a.rarely(), a.current
	if len(rare.known) == 0 {
		rare.known = append(rare.known, old)
	}
	if old.pauseServices(int64(r.world.now)); !suspends {
		r.abandonTree(old)
	} else if rare.suspended = append(rare.suspended, old); len(rare.suspended) > maxSuspended {
		r.use(old)
		r.at = 0
		panic(runaway{diag.Say("more than %d trees are suspended; none of them finishes", maxSuspended)})
	}
	// A tree keeps its locals from one visit to the next, unless it is still suspended.
	switch i := slices.IndexFunc(rare.known, p.isRunBy); {
	case i < 0:
		a.current = p.newInstance()
		rare.known = append(rare.known, a.current)
	case slices.ContainsFunc(rare.suspended, p.isRunBy):
		a.current = p.newInstance()
	default:
		a.current = rare.known[i]
		a.current.reset()
	}
	return a.current
}

func (p *program) isRunBy(inst *instance) bool { return strings.EqualFold(inst.program.name, p.name) }

func (r *run) abandonTree(inst *instance) {
	r.use(inst)
	r.stop(inst.root(), abortAll)
	r.release()
	inst.reset()
}

// abandonAll aborts the current tree and those below it, and leaves the one at the bottom current. The queue is emptied.
func (r *run) abandonAll() {
	if r.cause = (Place{}); r.agent.rare != nil && r.agent.rare.queue != nil {
		r.agent.rare.queue.removeNamed("")
		r.abortDropped()
	}
	for more := true; more; more = r.agent.pop() {
		r.abandonTree(r.agent.current)
	}
}
