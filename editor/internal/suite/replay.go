package suite

import (
	"github.com/espalier-bt/espalier/editor/debugger"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
)

// aftermath is the most ticks that are shown after a failure, so that the timeline does not forget that for them.
const aftermath = 1000

// A Replay is a test's run, as a source for the debugger.
type Replay struct {
	Test *Test
	// Tick is the first that differs, or 0. Cause says how, and Place is the node to look at, if one is known.
	Tick  int
	Cause diag.Text
	Place runtime.Place

	news debugger.News
}

// Replay plays a test on the trees as they are.
func (s *Suite) Replay(t *Test) (*Replay, error) {
	library, options, err := s.atOnce()
	if s.read(t); t.unread != nil {
		return nil, t.unread
	} else if err != nil {
		return nil, err
	}
	options.Frames = true
	result := t.Scenario.Play(library, options)
	if s.Run(t); result.Err != nil || len(result.Frames) == 0 {
		return nil, result.Problems()
	}
	r, frames := &Replay{Test: t, Tick: result.Tick()}, result.Frames
	if r.Tick > 0 {
		frames = frames[:min(len(frames), r.Tick+aftermath)]
		r.Cause, r.Place = result.Differences[0].Gist(), result.Differences[0].Place
	}
	agent := record.Agent{ID: frames[0].Agent, Type: t.Scenario.Agent, Tree: t.Scenario.Tree}
	if doc := s.stampOf(agent.Tree).document; agent.Type == "" && doc != nil && doc.Scope().Agent != nil {
		agent.Type = doc.Scope().Agent.Name
	}
	r.news = debugger.News{Agents: []record.Agent{agent}, Frames: frames}
	return r, nil
}

// Title names the test.
func (r *Replay) Title() diag.Text { return diag.Say("Test %s", r.Test.Name) }

// Poll returns the whole run, once.
func (r *Replay) Poll() (news debugger.News) {
	news, r.news = r.news, news
	return news
}

// Watch does nothing, since there is one agent.
func (r *Replay) Watch(uint64) {}

// Lacks says that the run can only be looked at.
func (r *Replay) Lacks(ability debugger.Ability) error {
	if ability == debugger.Explaining {
		return nil
	}
	return diag.Say("a test's run can only be looked at: move through it on the timeline")
}

// Close has nothing to release.
func (r *Replay) Close() error { return nil }
