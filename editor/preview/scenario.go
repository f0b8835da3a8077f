package preview

import (
	"slices"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/exported"
	"github.com/espalier-bt/espalier/runtime/scenario"
)

// longestScenario keeps a scenario's file within what can be read back.
const longestScenario = 10_000

// Scenario returns the first ticks of the watched agent as a scenario that passes on the workspace's trees, and expects exactly what they did.
//
// A scenario has one agent, one version of each tree and no errors. If the run cannot be
// had again on those terms, the scenario ends before it strays, and shortfall says why.
func (s *Session) Scenario(ticks int) (made *scenario.Scenario, shortfall diag.Text, err error) {
	if ticks = min(ticks, s.Ticks()); ticks < 1 {
		return nil, shortfall, diag.Say("play or step the tree first")
	} else if ticks > longestScenario {
		ticks, shortfall = longestScenario, diag.Say("a recorded test has at most %d ticks", longestScenario)
	}
	library, err := Library(s.workspace)
	if err != nil {
		return nil, shortfall, err
	}
	if made, err = s.transcribe(ticks); err != nil {
		return nil, shortfall, err
	}
	for i := range made.Steps {
		// What is not exported, such as a disabled node, can be forced to no effect.
		made.Steps[i].Force = slices.DeleteFunc(made.Steps[i].Force, func(f scenario.Forcing) bool {
			tree, err := library.Tree(f.Tree)
			return err != nil || !holds(tree.Root(), *f.ID)
		})
	}
	options := scenario.Options{Names: Names(s.workspace)}
	switch trial := made.Play(library, options); {
	case trial.Err != nil:
		return nil, shortfall, trial.Err
	case !trial.Passed():
		shortfall = diag.Say("tick %d cannot be part of a test, which plays this agent alone on the trees as they are now: %s", trial.Tick(), trial.Differences[0].Gist())
		if made.Steps = made.Steps[:trial.Tick()-1]; len(made.Steps) == 0 {
			return nil, diag.Text{}, shortfall
		}
	}
	return made, shortfall, made.Pin(library, options)
}

func holds(n *exported.Node, id int) bool {
	below := func(part *exported.Node) bool { return part != nil && holds(part, id) }
	return n.ID == id || below(n.Custom) || slices.ContainsFunc(n.Attachments, below) || slices.ContainsFunc(n.Children, below)
}

// transcribe makes the whole run again with a tape on it, which spares every other run the cost. It ends where it began.
func (s *Session) transcribe(ticks int) (*scenario.Scenario, error) {
	h := &s.history
	if h.checkpoints[0].tick != 0 {
		return nil, diag.Say("the run is so long that its start is forgotten; reset it and play again")
	}
	last, next, question, news := s.Ticks(), h.next, s.question, s.news
	if err := s.restore(h.checkpoints[0]); err != nil {
		s.news.Ended = diag.Say("the run cannot be rewound: %s", diag.Because(err))
		return nil, s.news.Ended
	}
	made := &scenario.Scenario{Tree: s.Tree(), Seed: s.seed, StandIns: true}
	if s.Watched() > 1 {
		made.AgentID = s.Watched()
	}
	fresh, err := s.library.NewWorld(runtime.Options{}).SpawnStub("", made.Tree)
	if err == nil {
		s.tape = newTape(s.watched, fresh, s.library.Meta())
	}
	for h.next = 0; s.Ticks() < last; {
		if s.tick(); s.Ticks() == ticks && s.tape != nil {
			made.Steps, s.tape = s.tape.steps, nil
		}
	}
	for ; h.next < next; h.next++ {
		h.inputs[h.next].do()
	}
	s.question, s.news = question, news
	return made, err
}
