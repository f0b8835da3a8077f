// Package timeline keeps every tick of one agent, compactly, and works out what
// was so at any moment. Frames lie in chunks, each with the state before it, so a
// moment costs at most one chunk's replay, and dropping the oldest chunk loses no value.
package timeline

import (
	"maps"
	"math"
	"slices"
	"sort"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
)

// Budget is the bytes that a timeline keeps. It leaves room within 64 MB for the allocator's rounding.
const Budget = 56 << 20

// A chunk ends at either limit, which bounds the work of a seek.
const (
	chunkFrames = 256
	chunkBytes  = 64 << 10
)

// A Timeline is the frames of one agent, in the order of their ticks.
type Timeline struct {
	budget int
	chunks []*chunk
	sealed int // the size of all chunks but the last
	latest *State
	fork   *Fork
}

// New makes an empty timeline that drops its oldest ticks beyond so many bytes.
func New(budget int) *Timeline { return &Timeline{budget: budget, latest: newState()} }

// Empty reports whether it has no frame.
func (t *Timeline) Empty() bool { return len(t.chunks) == 0 }

// Span returns the first and last tick.
func (t *Timeline) Span() (first, last int64) {
	if t.Empty() {
		return 0, 0
	}
	return t.chunks[0].entries[0].tick, t.latest.Tick
}

// Latest returns the state after the last frame. It changes as frames are added.
func (t *Timeline) Latest() *State { return t.latest }

// Add appends a frame. One that is not after the last replaces those from its tick on.
func (t *Timeline) Add(f record.Frame) {
	if !t.Empty() && f.Tick <= t.latest.Tick {
		t.Cut(f.Tick - 1)
	}
	if t.Empty() || len(t.tail().entries) >= chunkFrames || len(t.tail().data) >= chunkBytes {
		t.openChunk()
	}
	t.tail().add(f)
	t.latest.play(f, math.MaxInt)
	t.fork.compare(f)
}

func (t *Timeline) tail() *chunk { return t.chunks[len(t.chunks)-1] }

func (t *Timeline) openChunk() {
	if !t.Empty() {
		t.tail().seal()
		t.sealed += t.tail().size()
	}
	for t.sealed+t.fork.size() > t.budget && !t.Empty() {
		t.sealed -= t.chunks[0].size()
		t.chunks = slices.Delete(t.chunks, 0, 1)
	}
	t.chunks = append(t.chunks, &chunk{before: t.latest.clone(), extra: t.latest.size()})
}

// find returns the chunk and index of the last frame that is not after a tick. The chunk is -1 if there is none.
func find(chunks []*chunk, tick int64) (c, i int) {
	if c = sort.Search(len(chunks), func(c int) bool { return chunks[c].entries[0].tick > tick }) - 1; c < 0 {
		return -1, 0
	}
	entries := chunks[c].entries
	return c, sort.Search(len(entries), func(i int) bool { return entries[i].tick > tick }) - 1
}

// Frame returns the last frame that is not after a tick.
func (t *Timeline) Frame(tick int64) (record.Frame, bool) {
	c, i := find(t.chunks, tick)
	if c < 0 {
		return record.Frame{}, false
	}
	return t.chunks[c].frame(i), true
}

// Next returns the first frame after a tick.
func (t *Timeline) Next(tick int64) (record.Frame, bool) {
	c, i := find(t.chunks, tick)
	if i++; c < 0 || i == len(t.chunks[c].entries) {
		c, i = c+1, 0
	}
	if c == len(t.chunks) {
		return record.Frame{}, false
	}
	return t.chunks[c].frame(i), true
}

// At returns the state at a moment, or after the first frame if the moment is before that.
func (t *Timeline) At(m Moment) *State {
	if t.Empty() {
		return t.latest
	}
	c, last := find(t.chunks, m.Tick)
	if c = max(c, 0); t.chunks[c].entries[last].tick != m.Tick {
		m.Event = math.MaxInt
	}
	s := t.chunks[c].before.clone()
	for i := range last {
		s.play(t.chunks[c].frame(i), math.MaxInt)
	}
	s.play(t.chunks[c].frame(last), m.Event)
	return s
}

// Branch is Cut, but keeps the frames as the old run, for those that follow to be compared with.
func (t *Timeline) Branch(tick int64) {
	if c, _ := find(t.chunks, tick); tick < t.latest.Tick {
		t.fork = &Fork{From: tick, old: slices.Clone(t.chunks[max(c, 0):])}
	}
	t.Cut(tick)
}

// Cut drops the frames after a tick.
func (t *Timeline) Cut(tick int64) {
	if t.Empty() || tick >= t.latest.Tick {
		return
	}
	c, i := find(t.chunks, tick)
	if c < 0 {
		t.chunks, t.sealed, t.latest = nil, 0, t.chunks[0].before.clone()
		return
	}
	t.latest = t.At(End(tick))
	kept := &chunk{before: t.chunks[c].before, extra: t.chunks[c].before.size()}
	for j := range i + 1 {
		kept.add(t.chunks[c].frame(j))
	}
	t.chunks, t.sealed = slices.Delete(t.chunks, c, len(t.chunks)), 0
	for _, sealed := range t.chunks {
		t.sealed += sealed.size()
	}
	t.chunks = append(t.chunks, kept)
}

// Frames visits all frames. The first is given the values and hashes of those that were dropped before it.
func (t *Timeline) Frames(yield func(record.Frame) bool) {
	for c, chunk := range t.chunks {
		for i := range chunk.entries {
			f := chunk.frame(i)
			if c == 0 && i == 0 {
				f = chunk.before.complete(f)
			}
			if !yield(f) {
				return
			}
		}
	}
}

func (s *State) complete(f record.Frame) record.Frame {
	var found []record.Event
	for _, name := range s.Names() {
		found = append(found, record.Event{Trace: runtime.Trace{Kind: runtime.Found, Name: name, Right: s.values[name].Literal}})
	}
	if f.Events = append(found, f.Events...); len(s.hashes) > 0 {
		hashes := maps.Clone(s.hashes)
		maps.Copy(hashes, f.Hashes)
		f.Hashes = hashes
	}
	return f
}

// Overview divides the span evenly into columns, and returns what is notable in each.
func (t *Timeline) Overview(columns int) []Flags {
	flags := make([]Flags, columns)
	first, last := t.Span()
	scale := float64(columns-1) / max(float64(last)-float64(first), 1)
	for _, c := range t.chunks {
		for _, e := range c.entries {
			if e.flags != 0 {
				flags[max(0, min(int((float64(e.tick)-float64(first))*scale), columns-1))] |= e.flags
			}
		}
	}
	return flags
}
