package runtime

import "github.com/espalier-bt/espalier/runtime/internal/engine"

// Key is a typed handle on a blackboard's key, for every agent of a library. It
// looks nothing up by name once it is made, and stays good through hot reloads.
type Key[T any] struct{ core *engine.Key[T] }

// NewKey returns a handle on a key that a blackboard declares or inherits. T is
// any Go type that could be a field of the key's type; for an Object key, a
// pointer or an interface.
func NewKey[T any](library *Library, blackboard, key string) (Key[T], error) {
	core, err := engine.NewKey[T](library.core(), blackboard, key)
	return Key[T]{core}, err
}

// Get returns the agent's value, or the world's for a synced key. An object that is no T gives the zero T.
func (k Key[T]) Get(agent *Agent) T { return k.core.Get(agent.core()) }

// Set writes the value. It can be read at once, and observers look at it before the agent's next tick runs its tree.
func (k Key[T]) Set(agent *Agent, value T) { k.core.Set(agent.core(), value) }
