package scenario

import (
	"maps"
	"slices"

	"github.com/espalier-bt/espalier/runtime"
)

// Accept makes what happens now the expectation. Each step goes on checking the same things, with their new values.
// A check that fails cannot be mended that way, so it is taken out and returned. After an error nothing has changed.
func (s *Scenario) Accept(library *runtime.Library, options Options) (dropped []Check, err error) {
	draft := s.Clone()
	p := newPlayer(draft, library, options)
	var actual []Expectation
	p.afterTick = func(step Step, status runtime.Status, before values) {
		actual = append(actual, p.actual(step.Expect, status, before))
	}
	if err := p.playThrough(); err != nil {
		return nil, err
	}
	failed := map[*Check]bool{}
	for _, w := range p.watches {
		if failed[w.check] = w.failed; w.failed {
			dropped = append(dropped, *w.check)
		}
	}
	passing := func(checks []Check) (kept []Check) {
		for i := range checks {
			if !failed[&checks[i]] {
				kept = append(kept, checks[i])
			}
		}
		return kept
	}
	var steps []Step
	for _, step := range draft.Steps {
		step.Checks = passing(step.Checks)
		steps, actual = append(steps, step.expecting(actual[:step.Ticks()])...), actual[step.Ticks():]
	}
	draft.Checks, draft.Steps = passing(draft.Checks), steps
	if len(p.guessed) > 0 {
		maps.Copy(p.guessed, draft.Stubs)
		draft.Stubs = p.guessed
	}
	*s = *draft
	return dropped, nil
}

// playThrough is for those who want the run rather than its verdict. Its error says why there is no whole run.
func (p *player) playThrough() error {
	if p.play(); p.result.Err != nil {
		return p.result.Err
	}
	return p.fault
}

// expecting gives a step one expectation for each of its ticks, and splits it where they differ.
func (s Step) expecting(each []Expectation) (steps []Step) {
	for len(each) > 0 {
		alike := 1
		for alike < len(each) && sameJSON(each[0], each[alike]) {
			alike++
		}
		head := s
		if alike < len(each) {
			head, s = s.split(alike)
		}
		head.Expect = each[0]
		steps, each = append(steps, head), each[alike:]
	}
	return steps
}

// actual returns what the tick has done, of those things that an expectation checks.
func (p *player) actual(like Expectation, status runtime.Status, before values) (e Expectation) {
	if like.Calls != nil {
		e.Calls = new(append([]string{}, p.calls...))
	}
	if like.Status != "" {
		e.Status = statusText(status)
	}
	if like.Queue != nil {
		e.Queue = new(append([]string{}, p.queue()...))
	}
	if like.Vars != nil {
		e.Vars = Variables{}
		after := p.values()
		for name, v := range p.named {
			if !sameValue(after[v], before[v]) {
				e.Vars[name] = ValueOf(after[v])
			}
		}
	}
	e.Values = maps.Clone(like.Values)
	for name := range like.Values {
		v, _ := p.variable(name) // the comparison has found it
		if now, err := p.agent.Get(p.fullName(v)); err == nil {
			e.Values[name] = ValueOf(now)
		} else {
			delete(e.Values, name)
		}
	}
	return e
}

// Pin turns the inputs of a recorded run into a scenario that expects exactly what they lead to.
// It also says the stubs in as few words as it can, and folds equal steps into one.
func (s *Scenario) Pin(library *runtime.Library, options Options) error {
	draft := s.Clone()
	for tick, last := 2, s.Ticks(); len(draft.Steps) < last && tick <= last; tick++ {
		draft.startStepAt(tick)
	}
	p := newPlayer(draft, library, options)
	var (
		actual  []Expectation
		answers [][]answer
	)
	p.afterTick = func(_ Step, status runtime.Status, before values) {
		all := Expectation{Calls: &[]string{}, Status: statusText(status), Vars: Variables{}, Queue: &[]string{}}
		actual, answers = append(actual, p.actual(all, status, before)), append(answers, p.answers)
	}
	if err := p.playThrough(); err != nil {
		return err
	}
	queues := slices.ContainsFunc(actual, func(e Expectation) bool { return len(*e.Queue) > 0 })
	for i, e := range actual {
		if !queues {
			e.Queue = nil
		}
		draft.Steps[i].Expect = e
	}
	draft.restub(answers)
	draft.fold()
	*s = *draft
	return nil
}

// restub replaces the stubs by ones that give each step's tick its answers. A stub's first values go to
// the head, so that an edit which makes a call come sooner still finds an answer.
func (s *Scenario) restub(answers [][]answer) {
	// A method goes by its name unless its arguments decide its answer.
	byText := map[string]bool{"Serve": true}
	for _, tick := range answers {
		for i, a := range tick {
			differs := func(b answer) bool { return b.method == a.method && b.call != a.call && !sameBytes(a.value, b.value) }
			byText[a.method] = byText[a.method] || slices.ContainsFunc(tick[:i], differs)
		}
	}
	s.Stubs = Stubs{}
	inForce := Stubs{}
	for i, tick := range answers {
		needed := Stubs{}
		for _, a := range tick {
			key := a.method
			if byText[key] {
				key = a.call
			}
			if needed[key] = append(Answers{}, needed[key]...); a.value != nil {
				needed[key] = append(needed[key], a.value)
			}
		}
		s.Steps[i].Stubs = Stubs{}
		for key, values := range needed {
			if len(slices.CompactFunc(slices.Clone(values), sameBytes)) == 1 {
				values = values[:1]
			}
			// Several values are used up in each tick that needs them, and so start over by themselves.
			if old, known := inForce[key]; !known {
				s.Stubs[key] = values
			} else if !slices.EqualFunc(old, values, sameBytes) {
				s.Steps[i].Stubs[key] = values
			}
			inForce[key] = values
		}
	}
}
