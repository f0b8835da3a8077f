package host

import (
	"github.com/espalier-bt/espalier/meta"
)

// Key is where the value of a blackboard's key lies.
type Key struct {
	*meta.Key
	Shape *Shape
	// Number counts all the meta's keys from 0.
	Number int
	// Board is the number of the block that holds it. A synced key is among the statics instead.
	Board  int
	Offset uintptr
}

// FullName tells the key from those of other blackboards.
func (k *Key) FullName() string { return k.Blackboard.Name + "::" + k.Name }

// layOutKeys gives each blackboard a block for the keys that it declares itself,
// so that an agent has one value of an inherited key, whichever child it is seen through.
func (ts *Types) layOutKeys() {
	ts.keyOf = map[*meta.Key]*Key{}
	for i, board := range ts.Meta.Blackboards {
		block := &Template{}
		for _, declared := range board.Keys {
			first, err := declared.DefaultValue()
			if err != nil {
				first = meta.Zero(declared.Type) // linking has warned of it
			}
			value := ts.Constant(first)
			key := &Key{Key: declared, Shape: value.Shape, Number: len(ts.Keys), Board: i}
			if declared.Synced {
				key.Offset = ts.Statics.AddVariable(value)
			} else {
				key.Offset = block.AddVariable(value)
			}
			ts.Keys, ts.keyOf[declared] = append(ts.Keys, key), key
		}
		block.Finish()
		ts.Boards = append(ts.Boards, block)
	}
}

// Key returns the place of one of the meta's keys.
func (ts *Types) Key(declared *meta.Key) *Key { return ts.keyOf[declared] }
