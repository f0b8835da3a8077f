package timeline

import (
	"encoding/binary"
	"math"
	"slices"
	"time"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
)

// A table numbers values in the order of their first use.
type table[T comparable] struct {
	all   []T
	index map[T]uint64 // nil while nothing is being added
}

func (t *table[T]) number(v T) (n uint64, isNew bool) {
	if t.index == nil {
		t.index = make(map[T]uint64, len(t.all))
		for i, known := range t.all {
			t.index[known] = uint64(i)
		}
	}
	n, known := t.index[v]
	if !known {
		n = uint64(len(t.all))
		t.index[v], t.all = n, append(t.all, v)
	}
	return n, !known
}

func (t *table[T]) seal() { t.all, t.index = slices.Clone(t.all), nil }

// A shape is the part of an event that repeats from tick to tick.
type shape struct {
	kind         runtime.TraceKind
	status       runtime.Status
	place, cause uint32
}

// A Flags value says what is notable about a tick.
type Flags uint8

// The flags.
const (
	HasAbort Flags = 1 << iota
	HasError
	HasEntry
)

type entry struct {
	tick   int64
	offset uint32
	flags  Flags
}

// A chunk is a run of frames as varints, which index tables of its own, so that it can be dropped whole.
type chunk struct {
	before  *State
	entries []entry
	data    []byte
	texts   table[string]
	places  table[runtime.Place]
	shapes  table[shape]
	extra   int // the bytes of before, and of the texts
}

func (c *chunk) size() int {
	return c.extra + cap(c.data) + 16*cap(c.entries) + 16*cap(c.texts.all) + 40*cap(c.places.all) + 12*cap(c.shapes.all)
}

func (c *chunk) seal() {
	c.data, c.entries = slices.Clone(c.data), slices.Clone(c.entries)
	c.texts.seal()
	c.places.seal()
	c.shapes.seal()
}

func (c *chunk) put(numbers ...uint64) {
	for _, n := range numbers {
		c.data = binary.AppendUvarint(c.data, n)
	}
}

func (c *chunk) text(s string) uint64 {
	n, isNew := c.texts.number(s)
	if isNew {
		c.extra += len(s) + 8
	}
	return n
}

func (c *chunk) place(p runtime.Place) uint64 {
	n, _ := c.places.number(p)
	return n
}

// The low bits beside an event's shape say which of its rarer parts follow.
const (
	withTexts = 1 << iota
	withScore
	partBits = iota
)

func (c *chunk) add(f record.Frame) {
	e := entry{tick: f.Tick, offset: uint32(len(c.data))}
	c.put(f.Agent, uint64(f.Now), c.text(f.Tree), uint64(f.Status), uint64(len(f.Events)))
	for _, event := range f.Events {
		c.addEvent(event)
		switch event.Kind {
		case runtime.Aborted:
			e.flags |= HasAbort
		case runtime.Failed:
			e.flags |= HasError
		case runtime.Entered:
			e.flags |= HasEntry
		}
	}
	c.put(uint64(len(f.Running)))
	for _, p := range f.Running {
		c.put(c.place(p))
	}
	c.put(uint64(len(f.Queue)))
	for _, command := range f.Queue {
		c.put(c.text(command))
	}
	c.put(uint64(len(f.Hashes)))
	for tree, hash := range f.Hashes {
		c.put(c.text(tree), c.text(hash))
	}
	c.entries = append(c.entries, e)
}

func (c *chunk) addEvent(event record.Event) {
	head, _ := c.shapes.number(shape{event.Kind, event.Status, uint32(c.place(event.Place)), uint32(c.place(event.Cause))})
	if head <<= partBits; event.Name != "" || event.Left != "" || event.Right != "" {
		head |= withTexts
	}
	if event.Score != 0 {
		head |= withScore
	}
	if c.put(head, uint64(event.Took)); head&withTexts != 0 {
		c.put(c.text(event.Name), c.text(event.Left), c.text(event.Right))
	}
	if head&withScore != 0 {
		c.put(math.Float64bits(event.Score))
	}
}

func (c *chunk) frame(i int) record.Frame {
	data := c.data[c.entries[i].offset:]
	next := func() uint64 {
		n, length := binary.Uvarint(data)
		data = data[length:]
		return n
	}
	text := func() string { return c.texts.all[next()] }
	f := record.Frame{Agent: next(), Tick: c.entries[i].tick, Now: time.Duration(next()), Tree: text(), Status: runtime.Status(next())}
	events := int(next())
	f.Events = slices.Grow(f.Events, events)
	for range events {
		head := next()
		s := c.shapes.all[head>>partBits]
		event := record.Event{Took: time.Duration(next())}
		event.Kind, event.Status, event.Place, event.Cause = s.kind, s.status, c.places.all[s.place], c.places.all[s.cause]
		if head&withTexts != 0 {
			event.Name, event.Left, event.Right = text(), text(), text()
		}
		if head&withScore != 0 {
			event.Score = math.Float64frombits(next())
		}
		f.Events = append(f.Events, event)
	}
	for range next() {
		f.Running = append(f.Running, c.places.all[next()])
	}
	for range next() {
		f.Queue = append(f.Queue, text())
	}
	for range next() {
		if f.Hashes == nil {
			f.Hashes = map[string]string{}
		}
		tree := text()
		f.Hashes[tree] = text()
	}
	return f
}
