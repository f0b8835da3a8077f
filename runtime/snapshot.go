package runtime

import "github.com/espalier-bt/espalier/runtime/internal/engine"

// ErrDifferentTree is the cause of the error when a snapshot was taken on another version of a tree.
var ErrDifferentTree = engine.ErrDifferentTree

// SnapshotOptions are the settings of a snapshot. The zero value does for trees that hold only values and agents.
type SnapshotOptions struct {
	// Name gives a lasting name to an object that a variable points to, or "" for
	// none. Agents of the world and its instances need none: they go by id and name.
	Name func(object any) string
}

// RestoreOptions tie a snapshot to the game's objects. Each may be left out.
type RestoreOptions struct {
	// Find returns the object that [SnapshotOptions].Name named, or nil if it is gone.
	Find func(name string) any
	// Object returns the struct for an agent of a world's snapshot. If it returns nil, that
	// is the struct of the world's agent with the same id and type, or else a new one.
	Object func(id uint64, agentType string) any
	// Adapt accepts trees that have changed since the snapshot: as after a hot
	// reload, each goes on where it can and otherwise starts over.
	Adapt bool
}

// Snapshot returns the agent's state as versioned JSON: its place in every tree
// and subtree, timers, variables and random stream. It is taken between ticks.
func (a *Agent) Snapshot(options SnapshotOptions) ([]byte, error) {
	return a.core().Snapshot(options.Name)
}

// Restore gives the agent the state of an agent of the same type, from any world
// or process. It keeps its own id, and its timers have the time left that they had.
// Nodes that it was running get their Exit. After an error nothing has changed.
func (a *Agent) Restore(snapshot []byte, options RestoreOptions) error {
	return a.core().Restore(snapshot, engine.RestoreOptions(options))
}

// Snapshot returns the state of the world and all its agents. Equal states give equal bytes.
func (w *World) Snapshot(options SnapshotOptions) ([]byte, error) {
	return w.core().Snapshot(options.Name)
}

// Restore replaces the world's clock, seed, statics, instances and agents by
// those of a snapshot. An agent with the same id and type as before stays the
// same *Agent; others are despawned or made. After an error nothing has changed.
func (w *World) Restore(snapshot []byte, options RestoreOptions) error {
	return w.core().Restore(snapshot, engine.RestoreOptions(options))
}
