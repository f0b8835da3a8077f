package scenario

import (
	"errors"
	"slices"
	"time"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/internal/outline"
	"github.com/espalier-bt/espalier/runtime/record"
)

// player makes one run.
type player struct {
	scenario *Scenario
	library  *runtime.Library
	options  Options
	trees    trees
	world    *runtime.World
	agent    *runtime.Agent
	recorder *record.Recorder
	// others stand in for the agents that the scenario names, one of each type.
	others map[*meta.Agent]*runtime.Agent
	// named holds the properties and keys by the names that messages give them, and locals those asked for so far.
	named, locals map[string]*meta.Member
	stubs         Stubs
	// guessed holds the stubs that the fallback has given.
	guessed Stubs
	// used counts the values taken from each stub.
	used map[string]int
	// callNames holds the keys of the stubs and the calls of the checks.
	callNames map[string]bool
	watches   []*watch
	// traced is set if the run needs a trace. Without one, it takes the engine's shortcuts and runs generated code.
	traced bool
	// afterTick, if set, is told of each tick that the steps make.
	afterTick func(step Step, status runtime.Status, before values)

	tick int
	// calls, their callers, answers and traces are those of the tick.
	calls   []string
	callers []runtime.Place
	answers []answer
	traces  []runtime.Trace

	result Result
	// fault is what has cut the run short.
	fault error
}

func newPlayer(s *Scenario, library *runtime.Library, options Options) *player {
	return &player{
		scenario: s, library: library, options: options, result: Result{path: s.Path}, traced: options.Coverage != nil,
		trees:  trees{library: library, names: options.Names, own: s.Tree, known: map[string]*outline.Tree{}},
		others: map[*meta.Agent]*runtime.Agent{}, locals: map[string]*meta.Member{},
		stubs: Stubs{}, guessed: Stubs{}, used: map[string]int{}, callNames: map[string]bool{},
	}
}

func (p *player) play() {
	if p.result.Err = p.begin(); p.result.Err != nil {
		return
	}
	steps, length := p.scenario.Steps, p.scenario.Ticks()
	for i, step := range steps {
		for n := 0; n < step.Ticks() && p.fault == nil; n++ {
			p.makeTick(i, step, length)
			step.Stubs = nil
		}
	}
	// A check with a limit gets all its ticks, in which only the clock moves.
	for last := len(steps) - 1; p.fault == nil && p.awaits(p.tick); {
		p.makeTick(last, Step{AdvanceMS: steps[last].AdvanceMS}, length)
	}
	if err := p.checkTaskNames(); err != nil {
		p.result.Err, p.result.Differences = p.scenario.invalid(0, diag.Because(err)), nil
	}
}

// awaits reports whether a check with a limit needs ticks after this one.
func (p *player) awaits(tick int) bool {
	return slices.ContainsFunc(p.watches, func(w *watch) bool { return !w.over && w.last > tick })
}

func (p *player) begin() error {
	s := p.scenario
	if err := s.validate(); err != nil {
		return err
	}
	if err := p.spawn(); err != nil {
		return diag.From(err, s.Path)
	}
	if s.QueueCapacity != nil {
		p.agent.Queue().SetCapacity(*s.QueueCapacity)
	}
	p.nameVariables()
	if err := p.prepare(); err != nil {
		return s.invalid(0, diag.Because(err))
	}
	if p.options.Frames {
		p.recorder = record.Start(p.world, p.agent, func(f record.Frame) { p.result.Frames = append(p.result.Frames, f) })
	}
	if p.traced {
		p.agent.Profile(func(t runtime.Trace) {
			if p.traces = append(p.traces, t); p.options.Coverage != nil {
				p.options.Coverage.Add(t)
			}
		})
	}
	return nil
}

