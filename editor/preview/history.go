package preview

import (
	"cmp"
	"maps"
	"slices"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
)

const (
	// checkpointTicks is the distance between checkpoints, and so the most ticks that a rewind makes again.
	checkpointTicks = 100
	// historyBytes bounds the history. The oldest of it goes first.
	historyBytes = 32 << 20
	// What is not bytes already is reckoned at these sizes.
	entryBytes, settingsBytes = 128, 64 << 10
)

// history is all that is needed to make past ticks again.
type history struct {
	checkpoints []checkpoint
	// inputs are in order. Those from next on are left from before a rewind, and come again in their time.
	inputs  []input
	next    int
	answers map[occasion]string
	// given holds the answers that a rewind has taken back, to be suggested.
	given map[occasion]string
}

// checkpoint is the state at the end of a tick, before any input.
type checkpoint struct {
	tick         int64
	world, stage []byte
	settings     settings
	memory       memory
	known        []known
	bytes        int
}

// input is something that the designer has done between two ticks.
type input struct {
	after int64
	do    func()
	// lasts is set for a change of settings, which a rewind brings along rather than repeats.
	lasts bool
}

func (s *Session) checkpoint() error {
	world, err := s.world.Snapshot(runtime.SnapshotOptions{})
	if err != nil {
		return diag.Say("the run cannot be saved for rewinding: %s", diag.Because(err))
	}
	c := checkpoint{tick: s.world.Frame(), world: world, stage: s.stage.Save(), settings: s.settings, memory: s.memory.clone()}
	c.bytes = cap(c.world) + cap(c.stage) + entryBytes*(8+len(c.memory.began)+len(c.memory.calls))
	for _, a := range s.cast {
		c.known, c.bytes = append(c.known, a.known.clone()), c.bytes+entryBytes*(4+len(a.known.values))
	}
	s.history.checkpoints = append(s.history.checkpoints, c)
	s.history.trim(historyBytes)
	return nil
}

func (s *Session) checkpointIfDue() {
	if s.Ticks() > 0 && s.Ticks()%checkpointTicks == 0 {
		if err := s.checkpoint(); err != nil {
			s.notice(diag.Because(err))
		}
	}
}

func (h *history) bytes() int {
	total := entryBytes * (len(h.inputs) + len(h.answers))
	for _, c := range h.checkpoints {
		total += c.bytes
	}
	for _, in := range h.inputs {
		if in.lasts {
			total += settingsBytes
		}
	}
	return total
}

// trim keeps two checkpoints at least, so that there is always one before the last tick.
func (h *history) trim(limit int) {
	for len(h.checkpoints) > 2 && h.bytes() > limit {
		h.checkpoints = slices.Delete(h.checkpoints, 0, 1)
		first := h.checkpoints[0].tick
		old := h.inputsBefore(first)
		h.inputs, h.next = slices.Delete(h.inputs, 0, old), h.next-old
		maps.DeleteFunc(h.answers, func(o occasion, _ string) bool { return o.tick <= first })
	}
}

func (h *history) inputsBefore(tick int64) int {
	count, _ := slices.BinarySearchFunc(h.inputs, tick, func(in input, tick int64) int { return cmp.Compare(in.after, tick) })
	return count
}

// Act changes the stage between ticks: now, and again whenever the run passes this moment.
// Like a value that is set, it starts a new future: inputs from before a rewind do not come again.
func (s *Session) Act(change func()) {
	change()
	s.remember(change)
}

func (s *Session) remember(do func()) {
	h := &s.history
	h.inputs = append(slices.Delete(h.inputs, h.next, len(h.inputs)), input{after: s.world.Frame(), do: do})
	h.next++
}

// change makes other settings those of the run.
func (s *Session) change(next settings) {
	h := &s.history
	s.adopt(next)
	h.inputs = slices.Insert(h.inputs, h.next, input{after: s.world.Frame(), do: func() { s.adopt(next) }, lasts: true})
	h.next++
}

func (s *Session) repeatInputs() {
	for h := &s.history; h.next < len(h.inputs) && h.inputs[h.next].after <= s.world.Frame(); h.next++ {
		h.inputs[h.next].do()
	}
}

// Rewind pauses and goes back to the end of a tick. The trees, stubs and forced results stay as they are now.
func (s *Session) Rewind(tick int64) error {
	if tick < 0 || tick > s.world.Frame() {
		return diag.Say("the run has no tick %d", tick)
	} else if tick == s.world.Frame() {
		s.Pause()
		return nil
	}
	h, current := &s.history, s.settings
	if err := s.goBack(tick); err != nil {
		return err
	}
	future := slices.DeleteFunc(h.inputs[h.next:], func(in input) bool { return in.lasts })
	h.inputs, h.given = h.inputs[:h.next+len(future)], maps.Clone(h.answers)
	maps.DeleteFunc(h.answers, func(o occasion, _ string) bool { return o.tick > tick })
	if !current.equal(s.settings) {
		s.change(current)
	}
	s.Pause()
	s.news.Frames = slices.DeleteFunc(s.news.Frames, func(f record.Frame) bool { return f.Tick > tick })
	s.news.Hit = record.Hit{}
	s.resetTrap()
	return nil
}

// goBack starts from a checkpoint before the tick, not at it, so that each actor has its last frame.
func (s *Session) goBack(tick int64) error {
	h := &s.history
	at, _ := slices.BinarySearchFunc(h.checkpoints, max(tick, 1), func(c checkpoint, tick int64) int { return cmp.Compare(c.tick, tick) })
	if at == 0 {
		return diag.Say("the preview can go back no further than tick %d", h.checkpoints[0].tick+1)
	}
	if err := s.restore(h.checkpoints[at-1]); err != nil {
		s.news.Ended = diag.Say("the run cannot be rewound: %s", diag.Because(err))
		return s.news.Ended
	}
	for h.next = h.inputsBefore(s.world.Frame()); s.world.Frame() < tick; {
		s.tick()
	}
	h.checkpoints = slices.Delete(h.checkpoints, at, len(h.checkpoints))
	s.checkpointIfDue()
	return nil
}

// restore makes a new world, since the old one's agents would tell the stage to stop what they were doing.
func (s *Session) restore(c checkpoint) (err error) {
	running := s.settings.edition
	if s.settings = c.settings; running != c.settings.edition {
		if s.library, err = s.newLibrary(); err != nil {
			return err
		}
	}
	world := s.newWorld()
	if err := world.Restore(c.world, runtime.RestoreOptions{}); err != nil {
		return err
	}
	s.world, s.memory, s.events, s.question = world, c.memory.clone(), nil, nil
	for i, agent := range world.Agents()[:len(s.cast)] {
		s.cast[i].known = c.known[i].clone()
		s.follow(s.cast[i], agent)
	}
	s.force(nil, s.settings.forced)
	return s.stage.Restore(c.stage)
}
