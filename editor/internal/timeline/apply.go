package timeline

import (
	"slices"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
)

// Shapes reports whether a kind of event is a turn in what the agent does, rather than a detail of one.
func Shapes(kind runtime.TraceKind) bool {
	switch kind {
	case runtime.Entered, runtime.Exited, runtime.Aborted, runtime.Refused, runtime.Served, runtime.Fired:
		return true
	}
	return false
}

func (s *State) apply(event record.Event) {
	if event.Kind == runtime.Found || event.Kind == runtime.Changed {
		s.write(event.Trace)
	}
	if event.Place.Tree == "" {
		return
	}
	key := KeyAt(event.Place)
	n := s.nodes[key]
	n.Took += event.Took
	switch event.Kind {
	case runtime.Scored:
		n.Score, n.Scored = event.Score, true
	case runtime.Tested:
		n.Tests++
		n.Test = Test{true, event.Status == runtime.Success, s.Moment, event.Left, event.Right}
	case runtime.Planned:
		s.plan(event.Trace)
	case runtime.Ran:
		n.At = s.Moment
	}
	if Shapes(event.Kind) {
		s.turn(key, &n, event.Trace)
	}
	s.nodes[key] = n
}

// write counts a variable that is found anew, as after a rewind, as changed if it differs.
func (s *State) write(t runtime.Trace) {
	v, known := s.values[t.Name]
	if !known {
		v.order, v.Literal = len(s.values), t.Left
	}
	if t.Kind == runtime.Changed || known && v.Literal != t.Right {
		v.Before, v.Changed, v.At, v.By = v.Literal, true, s.Moment, t.Place
		if t.Kind == runtime.Found {
			v.By = runtime.Place{}
		}
	}
	v.Literal = t.Right
	s.values[t.Name] = v
}

func (s *State) plan(t runtime.Trace) {
	if t.Place == t.Cause {
		s.Plan, s.Task = nil, t.Place
	} else {
		s.Plan = append(s.Plan, Step{Place: t.Place})
	}
}

func (s *State) turn(key Key, n *Node, t runtime.Trace) {
	n.At, n.Result = s.Moment, Success
	switch t.Kind {
	case runtime.Entered:
		n.Result, s.Stack = Running, append(s.Stack, t.Place)
		s.attempt(key, n, t)
	case runtime.Refused:
		n.Result = Failure
		s.attempt(key, n, t)
	case runtime.Fired:
		s.fired[key.Tree] = key.Node
		fallthrough
	case runtime.Served:
		n.Runs, n.Began = n.Runs+1, s.Moment
	case runtime.Aborted:
		n.Result = Aborted
		s.leave(t.Place)
		s.change(t.Cause, func(cause *Node) { cause.Interrupts, cause.Interrupted = true, s.Tick })
	case runtime.Exited:
		if s.leave(t.Place); t.Status != runtime.Success {
			n.Result = Failure
		}
	}
	if i := slices.IndexFunc(s.Plan, func(step Step) bool { return step.Place == t.Place && step.Result <= Running }); i >= 0 {
		s.Plan[i].Result = n.Result
	}
}

// attempt marks the guard that refuses a node, for as long as it does.
func (s *State) attempt(key Key, n *Node, t runtime.Trace) {
	n.Runs, n.Began = n.Runs+1, s.Moment
	if n.hasRefuser {
		s.change(runtime.Place{Tree: key.Tree, Node: n.refuser}, func(guard *Node) { guard.Result = Idle })
	}
	n.refuser, n.hasRefuser = t.Cause.Node, t.Cause.Tree != ""
	s.change(t.Cause, func(guard *Node) { guard.Result, guard.At = Failure, s.Moment })
}

func (s *State) change(place runtime.Place, do func(*Node)) {
	if place.Tree != "" {
		key := KeyAt(place)
		n := s.nodes[key]
		do(&n)
		s.nodes[key] = n
	}
}

func (s *State) leave(place runtime.Place) {
	for i, p := range slices.Backward(s.Stack) {
		if p.Node == place.Node && p.Tree == place.Tree {
			s.Stack = slices.Delete(s.Stack, i, i+1)
			return
		}
	}
}

// settle makes the running nodes those that the frame names. The events alone
// cannot tell, since a tree without tidy exits abandons nodes without a word.
func (s *State) settle(running []runtime.Place) {
	for _, place := range s.Stack {
		s.change(place, func(n *Node) {
			if n.Result == Running {
				n.Result = Idle
			}
		})
	}
	s.Stack = s.Stack[:0]
	for _, place := range slices.Backward(running) {
		s.Stack = append(s.Stack, place)
		s.change(place, func(n *Node) {
			if n.Result = Running; n.Runs == 0 { // it began before the watch did
				n.Runs, n.At, n.Began = 1, s.Moment, s.Moment
			}
		})
	}
}
