package engine

import (
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// base names a block that operands lie in.
type base uint8

const (
	inSelf base = iota
	inStored
	inInstance
	inConstants
	// inFetched and the two after it are an operation's operands that have no fixed address.
	inFetched
	// baseCount is a power of two, so that a mask can stand for the bounds check.
	baseCount = 8
)

// address is the place of a value that is always at the same offset of a block.
type address struct {
	base   base
	offset uint32
}

// run is the working memory of one tick. A world reuses it for agent after agent.
type run struct {
	bases [baseCount]host.Pointer
	agent *Agent
	world *World
	// at is the node that errors are about.
	at index
	// careful is set while shortcuts must not skip a visit: when tracing or closing.
	careful bool
	// closing is set during the last resume of an anchor that has failed.
	closing bool
	busy    bool
	// depth counts subtrees, and spent the work that could go on without end.
	depth, spent int32

	tracer Tracer
	// inspection is set if the tracer wants the details too.
	inspection *inspection
	// cause is why nodes are being aborted, and refuser the guard that has just refused one.
	cause   Place
	refuser *Place
	// stirred is what may have changed since the last tick, and way leads down to the watch being looked at.
	stirred     interest
	way         []liveNode
	interrupted bool
	// command is the tree that is being ticked, if that is not the agent's current one.
	command *instance
	// target is the state that a transition has just chosen.
	target *node
	errors []error
	scratch
	// nested serves an agent that game code ticks from inside this tick.
	nested *run
}

func (r *run) instance() *instance { return host.At[instance](r.bases[inInstance], 0) }

func (r *run) use(inst *instance) {
	r.bases[inInstance], r.bases[inConstants] = host.AddressOf(inst), inst.program.constants
}

func (r *run) node(i index) *node { return r.instance().program.nodes[i] }

func (r *run) pointer(a address) host.Pointer {
	return host.Add(r.bases[a.base%baseCount], uintptr(a.offset))
}

func (s slot[T]) of(r *run) *T { return host.At[T](r.bases[inInstance], uintptr(s)) }

// Bounds on one tick, far above what a tree that ends ever needs.
const (
	maxDepth  = 500
	maxErrors = 16
	budget    = 1_000_000

	passCost    = 1   // a pass of a loop within the tick
	subtreeCost = 10  // entering a subtree, which may allocate
	spinCost    = 100 // a transition, or another visit to a child that is still running
)

// runaway is thrown to end a tick that would not end by itself.
type runaway struct{ why diag.Text }

func (r *run) spend(n *node, cost int32) {
	if r.spent += cost; r.spent > budget {
		r.at = n.index
		panic(runaway{diag.Say("the tick does not end: this node keeps repeating within it")})
	}
}

// inside does something in a subtree's instance.
func (r *run) inside(sub *instance, do func()) {
	if r.depth++; r.depth > maxDepth {
		panic(runaway{diag.Say("subtrees are nested more than %d deep; the recursion does not end", maxDepth)})
	}
	r.within(sub, do)
	r.depth--
}

// within is inside with no bound, for cleaning up what may be one deeper than the bound.
func (r *run) within(sub *instance, do func()) {
	caller, at := r.instance(), r.at
	r.use(sub)
	do()
	r.use(caller)
	r.at = at
}

// fail reports an error at the current node, and returns Failure for it.
func (r *run) fail(cause error) Status {
	if len(r.errors) < maxErrors {
		if r.inspection != nil {
			r.tellInspector(Failed, cause.Error())
		}
		r.errors = append(r.errors, r.agent.errorAt(r.instance(), r.at, cause))
	}
	return Failure
}
