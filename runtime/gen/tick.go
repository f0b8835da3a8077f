package gen

import (
	"math"

	"github.com/espalier-bt/espalier/runtime/internal/engine"
	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// Tick is one agent's tick. Its methods do those parts of a node's visit that are left to the engine.
type Tick = engine.Tick

// Status is a node's state, or the result of a visit.
type Status = engine.Status

// The states have no type, since a game may have its own for them.
const (
	Idle = iota
	Success
	Failure
	Running
)

// Funcs are a tree's visits or operations, by number.
type Funcs = map[int]func(*Tick) Status

// Self returns the agent's struct.
func Self[T any](t *Tick) *T { return engine.Self[T](t) }

// State returns the state struct of the tree that is being visited.
func State[S any](t *Tick) *S { return engine.State[S](t) }

// At names the node that errors are about. Go would not inline a method of the engine's into generated code.
func At(t *Tick, node int) { engine.At(t, node) }

// Stored returns a key, or a property that the runtime stores, by its number in the tree.
func Stored[T any](t *Tick, number int) *T { return engine.Stored[T](t, number) }

// FloatsEqual compares two of a tree's floats, with behaviac's tolerance.
func FloatsEqual(x, y float64) bool {
	return x == y || math.Abs(float64(float32(x-y))) <= host.FloatTolerance
}

// DoublesEqual does the same for doubles.
func DoublesEqual(x, y float64) bool { return x == y || math.Abs(x-y) <= host.FloatTolerance }
