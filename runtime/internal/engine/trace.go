package engine

// TraceKind says what happened to a node.
type TraceKind uint8

// The kinds of trace. Each Entered is followed by one Exited or Aborted, unless
// a tree without tidy exits abandons the node.
const (
	Entered TraceKind = iota
	Exited
	Aborted
	Refused
	Served
	Scored
	Fired

	Tested
	Ran
	Found
	Changed
	Logged
	Failed
	Planned
	Ticked
	Began
)

// Place names a node of a tree.
type Place struct {
	Tree  string
	Node  int
	Class string
}

// Trace is one step in the life of a node.
type Trace struct {
	Kind              TraceKind
	Place             Place
	Status            Status
	Cause             Place
	Score             float64
	Name, Left, Right string
}

// Tracer is told of each step in the life of an agent's nodes.
type Tracer func(Trace)

func (inst *instance) placeOf(n *node) Place {
	return Place{inst.program.name, n.place.ID, n.place.Class}
}

func (r *run) trace(kind TraceKind, n *node, result Status) {
	if r.tracer != nil {
		r.tell(kind, n, result)
	}
}

// tell is apart from trace so that the test above is inlined.
func (r *run) tell(kind TraceKind, n *node, result Status) {
	trace := Trace{Kind: kind, Place: r.instance().placeOf(n), Status: result}
	if kind == Aborted {
		trace.Cause = r.cause
	} else if kind == Refused && r.refuser != nil {
		trace.Cause = *r.refuser
	}
	r.tracer(trace)
}

// blame names a node as the cause of the aborts that follow.
func (r *run) blame(n *node) {
	if r.tracer != nil {
		r.cause = r.instance().placeOf(n)
	}
}

// traceJump reports the folded nodes that a head passes between two of its steps.
// from is nil for the first step, and to is nil after the last.
func (r *run) traceJump(head, from, to *node, result Status) {
	common := head
	if from != nil {
		for common = from.parent; common != head && (to == nil || !common.contains(to.index)); common = common.parent {
			r.trace(Exited, common, result)
		}
	}
	if to != nil {
		r.traceDescent(common, to.parent)
	}
}

func (r *run) traceDescent(from, to *node) {
	if to != from {
		r.traceDescent(from, to.parent)
		r.trace(Entered, to, Running)
	}
}
