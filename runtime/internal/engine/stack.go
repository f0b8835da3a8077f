package engine

import (
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta/diag"
)

// tickAll ticks the agent's trees and then its current command.
func (r *run) tickAll() Status {
	if r.inspection != nil {
		return r.inspectTick()
	}
	return r.tickTrees()
}

func (r *run) tickTrees() Status {
	result := r.tick()
	if rare := r.agent.rare; rare != nil && rare.queue != nil {
		r.obey(rare.queue)
	}
	return result
}

// tick visits the current tree. When that finishes, the trees that it suspended go on in turn.
func (r *run) tick() Status {
	a := r.agent
	for {
		result := r.tickTree(a.current, decidingLane)
		if result == Running || a.rare == nil || len(a.rare.suspended) == 0 {
			return result
		}
		r.release() // the finished tree may never be current again
		a.pop()
	}
}

func (r *run) tickTree(inst *instance, l lane) Status {
	if r.use(inst); inst.program.reacts {
		r.react(inst.root(), l)
	}
	return r.visit(inst.root(), Idle)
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
