package workloads

import (
	"fmt"
	"io/fs"
	goruntime "runtime"
	"time"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/gen"
)

// Form is a way to run a workload.
type Form string

// The forms.
const (
	Loaded      Form = "loaded"
	Generated   Form = "generated"
	Handwritten Form = "handwritten"
)

// Workload is a tree, the struct A that it runs on, and the same logic in plain Go.
type Workload[A any] struct {
	Tree           string
	Agents, Frames int
	// Checksum is the one that behaviac 3.6.39 produces from the same tree.
	Checksum Sum

	New  func(index int) A
	Fold func(*A, Sum) Sum
	// ByHand ticks each object once. Each workload spells out this loop, so that its Tick is a direct call.
	ByHand func([]A)
	// ByTree ticks each agent once. If it is nil, World.Tick does.
	ByTree func([]A, []*runtime.Agent) error

	// Exports is the folder that the loaded form opens, and Open is the generated package's.
	Exports fs.FS
	Open    func(fs.FS, ...runtime.Binding) (*runtime.Library, error)
	Binding runtime.Binding
}

// Library opens the workload's tree in a form other than Handwritten, and compiles it.
func (w *Workload[A]) Library(form Form) (*runtime.Library, error) {
	if form == Generated {
		library, err := w.Open(nil, w.Binding)
		if err != nil {
			return nil, err
		}
		return library, gen.Verify(library, w.Tree)
	}
	library, err := runtime.Open(w.Exports, w.Binding)
	if err != nil {
		return nil, err
	}
	return library, library.Load(w.Tree)
}

// Population is a workload's agents, ready to tick.
type Population[A any] struct {
	Objects []A
	// World is nil for hand-written Go.
	World *runtime.World
	// Frame ticks each agent once.
	Frame func() error
}

// Spawn makes count agents.
func (w *Workload[A]) Spawn(form Form, count int) (*Population[A], error) {
	objects := make([]A, count)
	for i := range objects {
		objects[i] = w.New(i)
	}
	if form == Handwritten {
		return &Population[A]{Objects: objects, Frame: func() error { w.ByHand(objects); return nil }}, nil
	}
	library, err := w.Library(form)
	if err != nil {
		return nil, err
	}
	world := library.NewWorld(runtime.Options{})
	for i := range objects {
		if _, err := world.Spawn(&objects[i], w.Tree); err != nil {
			return nil, err
		}
	}
	tick := world.Tick
	if w.ByTree != nil {
		agents := world.Agents()
		tick = func() error { return w.ByTree(objects, agents) }
	}
	return &Population[A]{objects, world, func() error { world.Advance(time.Millisecond); return tick() }}, nil
}

// lapCount divides a run into parts of a millisecond or so.
const lapCount = 100

// Play runs all the frames, and checks the checksum of the workload's own number of agents.
func (w *Workload[A]) Play(p *Population[A], laps *Laps) error {
	goruntime.GC()
	err := laps.Run(lapCount, func() (err error) {
		for i := 0; i < w.Frames/lapCount && err == nil; i++ {
			err = p.Frame()
		}
		return err
	})
	sum := NewSum
	for i := range w.Agents {
		sum = w.Fold(&p.Objects[i], sum)
	}
	if err == nil && sum != w.Checksum {
		return fmt.Errorf("the checksum of %s is %016x, not %016x", w.Tree, sum, w.Checksum)
	}
	return err
}

// Timing is in nanoseconds per agent and tick.
type Timing struct{ Form, Handwritten float64 }

// Time plays a form and hand-written Go in turn, so that both meet the same conditions.
func (w *Workload[A]) Time(form Form) (Timing, error) {
	const leastRounds, leastTime = 7, 2 * time.Second
	laps := map[Form]*Laps{form: {}, Handwritten: {}}
	for round, start := 0, time.Now(); round < leastRounds || time.Since(start) < leastTime; round++ {
		for _, f := range []Form{form, Handwritten} {
			p, err := w.Spawn(f, w.Agents)
			if err == nil {
				err = w.Play(p, laps[f])
			}
			if err != nil {
				return Timing{}, err
			}
		}
	}
	ticks := w.Agents * w.Frames
	return Timing{laps[form].Per(ticks), laps[Handwritten].Per(ticks)}, nil
}