func (p *player) spawn() (err error) {
	s := p.scenario
	p.world = p.library.NewWorld(runtime.Options{Seed: s.Seed, Stub: p.answer})
	if p.world.StubInstances(); s.StandIns {
		p.world.StandInForNulls()
	}
	for err == nil && p.world.Spawned()+1 < s.AgentID {
		_, err = p.world.SpawnStub(s.Agent, s.Tree)
	}
	var object any
	if p.options.NewObject != nil {
		object = p.options.NewObject(p.answer)
	}
	if object == nil {
		p.agent, err = p.world.SpawnStub(s.Agent, s.Tree)
	} else {
		p.agent, err = p.world.Spawn(object, s.Tree)
	}
	return err
}

// prepare resolves the checks, so that a wrong name in one is found even if the run never gets to it.
func (p *player) prepare() error {
	s := p.scenario
	for _, step := range s.Steps {
		for _, c := range step.Push {
			p.trees.add(c.Command)
		}
		p.traced = p.traced || len(step.Force) > 0
	}
	first := 1
	for i, step := range s.Steps {
		if err := p.watchAll(step.Checks, first, first+step.Ticks()-1); err != nil {
			return diag.Say("step %d: %s", i+1, diag.Because(err))
		}
		first += step.Ticks()
	}
	if err := p.addStubs(s.Stubs); err != nil {
		return err
	}
	return p.watchAll(s.Checks, 1, first-1)
}

// makeTick is given the index of the step, and the number of ticks that the steps make.
func (p *player) makeTick(index int, step Step, length int) {
	p.tick++
	differ := func(d Difference) {
		if first := p.result.Tick(); !d.Message.IsZero() && (first == 0 || first == p.tick) {
			d.Step, d.Tick = index+1, p.tick
			p.result.Differences = append(p.result.Differences, d)
		}
	}
	before := p.values()
	status, err := p.act(step)
	var differences []Difference
	if err == nil {
		differences, err = p.compare(step.Expect, status, before)
	}
	if err != nil {
		var place runtime.Place
		if atNode, ok := errors.AsType[*runtime.Error](err); ok {
			place = atNode.Place
		}
		p.fault = p.scenario.invalid(0, diag.Say("step %d, tick %d: %s", index+1, p.tick, diag.Because(err)))
		differ(Difference{Message: diag.Because(err), Place: place})
		return
	}
	for _, d := range differences {
		differ(d)
	}
	for _, w := range p.watches {
		differ(Difference{Message: w.judge(p.tick, false), Place: w.place})
	}
	if p.tick >= length && !p.awaits(p.tick) {
		for _, w := range p.watches {
			differ(Difference{Message: w.judge(p.tick, true), Place: w.place})
		}
	}
	if p.afterTick != nil && p.tick <= length {
		p.afterTick(step, status, before)
	}
}

// act gives the agent a step's inputs, and ticks it.
func (p *player) act(s Step) (runtime.Status, error) {
	p.calls, p.callers, p.answers, p.traces = nil, nil, nil, p.traces[:0]
	p.world.Advance(time.Duration(s.AdvanceMS * float64(time.Millisecond)))
	if err := p.addStubs(s.Stubs); err != nil {
		return 0, err
	}
	if err := p.set(s.Set); err != nil {
		return 0, err
	}
	for _, f := range s.Force {
		n, err := p.trees.find(f.Node)
		if err != nil {
			return 0, err
		}
		p.agent.Force(n.Place.Tree, n.Place.Node, map[string]runtime.Status{"BT_SUCCESS": runtime.Success, "BT_FAILURE": runtime.Failure}[f.Result])
	}
	if err := p.command(s); err != nil {
		return 0, err
	}
	for _, f := range s.Fire {
		if err := p.fire(f); err != nil {
			return 0, err
		}
	}
	return p.agent.Tick()
}

func (p *player) fire(f Firing) error {
	task := p.agent.Type().Method(f.Event)
	if task == nil {
		return p.agent.Fire(f.Event) // for its error
	}
	args, err := p.arguments(f.Event, task.Params, f.Args)
	if err != nil {
		return err
	}
	return p.agent.Fire(f.Event, args...)
}
