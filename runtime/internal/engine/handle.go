package engine

import (
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// Key is a game's handle on a blackboard's key, as a Go type T.
type Key[T any] struct {
	name keyName
	// found is the key under the meta that it was last used with.
	found atomic.Pointer[foundKey]
	// spares are Ts on the heap, through which values that are not scalars are converted.
	spares sync.Pool
}

type keyName struct {
	blackboard, key string
	goType          reflect.Type
}

type foundKey struct {
	types *host.Types
	key   *host.Key
	shape *host.Shape
}

// NewKey makes a handle. From then on the library refuses to reload a meta that it does not fit.
func NewKey[T any](l *Library, blackboard, key string) (*Key[T], error) {
	l.reloading.Lock()
	defer l.reloading.Unlock()
	k := &Key[T]{name: keyName{blackboard, key, reflect.TypeFor[T]()}, spares: sync.Pool{New: func() any { return new(T) }}}
	found, err := k.name.find(l.newest.Load().types)
	if err != nil {
		return nil, err
	}
	k.found.Store(found)
	l.handles[k.name] = true
	return k, nil
}

func (n keyName) find(types *host.Types) (*foundKey, error) {
	board := types.Meta.Blackboard(n.blackboard)
	if board == nil {
		return nil, diag.Say("the blackboard %s is not declared", n.blackboard)
	} else if board.Key(n.key) == nil {
		return nil, diag.Say("the blackboard %s has no key %s", n.blackboard, n.key)
	}
	key := types.Key(board.Key(n.key))
	shape, err := types.ShapeFor(key.Type, n.goType)
	if err != nil {
		return nil, diag.Say("key %s: %s", key.FullName(), diag.Because(err))
	}
	return &foundKey{types, key, shape}, nil
}

// in returns nil if the agent's world has no such key, as one of another library may not.
func (k *Key[T]) in(a *Agent) *foundKey {
	found, types := k.found.Load(), a.world.edition.types
	if found.types != types {
		if found, _ = k.name.find(types); found != nil {
			k.found.Store(found)
		}
	}
	return found
}

// Get returns the agent's value. A reference to what is no T gives the zero T.
func (k *Key[T]) Get(a *Agent) (value T) {
	found := k.in(a)
	if found == nil {
		return value
	}
	if cell := a.key(found.key, reads); cell.Shape.Alike(found.shape) {
		return *host.At[T](cell.At, 0)
	} else {
		spare := k.spares.Get().(*T)
		found.shape.Cell(host.AddressOf(spare), 0).Set(cell)
		value, *spare = *spare, value
		k.spares.Put(spare)
	}
	return value
}

// Set writes the agent's value.
func (k *Key[T]) Set(a *Agent, value T) {
	found := k.in(a)
	if found == nil {
		return
	}
	if found.key.Synced && a.world.together {
		k.setLater(a, value)
		return
	}
	cell := a.key(found.key, writes)
	if cell.Shape.Alike(found.shape) {
		*host.At[T](cell.At, 0) = value
		return
	}
	var zero T
	spare := k.spares.Get().(*T)
	*spare = value
	cell.Set(found.shape.Cell(host.AddressOf(spare), 0))
	*spare = zero
	k.spares.Put(spare)
}

// setLater is apart from Set so that only here does the value move to the heap.
func (k *Key[T]) setLater(a *Agent, value T) { a.report(a.Later(func() { k.Set(a, value) })) }
