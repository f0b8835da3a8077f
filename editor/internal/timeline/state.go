package timeline

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
)

// A Moment is just after an event of a tick.
type Moment struct {
	Tick  int64
	Event int
}

// End is the moment when a tick is over.
func End(tick int64) Moment { return Moment{tick, math.MaxInt} }

// IsEnd reports whether the moment is after all of its tick's events.
func (m Moment) IsEnd() bool { return m.Event == math.MaxInt }

// After reports whether m is later than other.
func (m Moment) After(other Moment) bool {
	return cmp.Or(cmp.Compare(m.Tick, other.Tick), cmp.Compare(m.Event, other.Event)) > 0
}

// A Key names a node, whichever way its tree's name is spelt.
type Key struct {
	Tree string
	Node int
}

// KeyOf folds the spellings of a tree's name that references may use.
func KeyOf(tree string, node int) Key {
	return Key{strings.ToLower(strings.ReplaceAll(tree, `\`, "/")), node}
}

// KeyAt is the key of a place.
func KeyAt(p runtime.Place) Key { return KeyOf(p.Tree, p.Node) }

// Result is what a node last did.
type Result uint8

// The results. A node that has not been reached, or that was left behind while running, is Idle.
const (
	Idle Result = iota
	Running
	Success
	Failure
	Aborted
)

// A Test is one evaluation of a condition. Left and Right are empty unless it compares two values.
type Test struct {
	Made, Passed bool
	At           Moment
	Left, Right  string
}

// A Node is what the run has shown of a node or attachment so far.
type Node struct {
	Result Result
	// Runs counts the times that it began or was refused. At is its latest event, and Began its latest entry.
	Runs, Tests int64
	At, Began   Moment
	Took        time.Duration
	Test        Test
	Score       float64
	// Interrupted is the last tick in which it had others aborted.
	Interrupted        int64
	Scored, Interrupts bool

	refuser    int // the guard that has kept it out, if hasRefuser
	hasRefuser bool
}

// A Value is a variable's, with its last change if it has had one. By is zero for a change from outside the trees.
type Value struct {
	Literal, Before string
	Changed         bool
	At              Moment
	By              runtime.Place
	order           int
}

// A Step is an action of a plan.
type Step struct {
	Place  runtime.Place
	Result Result
}

// A State is all that is known of an agent at a moment.
type State struct {
	Moment
	Now    time.Duration
	Tree   string
	Status runtime.Status
	Queue  []string
	// Stack holds the running nodes, parents before their children.
	Stack []runtime.Place
	// Plan is the latest that an HTN has made, for Task.
	Plan []Step
	Task runtime.Place
	// Latest is the latest event, unless the tick is over.
	Latest runtime.Trace

	nodes  map[Key]Node
	values map[string]Value
	hashes map[string]string // by the tree's name as the trace spells it
	fired  map[string]int    // each machine's last transition
}

func newState() *State {
	return &State{nodes: map[Key]Node{}, values: map[string]Value{}, hashes: map[string]string{}, fired: map[string]int{}}
}

func (s *State) clone() *State {
	c := *s
	c.Stack, c.Plan = slices.Clone(s.Stack), slices.Clone(s.Plan)
	c.nodes, c.values, c.hashes, c.fired = maps.Clone(s.nodes), maps.Clone(s.values), maps.Clone(s.hashes), maps.Clone(s.fired)
	return &c
}

// size estimates the bytes of a clone, with the slack of its maps.
func (s *State) size() int { return 1024 + 360*len(s.nodes) + 280*len(s.values) + 48*len(s.Plan) }

// Node returns what is known of a node.
func (s *State) Node(key Key) Node { return s.nodes[key] }

// Nodes visits every node that the run has reached.
func (s *State) Nodes(yield func(Key, Node) bool) { maps.All(s.nodes)(yield) }

// Value returns a variable by its name in the trace.
func (s *State) Value(name string) (Value, bool) {
	v, known := s.values[name]
	return v, known
}

// Names lists the variables in the order in which they were found.
func (s *State) Names() []string {
	return slices.SortedFunc(maps.Keys(s.values), func(a, b string) int { return s.values[a].order - s.values[b].order })
}

// Hashes visits the trees whose version is known.
func (s *State) Hashes(yield func(tree, hash string) bool) { maps.All(s.hashes)(yield) }

// FiredLast reports whether a transition is the latest of its machine to have fired.
func (s *State) FiredLast(key Key) bool {
	last, fired := s.fired[key.Tree]
	return fired && last == key.Node
}

// play takes in a frame, up to and including one of its events.
func (s *State) play(f record.Frame, until int) {
	s.Now = f.Now
	for tree, hash := range f.Hashes {
		s.adopt(tree, hash)
	}
	for i, event := range f.Events {
		if i > until {
			return
		}
		s.Moment, s.Latest, s.Status = Moment{f.Tick, i}, event.Trace, runtime.Running
		s.apply(event)
	}
	if until >= len(f.Events) {
		s.Moment, s.Latest, s.Tree, s.Status, s.Queue = End(f.Tick), runtime.Trace{}, f.Tree, f.Status, f.Queue
		s.settle(f.Running)
	}
}

// adopt forgets the nodes of a tree that has another version now, since their ids may mean others.
func (s *State) adopt(tree, hash string) {
	if old := s.hashes[tree]; old != "" && old != hash {
		folded := KeyOf(tree, 0).Tree
		maps.DeleteFunc(s.nodes, func(key Key, _ Node) bool { return key.Tree == folded })
		delete(s.fired, folded)
		s.Stack = slices.DeleteFunc(s.Stack, func(p runtime.Place) bool { return p.Tree == tree })
		if slices.ContainsFunc(s.Plan, func(step Step) bool { return step.Place.Tree == tree }) {
			s.Plan = nil
		}
	}
	s.hashes[tree] = hash
}
