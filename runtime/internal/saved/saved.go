// Package saved is the state of agents and worlds, apart from how the engine
// lays it out. A snapshot is this model as JSON, and a hot reload passes through
// it in memory. Nodes and variables go by id and name, and timers count from now.
package saved

import (
	"encoding/json"
	"time"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/internal/host"
)

const (
	format  = "espalier-snapshot"
	version = 1
)

// Snapshot holds a world or one agent.
type Snapshot struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	World   *World `json:"world,omitempty"`
	Agent   *Agent `json:"agent,omitempty"`
	// Stubs are the stubs that variables refer to and that run no tree.
	Stubs []*Stub `json:"stubs,omitempty"`
}

// Variables are values by name.
type Variables map[string]host.Datum

// World is all that a world holds.
type World struct {
	Now   time.Duration `json:"now"`
	Frame int64         `json:"frame"`
	Seed  uint64        `json:"seed,string"`
	// Spawned is the last id given out.
	Spawned uint64 `json:"spawned"`
	// Round counts the calls of Tick, and Budget limits the agents in each.
	Round  int64 `json:"round,omitempty"`
	Budget int   `json:"budget,omitempty"`
	// Statics includes the synced keys.
	Statics   Variables              `json:"statics,omitempty"`
	Instances map[string]host.Handle `json:"instances,omitempty"`
	Agents    []*Agent               `json:"agents"`
}

// Stub is an object of an agent type that has no Go struct.
type Stub struct {
	Type      string    `json:"type"`
	Variables Variables `json:"variables,omitempty"`
}

// Agent is one agent.
type Agent struct {
	ID     uint64 `json:"id"`
	Type   string `json:"type"`
	Stub   bool   `json:"stub,omitempty"`
	Random uint64 `json:"random,string"`
	Turn
	Variables Variables `json:"variables,omitempty"`
	// Keys go by "Blackboard::key".
	Keys Variables `json:"keys,omitempty"`
	// Cooldowns holds the nanoseconds left for each tag.
	Cooldowns map[string]int64 `json:"cooldowns,omitempty"`
	Queue     *Queue           `json:"queue,omitempty"`
	// Trees holds each command and each tree that has been current. The rest are indices into it.
	Trees     []*Tree `json:"trees"`
	Current   int     `json:"current"`
	Suspended []int   `json:"suspended,omitempty"`
	// Known are the trees whose locals are used again when they next become current.
	Known []int `json:"known,omitempty"`
}

// Turn is when an agent ticks.
type Turn struct {
	Priority int `json:"priority,omitempty"`
	// Interval is left out if it is 1. Wait is the number of rounds until its next tick; below 0 it has been deferred.
	Interval    int32 `json:"interval,omitempty"`
	Phase       int32 `json:"phase,omitempty"`
	Wait        int64 `json:"wait,omitempty"`
	Independent bool  `json:"independent,omitempty"`
}

// Queue is an agent's command queue.
type Queue struct {
	Capacity int  `json:"capacity"`
	Paused   bool `json:"paused,omitempty"`
	// Trees are the indices of all that have been pushed.
	Trees    []int     `json:"trees,omitempty"`
	Commands []Command `json:"commands,omitempty"`
}

// Command is one that is current or waiting.
type Command struct {
	// Tree is an index into the agent's trees.
	Tree     int `json:"tree"`
	Priority int `json:"priority,omitempty"`
	// Types holds the type of each argument, and Args their values by their positions.
	Types []string  `json:"types,omitempty"`
	Args  Variables `json:"args,omitempty"`
}

// Tree is one instance of a tree.
type Tree struct {
	Name string `json:"name"`
	// Hash tells one version of the tree from another.
	Hash   string    `json:"hash"`
	Tidy   bool      `json:"tidy,omitempty"`
	Locals Variables `json:"locals,omitempty"`
	// Nodes leaves out those that have nothing to remember.
	Nodes []*Node `json:"nodes,omitempty"`
}

// NodeID is a node's id, followed by "/2" for the second node with that id, and so on.
type NodeID string

// Identity is what a node must share with another to take over its state.
type Identity struct {
	ID     NodeID `json:"id"`
	Parent NodeID `json:"parent,omitempty"`
	// Kind is the class, and what else decides the meaning of the state.
	Kind string `json:"kind"`
}

// Node is what one node remembers.
type Node struct {
	Identity
	Status string `json:"status,omitempty"`
	// At is the child that it has reached, or itself once it is past its first stage.
	At NodeID `json:"at,omitempty"`
	// Resume is the node below it at which the next tick starts.
	Resume NodeID   `json:"resume,omitempty"`
	Order  []NodeID `json:"order,omitempty"`
	// Counts holds counters, flags, and the nanoseconds or frames left on timers.
	Counts  map[string]int64 `json:"counts,omitempty"`
	Values  Variables        `json:"values,omitempty"`
	Subtree *Tree            `json:"subtree,omitempty"`
	Plan    *Step            `json:"plan,omitempty"`
}

// Step is a step of a plan.
type Step struct {
	Identity
	Status  string  `json:"status,omitempty"`
	Counter int64   `json:"counter,omitempty"`
	Subtree *Tree   `json:"subtree,omitempty"`
	Steps   []*Step `json:"steps,omitempty"`
}

// Encode returns the snapshot as JSON. The same state always gives the same bytes.
func (s Snapshot) Encode() ([]byte, error) {
	s.Format, s.Version = format, version
	return json.Marshal(s)
}

// Decode reads what Encode wrote, in this release or an earlier one.
func Decode(data []byte) (*Snapshot, error) {
	var s Snapshot
	err := json.Unmarshal(data, &s)
	switch {
	case s.Format == format && s.Version > version:
		return nil, diag.Say("version %d was written by a newer Espalier; this one reads up to %d", s.Version, version)
	case err != nil:
		return nil, diag.Say("not well-formed JSON: %s", err.Error())
	case s.Format != format || s.Version < 1:
		return nil, diag.Say("it is not a snapshot")
	}
	return &s, nil
}
