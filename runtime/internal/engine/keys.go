package engine

import (
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// keySet has a bit for each key. Keys beyond the 64th share bits, which only costs a needless test.
type keySet uint64

const (
	allKeys = ^keySet(0)
	keyBits = 64
)

func bitOf(key *host.Key) keySet { return 1 << (key.Number % keyBits) }

// lane is one of the two trees that an agent can tick in a frame.
type lane uint8

const (
	decidingLane lane = iota
	commandLane
)

// keyring holds an agent's blackboards.
type keyring struct {
	// blocks are made when they are first used.
	blocks []host.Pointer
	// written holds the keys that each lane's observers have yet to look at.
	written [2]keySet
	// synced is the number of writes to synced keys that written accounts for.
	synced uint64
}

// syncedWrites lets an agent find out which synced keys have been written since it last looked.
type syncedWrites struct {
	count uint64
	last  [keyBits]uint64
}

func (a *Agent) keyring() *keyring {
	if a.rare == nil || a.rare.keys == nil {
		a.rarely().keys = newKeyring(a.world.edition.types)
	}
	return a.rare.keys
}

func newKeyring(types *host.Types) *keyring {
	return &keyring{blocks: make([]host.Pointer, len(types.Boards)), written: [2]keySet{allKeys, allKeys}}
}

func (k *keyring) cell(types *host.Types, key *host.Key) host.Cell {
	if k.blocks[key.Board] == nil {
		k.blocks[key.Board] = types.Boards[key.Board].New()
	}
	return key.Shape.Cell(k.blocks[key.Board], key.Offset)
}

func (k *keyring) note(keys keySet) {
	k.written[decidingLane] |= keys
	k.written[commandLane] |= keys
}

// key returns a key's value in place. Whoever means to write it must say so, for the observers' sake.
func (a *Agent) key(key *host.Key, how access) host.Cell {
	w := a.world
	if key.Synced {
		if how == writes {
			w.synced.count++
			w.synced.last[key.Number%keyBits] = w.synced.count
		}
		return key.Shape.Cell(w.statics, key.Offset)
	}
	ring := a.keyring()
	if how == writes {
		ring.note(bitOf(key))
	}
	return ring.cell(w.edition.types, key)
}

// takeWritten returns the keys that have been written since a lane last asked.
func (a *Agent) takeWritten(l lane) keySet {
	ring, synced := a.keyring(), &a.world.synced
	if ring.synced != synced.count {
		for bit, last := range &synced.last {
			if last > ring.synced {
				ring.note(1 << bit)
			}
		}
		ring.synced = synced.count
	}
	written := ring.written[l]
	ring.written[l] = 0
	return written
}

// doubtKeys has every observer look again, in a tree that has missed some ticks.
func (a *Agent) doubtKeys() {
	if a.rare != nil && a.rare.keys != nil {
		a.rare.keys.note(allKeys)
	}
}

func (b *builder) key(o meta.Operand, how access) (operand, error) {
	key := b.types.Key(o.Variable.Key)
	if key.Type.Kind == meta.KindUnknown || key.Type.Kind == meta.KindVoid {
		return operand{}, diag.Say("the type %s of %s is not declared", key.Spelling, key.Name)
	}
	if b.planning && o.Index == nil {
		number := -1 - key.Number // apart from the properties' own
		return operand{fetch: func(r *run) host.Cell {
			return r.draft.use(number, how, func() host.Cell { return r.agent.key(key, reads) })
		}}, nil
	}
	return operand{shape: key.Shape, fetch: func(r *run) host.Cell { return r.agent.key(key, how) }}, nil
}

// useBlackboard puts the keys of the tree's blackboard in scope.
func (c *compiler) useBlackboard() {
	name, _ := c.tree.Properties.Lookup("Blackboard")
	if c.scope.Blackboard = c.Meta().Blackboard(name); name != "" && c.scope.Blackboard == nil {
		c.report("unknown-blackboard", diag.Say("the blackboard %s is not declared", name))
	}
	c.program.blackboard = c.scope.Blackboard
}
