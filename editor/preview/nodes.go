package preview

import (
	"strings"

	"github.com/espalier-bt/espalier/runtime"
)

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

// NodeState is a node's last result, and the tick in which it had it.
type NodeState struct {
	Result Result
	Tick   int
}

type nodeKey struct {
	tree string
	id   int
}

// keyOf folds the spellings of a tree's name that references may use.
func keyOf(tree string, id int) nodeKey {
	return nodeKey{strings.ToLower(strings.ReplaceAll(tree, `\`, "/")), id}
}

// Node returns the state of a node of any tree that the run has reached.
func (s *Session) Node(tree string, id int) NodeState { return s.nodes[keyOf(tree, id)] }

// RunningPath lists the nodes that are running, children before their parents.
func (s *Session) RunningPath() []runtime.Place { return s.agent.Running() }

func (s *Session) trace(t runtime.Trace) {
	s.react(t)
	result := Failure
	switch {
	case t.Kind == runtime.Scored, t.Kind == runtime.Served, t.Kind == runtime.Fired:
		return
	case t.Kind == runtime.Entered:
		result = Running
		s.reach(t.Place.Tree)
	case t.Kind == runtime.Aborted:
		result = Aborted
	case t.Status == runtime.Success:
		result = Success
	}
	s.nodes[keyOf(t.Place.Tree, t.Place.Node)] = NodeState{result, s.Ticks()}
}

// settle makes the running nodes those that the agent names. The trace alone
// cannot tell, since a tree without tidy exits abandons nodes without a word.
func (s *Session) settle() {
	for key, state := range s.nodes {
		if state.Result == Running {
			delete(s.nodes, key)
		}
	}
	for _, place := range s.agent.Running() {
		s.nodes[keyOf(place.Tree, place.Node)] = NodeState{Running, s.Ticks()}
	}
}
