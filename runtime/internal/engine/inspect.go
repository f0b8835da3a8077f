package engine

import (
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// maxCompared bounds the search for changes in one tick, which looks at every variable after every node.
// Later changes are reported as the tick ends, as the work of the root.
const maxCompared = 1_000_000

// inspection is what a debugger has asked of one agent, beyond a trace of its nodes.
type inspection struct {
	// seen holds a copy of each variable as it was last reported. It is nil if nobody wants values.
	seen     map[variableKey]host.Cell
	forced   map[nodeKey]Status
	compared int
}

// variableKey has a tree only for a local.
type variableKey struct {
	member *meta.Member
	tree   string
}

type nodeKey struct {
	tree string
	id   int
}

// Force fixes the result of a node or test while the agent is inspected. Any status but Success and Failure frees it.
func (a *Agent) Force(tree string, id int, result Status) {
	if a.rare == nil || a.rare.inspection == nil {
		return
	}
	if a.doubtKeys(); result == Success || result == Failure {
		a.rare.inspection.forced[nodeKey{tree, id}] = result
	} else {
		delete(a.rare.inspection.forced, nodeKey{tree, id})
	}
}

// forcedAt returns Idle for a place whose result is its own.
func (r *run) forcedAt(place Place) Status {
	return r.inspection.forced[nodeKey{place.Tree, place.Node}]
}

// inspects reports whether inspect is to do a node's work.
func (r *run) inspects(n *node) bool {
	return n.act != nil || len(r.inspection.forced) > 0 && r.forcedAt(r.instance().placeOf(n)) != Idle
}

// inspect does the work of a leaf, or of a node whose result is forced.
func (r *run) inspect(n *node) Status {
	place := r.instance().placeOf(n)
	if n.explained != nil {
		return n.explained(r)
	}
	result := r.forcedAt(place)
	if result == Idle {
		result = n.act(r)
	} else if n.act == nil {
		r.cause = Place{}
		r.stopBelow(n, abortLive)
	}
	r.noteChanges(place)
	r.tracer(Trace{Kind: Ran, Place: place, Status: result})
	return result
}

// tested reports a test, and returns its result unless that is forced. x and y are the zero Cell if it compares nothing.
func (r *run) tested(place Place, x, y host.Cell, passes bool) bool {
	if r.inspection == nil {
		return passes
	}
	trace := Trace{Kind: Tested, Place: place, Status: statusOf(passes)}
	if forced := r.forcedAt(place); forced != Idle {
		trace.Status = forced
	}
	if x.OK() && r.inspection.seen != nil {
		trace.Left, trace.Right = x.Value().Exact(), y.Value().Exact()
	}
	r.tracer(trace)
	return trace.Status == Success
}

// noteChanges reports each variable that differs from what was last reported, as the work of a
// place. Getters are only asked between ticks, for the zero Place, since they are game code.
func (r *run) noteChanges(by Place) {
	if r.inspection == nil || r.inspection.seen == nil || r.inspection.compared > maxCompared {
		return
	}
	a, inst := r.agent, r.instance()
	for _, p := range a.class.Properties {
		switch {
		case p.Problem != nil || p.Home == host.InAccessors && by != Place{}:
		case p.Home == host.InAccessors:
			if value := r.temp(p.Shape, 0); p.Getter.Invoke(a.self, nil, value.At) == nil {
				r.noteChange(by, variableKey{member: p.Member}, value)
			}
		case p.Home == host.InStatics:
			r.noteChange(by, variableKey{member: p.Member}, p.Shape.Cell(r.world.statics, p.Offset))
		default:
			r.noteChange(by, variableKey{member: p.Member}, propertyIn(p, a.ref(), a.stored))
		}
	}
	for _, key := range r.world.edition.types.Keys {
		if inst.program.blackboard.Is(key.Blackboard) || r.inspection.seen[variableKey{member: &key.Member}].OK() {
			r.noteChange(by, variableKey{member: &key.Member}, a.key(key, reads))
		}
	}
	for i := range inst.program.locals {
		l := &inst.program.locals[i]
		r.noteChange(by, variableKey{l.Member, inst.program.name}, inst.cell(l))
	}
}

func (r *run) noteChange(by Place, key variableKey, value host.Cell) {
	r.inspection.compared++
	seen := r.inspection.seen[key]
	if seen.OK() && seen.Same(value) {
		return
	}
	trace := Trace{Kind: Changed, Place: by, Name: key.member.Name, Right: value.Value().Exact()}
	if seen.OK() {
		if trace.Left = seen.Value().Exact(); trace.Left == trace.Right && value.Shape.Type.Kind == meta.KindStruct {
			return // it holds a NaN, which is never the same
		}
	} else {
		trace.Kind, seen = Found, r.world.edition.types.Native(key.member.Type).New()
		r.inspection.seen[key] = seen
	}
	if seen.Set(value); key.tree != "" {
		trace.Name = key.tree + ":" + trace.Name
	} else if key.member.Key != nil {
		trace.Name = key.member.Key.Blackboard.Name + "::" + trace.Name
	}
	r.tracer(trace)
}

// tellInspector reports something that only an inspection wants to know.
func (r *run) tellInspector(kind TraceKind, text string) {
	if r.inspection != nil {
		inst := r.instance()
		r.tracer(Trace{Kind: kind, Place: inst.placeOf(inst.program.nodes[min(int(r.at), len(inst.program.nodes)-1)]), Name: text})
	}
}

// inspectTick is tickTrees for an agent that is inspected.
func (r *run) inspectTick() (result Status) {
	result = Failure // unless it gets to the end
	defer func() {
		r.rescue(recover())
		r.tracer(Trace{Kind: Ticked, Place: Place{Tree: r.agent.Tree()}, Status: result})
	}()
	r.use(r.agent.current)
	inspection := r.inspection
	inspection.compared = 0
	r.noteChanges(Place{})
	r.tracer(Trace{Kind: Began})
	status := r.tickTrees()
	if inspection.compared > maxCompared {
		inspection.compared = 0
		r.use(r.agent.current)
		r.noteChanges(r.instance().placeOf(r.instance().root()))
	}
	return status
}

// Hash returns that of the version of a tree that the world runs, or "" if it has not loaded it.
func (w *World) Hash(tree string) string {
	w.edition.mutex.RLock()
	defer w.edition.mutex.RUnlock()
	if t := w.edition.texts[tree]; t != nil {
		return t.hash()
	}
	return ""
}
