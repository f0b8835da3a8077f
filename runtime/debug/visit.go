package debug

import (
	"fmt"
	"slices"
	"time"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/debug/protocol"
	"github.com/espalier-bt/espalier/runtime/record"
)

const (
	// surveyEvery is how often the list of agents and the profile are looked at.
	surveyEvery = 500 * time.Millisecond
	maxForced   = 1000
	maxName     = 80
)

// visit is what a session has set up in one world. It belongs to that world's goroutine.
type visit struct {
	world   *world
	session *session

	watch watch
	// agent and feed are nil unless one of this world's agents is watched.
	agent    *runtime.Agent
	feed     *record.Feed
	trap     record.Trap
	forced   map[runtime.Place]bool
	stepping bool

	profile  profile
	surveyed time.Time
	listed   []record.Agent
	unlisted bool
}

// orders are what the editor wants of a world now.
type orders struct {
	watch      watch
	edits      []protocol.Request
	profile    int
	hold, step bool
}

// serve reports whether the world is to wait.
func (v *visit) serve() (hold bool) {
	v.deliver()
	o := v.takeOrders()
	if o.watch != v.watch {
		v.startWatching(o.watch)
	}
	for _, edit := range o.edits {
		v.guarded(func() error { return v.apply(edit) })
	}
	if v.feed != nil && v.feed.IsGone() {
		v.unwatch()
		v.session.tell(protocol.Gone, "")
	}
	v.profile.follow(v.world.World, o.profile)
	if time.Since(v.surveyed) >= surveyEvery {
		v.surveyed = time.Now()
		v.guarded(v.survey)
	}
	v.stepping = o.step
	return o.hold
}

// deliver passes on the frame that has just ended, and stops at a breakpoint or the end of a step.
func (v *visit) deliver() {
	s := v.session
	var u protocol.Update
	if v.feed != nil {
		frame, ticked := v.feed.Take()
		if !ticked {
			return // a step lasts until the agent's turn comes
		}
		s.server.mutex.Lock()
		breakpoints := s.breakpoints
		s.server.mutex.Unlock()
		frame.Agent = v.watch.agent
		u.Frames, u.Hit = []record.Frame{frame}, v.trap.Check(frame, breakpoints)
	} else if !v.stepping {
		return
	}
	s.change(func() {
		if v.stepping {
			s.steps = max(s.steps-1, 0)
		}
		if s.watch != v.watch {
			return
		}
		if s.backlog.Add(u); u.Hit != (record.Hit{}) {
			s.paused, s.steps = true, 0
		}
	})
}

func (v *visit) takeOrders() orders {
	s := v.session
	s.server.mutex.Lock()
	defer s.server.mutex.Unlock()
	o := orders{edits: s.takeEdits(v.world), profile: s.profile}
	if s.focus() == v.world {
		o.watch, o.hold, o.step = s.watch, s.paused && s.steps == 0, s.steps > 0
	}
	return o
}

func (v *visit) startWatching(w watch) {
	v.unwatch()
	if v.watch = w; w.agent == 0 {
		return
	}
	if v.agent = v.world.agent(w.agent); v.agent == nil {
		v.session.tell(protocol.Gone, "")
		return
	}
	v.feed, v.trap, v.forced = record.Follow(v.world.World, v.agent, true), record.Trap{}, map[runtime.Place]bool{}
}

// unwatch frees what was forced, which would otherwise last for as long as the game records the agent.
func (v *visit) unwatch() {
	if v.feed == nil {
		return
	}
	for place := range v.forced {
		v.agent.Force(place.Tree, place.Node, 0)
	}
	v.feed.Stop()
	v.agent, v.feed = nil, nil
}

// guarded tells the editor what goes wrong, even a panic in a game's setter.
func (v *visit) guarded(do func() error) {
	if err := rescued(do); err != nil {
		v.session.tell(protocol.Failed, err.Error())
	}
}

func rescued(do func() error) (err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("panic: %v", thrown)
		}
	}()
	return do()
}

func (v *visit) apply(edit protocol.Request) error {
	switch agent := v.world.agent(edit.Agent); {
	case agent == nil:
		v.session.tell(protocol.Gone, "")
	case edit.Do == protocol.Set:
		return record.Set(agent, edit.Name, edit.Value)
	case edit.Do == protocol.Fire:
		return record.Fire(agent, edit.Name, edit.Args)
	case agent == v.agent:
		return v.force(runtime.Place{Tree: edit.Name, Node: edit.Node}, edit.Result)
	}
	return nil
}

func (v *visit) force(place runtime.Place, result runtime.Status) error {
	switch {
	case result == 0:
		delete(v.forced, place)
	case len(v.forced) == maxForced && !v.forced[place]:
		return fmt.Errorf("at most %d nodes can be forced", maxForced)
	case v.world.Hash(place.Tree) == "":
		return fmt.Errorf("the game has not loaded the tree %q", place.Tree)
	default:
		v.forced[place] = true
	}
	v.agent.Force(place.Tree, place.Node, result)
	return nil
}

// survey sends the profile, and the list of agents if it has changed.
func (v *visit) survey() error {
	s, w := v.session, v.world
	list, costs := v.list(), v.profile.costs(w.World)
	changed := v.listed == nil || !slices.Equal(list, v.listed)
	v.listed = list
	s.change(func() {
		if changed {
			s.agents[w], s.listed = list, true
		}
		if costs != nil && v.profile.serial == s.profile {
			s.costs[w], s.costed = costs, true
		}
		total := 0
		for _, agents := range s.agents {
			total += len(agents)
		}
		if changed && total > protocol.MaxAgents && !v.unlisted {
			v.unlisted = true
			s.note(protocol.Unlisted, "")
		}
	})
	return nil
}

// list stops at one more than the editor can be sent.
func (v *visit) list() []record.Agent {
	w, options := v.world, v.world.server.options
	list := make([]record.Agent, 0, len(v.listed))
	for _, agent := range w.Agents() {
		if len(list) > protocol.MaxAgents {
			break
		} else if options.Lists != nil && !options.Lists(agent) {
			continue
		}
		a := record.Describe(agent, options.Name)
		if a.Name == "" && (w.index > 0 || w.name != "") {
			a.Name = agent.String() // the id that the editor gets is not the game's
		}
		if w.name != "" {
			a.Name = w.name + "/" + a.Name
		}
		if a.ID = w.publicID(a.ID); len(a.Name) > maxName {
			a.Name = fmt.Sprintf("%.*s", maxName, a.Name)
		}
		list = append(list, a)
	}
	return list
}
