package record

import (
	"encoding/binary"
	"maps"
	"math"
	"slices"

	"github.com/espalier-bt/espalier/runtime"
)

// encoder makes the content of one block. All numbers are varints.
type encoder struct {
	data []byte
	// texts and places number, from 1, those that the block has spelt out. A 0 comes before a new one.
	texts  map[string]uint64
	places map[runtime.Place]uint64
	// A frame's tick and clock are given as the steps from these.
	tick, now int64
	// longest is the length of the longest list.
	longest int
}

func newEncoder() encoder {
	return encoder{texts: map[string]uint64{}, places: map[runtime.Place]uint64{}}
}

func (e *encoder) unsigned(n uint64) { e.data = binary.AppendUvarint(e.data, n) }
func (e *encoder) signed(n int64)    { e.data = binary.AppendVarint(e.data, n) }

func putList[T any](e *encoder, items []T, put func(T)) {
	e.longest = max(e.longest, len(items))
	e.unsigned(uint64(len(items)))
	for _, item := range items {
		put(item)
	}
}

func (e *encoder) text(text string) {
	number := e.texts[text]
	if e.unsigned(number); number == 0 {
		e.texts[text] = uint64(len(e.texts) + 1)
		e.unsigned(uint64(len(text)))
		e.data = append(e.data, text...)
	}
}

func (e *encoder) place(p runtime.Place) {
	number := e.places[p]
	if e.unsigned(number); number == 0 {
		e.places[p] = uint64(len(e.places) + 1)
		e.text(p.Tree)
		e.signed(int64(p.Node))
		e.text(p.Class)
	}
}

func (e *encoder) agents(agents []Agent) {
	e.unsigned(agentsEntry)
	putList(e, agents, func(a Agent) {
		e.unsigned(a.ID)
		e.text(a.Type)
		e.text(a.Tree)
		e.text(a.Name)
	})
}

func (e *encoder) frame(f Frame) {
	e.unsigned(frameEntry)
	e.unsigned(f.Agent)
	e.signed(f.Tick - e.tick)
	e.signed(int64(f.Now) - e.now)
	e.tick, e.now = f.Tick, int64(f.Now)
	e.text(f.Tree)
	e.unsigned(uint64(f.Status))
	putList(e, f.Events, e.event)
	putList(e, f.Running, e.place)
	putList(e, f.Queue, e.text)
	putList(e, slices.Sorted(maps.Keys(f.Hashes)), func(tree string) {
		e.text(tree)
		e.text(f.Hashes[tree])
	})
}

func (e *encoder) event(event Event) {
	e.unsigned(uint64(event.Kind))
	e.unsigned(uint64(event.Status))
	e.place(event.Place)
	fields := len(e.data)
	e.unsigned(0)
	if event.Cause != (runtime.Place{}) {
		e.data[fields] |= hasCause
		e.place(event.Cause)
	}
	if event.Score != 0 {
		e.data[fields] |= hasScore
		e.unsigned(math.Float64bits(event.Score))
	}
	if event.Name != "" || event.Left != "" || event.Right != "" {
		e.data[fields] |= hasTexts
		e.text(event.Name)
		e.text(event.Left)
		e.text(event.Right)
	}
	if event.Took != 0 {
		e.data[fields] |= hasTook
		e.signed(int64(event.Took))
	}
}
