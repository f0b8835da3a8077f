package protocol

import (
	"maps"
	"slices"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
)

// maxBacklog is about the most memory that waiting frames take.
const maxBacklog = 4 << 20

// Backlog merges the updates that wait for a slow reader, in bounded memory. It drops the oldest frames,
// and gives the values and versions that they held to the first that it keeps, so that the reader is not misled.
type Backlog struct {
	waiting Update
	load    int
	// values and hashes are the last that the dropped frames gave.
	values, hashes map[string]string
}

func weight(f record.Frame) int {
	const perItem = 160
	total := perItem * (1 + len(f.Events) + len(f.Running) + len(f.Queue))
	for _, event := range f.Events {
		total += len(event.Name) + len(event.Left) + len(event.Right)
	}
	return total
}

// Add puts an update after those that wait.
func (b *Backlog) Add(u Update) {
	w := &b.waiting
	w.Seen, w.Paused, w.Dropped = u.Seen, u.Paused, w.Dropped+u.Dropped
	if u.Agents != nil {
		w.Agents = u.Agents
	}
	if u.Profile != nil {
		w.Profile = u.Profile
	}
	w.Notices = append(w.Notices, u.Notices[:min(len(u.Notices), maxNotices-len(w.Notices))]...)
	for _, f := range u.Frames {
		if len(w.Frames) > 0 && w.Frames[0].Agent != f.Agent {
			b.DropFrames()
		}
		w.Frames, w.Hit, b.load = append(w.Frames, f), u.Hit, b.load+weight(f)
	}
	for b.load > maxBacklog && len(w.Frames) > 1 {
		b.absorb(w.Frames[0])
		w.Frames[0], w.Frames = record.Frame{}, w.Frames[1:]
	}
}

func (b *Backlog) absorb(f record.Frame) {
	if b.values == nil {
		b.values, b.hashes = map[string]string{}, map[string]string{}
	}
	for _, event := range f.Events {
		if event.Kind == runtime.Found || event.Kind == runtime.Changed {
			b.values[event.Name] = event.Right
		}
	}
	maps.Copy(b.hashes, f.Hashes)
	b.load -= weight(f)
	b.waiting.Dropped++
}

// DropFrames forgets the frames that wait, for when their agent is no longer watched.
func (b *Backlog) DropFrames() {
	b.waiting.Frames, b.waiting.Hit, b.waiting.Dropped = nil, record.Hit{}, 0
	b.load, b.values, b.hashes = 0, nil, nil
}

// Take returns all that waits as one update.
func (b *Backlog) Take() Update {
	u := b.waiting
	if b.values != nil {
		var found []record.Event
		for _, name := range slices.Sorted(maps.Keys(b.values)) {
			found = append(found, record.Event{Trace: runtime.Trace{Kind: runtime.Found, Name: name, Right: b.values[name]}})
		}
		first := &u.Frames[0]
		maps.Copy(b.hashes, first.Hashes)
		first.Events, first.Hashes = append(found, first.Events...), b.hashes
		if len(u.Frames) == 1 && u.Hit != (record.Hit{}) {
			u.Hit.Event += len(found)
		}
	}
	*b = Backlog{waiting: Update{Seen: u.Seen, Paused: u.Paused}}
	return u
}
