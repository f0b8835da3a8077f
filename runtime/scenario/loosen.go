package scenario

import (
	"bytes"
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/internal/outline"
)

// slack is the number of ticks by which a suggested check lets things come late.
const slack = 2

// DropExact takes out every exact expectation, and leaves the inputs and the checks.
func (s *Scenario) DropExact() {
	for i := range s.Steps {
		s.Steps[i].Expect = Expectation{}
	}
	s.fold()
}

// AddCheck adds one that begins at a tick, or for [Now] is about that tick. With 0 it is about the whole run.
func (s *Scenario) AddCheck(tick int, c Check) {
	if tick <= 0 || len(s.Steps) == 0 {
		s.Checks = append(s.Checks, c)
		return
	}
	if s.startStepAt(tick); c.when() == Now {
		s.startStepAt(tick + 1)
	}
	step := &s.Steps[s.stepAt(tick)]
	step.Checks = append(step.Checks, c)
}

// startStepAt splits the step that repeats across a tick, if one does.
func (s *Scenario) startStepAt(tick int) {
	for i, step := range s.Steps {
		if tick > 1 && tick <= step.Ticks() {
			head, tail := step.split(tick - 1)
			s.Steps = slices.Replace(s.Steps, i, i+1, head, tail)
			return
		}
		tick -= step.Ticks()
	}
}

// split makes two steps that do what one did. The first has the given number of ticks.
func (s Step) split(count int) (head, tail Step) {
	head, tail = copyOf(s), copyOf(s)
	head.setTicks(count)
	tail.setTicks(s.Ticks() - count)
	head.Checks = slices.DeleteFunc(head.Checks, func(c Check) bool { return c.when() == Now })
	tail.Checks = slices.DeleteFunc(tail.Checks, func(c Check) bool { return c.when() != Now })
	tail.Note, tail.Stubs = "", nil
	return head, tail
}

func (s *Step) setTicks(count int) {
	if s.Repeat = count; count == 1 {
		s.Repeat = 0
	}
}

// fold is the reverse of splitting, wherever it can be done.
func (s *Scenario) fold() {
	var steps []Step
	for _, step := range s.Steps {
		if last := len(steps) - 1; last >= 0 && steps[last].goesOnAs(step) {
			steps[last].setTicks(steps[last].Ticks() + step.Ticks())
			steps[last].Checks = slices.Concat(steps[last].Checks, step.Checks)
		} else {
			steps = append(steps, step)
		}
	}
	s.Steps = steps
}

func (s Step) goesOnAs(next Step) bool {
	if slices.ContainsFunc(s.Checks, func(c Check) bool { return c.when() == Now }) ||
		slices.ContainsFunc(next.Checks, func(c Check) bool { return c.when() != Now }) {
		return false
	}
	s.Note, s.Stubs, s.Repeat, s.Checks = "", nil, next.Repeat, next.Checks
	return sameJSON(s, next)
}

func sameJSON[T Step | Expectation](a, b T) bool {
	x, errX := marshal(a)
	y, errY := marshal(b)
	return errX == nil && errY == nil && bytes.Equal(x, y)
}

func sameBytes(a, b Value) bool { return bytes.Equal(a, b) }

// Suggestion is a check that the run passes, and the tick to give [Scenario.AddCheck].
type Suggestion struct {
	Tick  int
	Check Check
}

// Suggest offers checks that tell the story of the run: which actions and states begin to run after
// each change of its inputs, and what the variables that the tree has changed are at the end.
func (s *Scenario) Suggest(library *runtime.Library, options Options) (offers []Suggestion, err error) {
	p := newPlayer(s, library, options)
	var (
		was          []runtime.Place
		since        = 1
		offered      = map[runtime.Place]int{}
		first, final values
		set          = map[*meta.Member]bool{}
	)
	p.afterTick = func(step Step, _ runtime.Status, before values) {
		if len(step.Stubs)+len(step.Set)+len(step.Force)+len(step.Push)+len(step.Fire) > 0 {
			since = p.tick
		}
		for name := range step.Set {
			v, _ := p.variable(name) // it has been set
			set[v] = true
		}
		running := p.agent.Running()
		for _, place := range running {
			if n := p.trees.at(place); n != nil && isTelling(n) && !slices.Contains(was, place) && offered[place] != since {
				offers = append(offers, Suggestion{since, Check{Node: s.refer(n), Is: Running, Within: min(p.tick+slack, s.Ticks()) - since + 1}})
				offered[place] = since
			}
		}
		if was, final = running, p.values(); first == nil {
			first = before
		}
	}
	if err := p.playThrough(); err != nil {
		return nil, err
	}
	for _, name := range p.variableNames() {
		if v := p.named[name]; !set[v] && !sameValue(first[v], final[v]) {
			offers = append(offers, Suggestion{0, Check{Variable: name, Value: ValueOf(final[v])}})
		}
	}
	return offers, nil
}

// isTelling reports whether a node says what the agent is doing, rather than how it decides.
func isTelling(n *outline.Node) bool {
	return n.Place.Node >= 0 && (n.Name != "" || slices.Contains([]meta.Family{meta.Actions, meta.GameTasks, meta.States}, n.Class.Family))
}

func (s *Scenario) refer(n *outline.Node) Node {
	node := Node{Name: n.Title(), ID: new(n.Place.Node)}
	if outline.Key(n.Place.Tree) != outline.Key(s.Tree) {
		node.Tree = n.Place.Tree
	}
	return node
}
