// Package scenario runs a tree on stubs for a few steps and compares what
// happens with what a *.scenario.json file expects.
package scenario

import (
	"bytes"
	"encoding/json"

	"github.com/espalier-bt/espalier/meta"
)

// Suffix ends the name of a scenario's file.
const Suffix = ".scenario.json"

// Scenario is one run of a tree, with what must be seen in it. Its fields are the members of its file.
type Scenario struct {
	// Path is the file's, for messages and [Scenario.Save].
	Path string `json:"-"`
	// Tree is empty if the agent only obeys commands.
	Tree  string `json:"tree,omitempty"`
	Agent string `json:"agent,omitempty"`
	Note  string `json:"note,omitempty"`
	// Seed and AgentID decide the random choices. An AgentID of 0 means 1.
	Seed    uint64 `json:"seed,omitempty"`
	AgentID uint64 `json:"agent_id,omitempty"`
	// StandIns gives the tree a stand-in where it reaches another agent through a null, as the preview does.
	StandIns      bool  `json:"stand_ins,omitempty"`
	QueueCapacity *int  `json:"queue_capacity,omitempty"`
	Stubs         Stubs `json:"stubs,omitempty"`
	// Checks are about the whole run, as if it were one step.
	Checks []Check `json:"checks,omitempty"`
	Steps  []Step  `json:"steps"`
}

// Value is a value of any type, as JSON. See [ValueOf].
type Value = json.RawMessage

// Variables are keyed by the name of a property, a blackboard's key or a local.
type Variables map[string]Value

// Stubs are keyed by a call's full text or by its method's name.
type Stubs map[string]Answers

// Answers are a stub's values, which it gives in turn.
type Answers []Value

// UnmarshalJSON takes a single value without a list around it, unless it is a list itself.
func (a *Answers) UnmarshalJSON(data []byte) error {
	if data[0] == '[' {
		return json.Unmarshal(data, (*[]Value)(a))
	}
	*a = Answers{bytes.Clone(data)}
	return nil
}

// Step is one tick, or several alike.
type Step struct {
	Note string `json:"note,omitempty"`
	// Repeat is the number of ticks; 0 means 1. All but the stubs and checks is done in each.
	Repeat     int         `json:"repeat,omitempty"`
	AdvanceMS  float64     `json:"advance_ms,omitempty"`
	Stubs      Stubs       `json:"stubs,omitempty"`
	Set        Variables   `json:"set,omitempty"`
	Force      []Forcing   `json:"force,omitempty"`
	ClearQueue bool        `json:"clear_queue,omitempty"`
	Remove     []string    `json:"remove,omitempty"`
	Push       []Push      `json:"push,omitempty"`
	Pause      *bool       `json:"pause,omitempty"`
	Fire       []Firing    `json:"fire,omitempty"`
	Expect     Expectation `json:"expect,omitzero"`
	Checks     []Check     `json:"checks,omitempty"`
}

// Firing is an event.
type Firing struct {
	Event string  `json:"event"`
	Args  []Value `json:"args,omitempty"`
}

// Push is a command for the agent's queue.
type Push struct {
	Command  string  `json:"command"`
	Args     []Value `json:"args,omitempty"`
	Priority int     `json:"priority,omitempty"`
}

// Forcing fixes a node's result from its step on. Result is "BT_SUCCESS", "BT_FAILURE", or "free" to end that.
type Forcing struct {
	Node
	Result string `json:"result"`
}

// Expectation is exactly what a tick must do. What is nil or empty is not checked; but a Vars with no entries is.
type Expectation struct {
	Calls  *[]string `json:"calls,omitempty"`
	Status string    `json:"status,omitempty"`
	Vars   Variables `json:"vars,omitzero"`
	Values Variables `json:"values,omitempty"`
	Queue  *[]string `json:"queue,omitempty"`
}

// Ticks returns the number that the step makes.
func (s Step) Ticks() int { return max(s.Repeat, 1) }

// Answer adds what a call has been answered in a recorded tick. The zero Value is that of a service that leaves its key alone.
func (s *Step) Answer(call string, answer meta.Value) {
	if s.Stubs == nil {
		s.Stubs = Stubs{}
	}
	if s.Stubs[call] == nil {
		s.Stubs[call] = Answers{}
	}
	if t := answer.Type(); t != nil && t.Kind != meta.KindVoid {
		s.Stubs[call] = append(s.Stubs[call], ValueOf(answer))
	}
}

// Ticks returns the number that the steps make.
func (s *Scenario) Ticks() (count int) {
	for _, step := range s.Steps {
		count += step.Ticks()
	}
	return count
}

// stepAt returns the index of the step that makes a tick. Ticks count from 1, and any after the end belong to the last step.
func (s *Scenario) stepAt(tick int) int {
	for i, step := range s.Steps {
		if tick -= step.Ticks(); tick <= 0 {
			return i
		}
	}
	return len(s.Steps) - 1
}

// Clone returns a copy that shares nothing.
func (s *Scenario) Clone() *Scenario {
	clone := copyOf(*s)
	clone.Path = s.Path
	return &clone
}

// copyOf returns the value itself if it holds a [Value] that is no JSON, which no run or file accepts.
func copyOf[T Scenario | Step](original T) (clone T) {
	if data, err := marshal(original); err != nil || json.Unmarshal(data, &clone) != nil {
		return original
	}
	return clone
}
