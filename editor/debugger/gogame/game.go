package gogame

import (
	"cmp"
	"context"
	"slices"

	"github.com/espalier-bt/espalier/editor/debugger"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/debug/protocol"
	"github.com/espalier-bt/espalier/runtime/record"
	"github.com/espalier-bt/espalier/workspace"
)

// DefaultAddress is where a game listens unless it is told otherwise.
const DefaultAddress = protocol.DefaultAddress

// Game is a running Go game as a source. The game obeys between its frames, so what it refuses comes as a notice.
type Game struct {
	address   string
	workspace *workspace.Workspace
	link      *link

	watched uint64
	paused  bool
	// serial is that of the last request to pause, resume or step. Until the game has seen it, its word on pausing is stale.
	serial  uint64
	notices []diag.Text
	ended   error
}

var _ interface {
	debugger.Source
	debugger.Runner
	debugger.Breaker
	debugger.Editor
	debugger.Firer
	debugger.Forcer
	debugger.Pusher
	debugger.Profiler
} = (*Game)(nil)

// Dial attaches to a game, which may take five seconds. It does not touch the workspace, which is for Push.
func Dial(ctx context.Context, address, token string, w *workspace.Workspace) (*Game, error) {
	address = cmp.Or(address, DefaultAddress)
	l, err := connect(ctx, address, token)
	if err != nil {
		return nil, err
	}
	return &Game{address: address, workspace: w, link: l}, nil
}

// Title gives the address.
func (g *Game) Title() diag.Text { return diag.Say("Go game at %s", g.address) }

// Poll returns what the game has sent.
func (g *Game) Poll() debugger.News {
	if g.ended != nil {
		return debugger.News{}
	}
	u, lost := g.link.take()
	news := debugger.News{Agents: u.Agents, Profile: totals(u.Profile), Notices: g.notices, Ended: lost}
	g.notices, g.ended = nil, lost
	if u.Seen >= g.serial {
		g.paused = u.Paused
	}
	if len(u.Frames) > 0 && u.Frames[0].Agent == g.watched {
		if news.Frames = u.Frames; u.Hit.Event >= 0 && u.Hit.Event < len(u.Frames[len(u.Frames)-1].Events) {
			news.Hit = u.Hit
		}
	}
	if u.Dropped > 0 {
		news.Notices = append(news.Notices, diag.Say("ticks left out because the editor could not keep up with the game: %d", u.Dropped))
	}
	for _, notice := range u.Notices {
		if notice.Kind == protocol.PushedTypes || notice.Kind == protocol.Pushed && notice.Text != "" {
			news.Done = append(news.Done, word(notice))
		} else {
			news.Notices = append(news.Notices, word(notice))
		}
	}
	return news
}

func totals(costs []protocol.Cost) map[runtime.Place]debugger.Cost {
	if costs == nil {
		return nil
	}
	all := map[runtime.Place]debugger.Cost{}
	for _, c := range costs {
		place := runtime.Place{Tree: c.Tree, Node: c.Node, Class: c.Class}
		all[place] = debugger.Cost{Runs: all[place].Runs + c.Runs, Nanoseconds: all[place].Nanoseconds + c.Nanoseconds}
	}
	return all
}

func word(n protocol.Notice) diag.Text {
	switch n.Kind {
	case protocol.Overrun:
		return diag.Say("the game is not making frames, and takes no more edits until it does")
	case protocol.Gone:
		return diag.Say("the agent is no longer in the game")
	case protocol.Unlisted:
		return diag.Say("only the first %d agents are listed; the game can choose others with Options.Lists", protocol.MaxAgents)
	case protocol.PushedTypes:
		return diag.Say("the game has taken up the types")
	case protocol.NotPushed:
		return diag.Say("the game keeps its trees as they were: %s", n.Text)
	case protocol.Pushed:
		if n.Text == "" {
			return diag.Say("the push has changed no tree that the game is using")
		}
		return diag.Say("the game has taken up %s", n.Text)
	}
	return diag.Say("the game has refused: %s", n.Text)
}

// Lacks says that a game cannot be rewound, and that edits need an agent.
func (g *Game) Lacks(ability debugger.Ability) error {
	switch {
	case ability == debugger.Explaining:
		return nil
	case ability == debugger.Rewinding:
		return diag.Say("a game cannot be taken back in time; only the preview can")
	case g.ended != nil:
		return g.ended
	case g.watched == 0 && slices.Contains([]debugger.Ability{debugger.Editing, debugger.Firing, debugger.Forcing}, ability):
		return diag.Say("choose an agent first")
	}
	return nil
}

// Close detaches. The game goes on, with nothing forced; trees that were pushed stay.
func (g *Game) Close() error {
	g.link.close()
	g.ended = cmp.Or(g.ended, error(diag.Say("the game has ended or closed the connection")))
	return nil
}

// ask sends a request whose caller has no error to return.
func (g *Game) ask(r protocol.Request) {
	if err := g.link.send(r); err != nil && g.ended == nil {
		g.notices = append(g.notices, diag.Because(err))
	}
}

func (g *Game) try(ability debugger.Ability, r protocol.Request) error {
	if err := g.Lacks(ability); err != nil {
		return err
	}
	return g.link.send(r)
}

// Watch has the game trace that agent alone.
func (g *Game) Watch(agent uint64) {
	g.watched = agent
	g.ask(protocol.Request{Do: protocol.Watch, Agent: agent})
}

// Paused reports whether the watched agent's world waits, or is about to.
func (g *Game) Paused() bool { return g.paused && g.ended == nil }

// Pause holds the watched agent's world before its next frame.
func (g *Game) Pause() { g.control(protocol.Pause) }

// Resume lets it go on.
func (g *Game) Resume() { g.control(protocol.Resume) }

// Step lets it go on until the watched agent has ticked.
func (g *Game) Step() { g.control(protocol.Step) }

func (g *Game) control(verb protocol.Verb) {
	g.serial++
	g.paused = verb != protocol.Resume
	g.ask(protocol.Request{Do: verb, Serial: g.serial})
}

// SetBreakpoints replaces those of the watched agent.
func (g *Game) SetBreakpoints(breakpoints []record.Breakpoint) {
	g.ask(protocol.Request{Do: protocol.Break, Breakpoints: slices.Clone(breakpoints)})
}

// Set writes a variable. The change shows in the next frame.
func (g *Game) Set(variable, literal string) error {
	return g.try(debugger.Editing, protocol.Request{Do: protocol.Set, Name: variable, Value: literal})
}

// Fire fires an event.
func (g *Game) Fire(event string, literals []string) error {
	return g.try(debugger.Firing, protocol.Request{Do: protocol.Fire, Name: event, Args: slices.Clone(literals)})
}

// Force fixes a result until another agent is watched.
func (g *Game) Force(tree string, node int, result runtime.Status) {
	g.ask(protocol.Request{Do: protocol.Force, Name: tree, Node: node, Result: result})
}

// ProfileAll starts a new profile of all agents, or ends it.
func (g *Game) ProfileAll(on bool) { g.ask(protocol.Request{Do: protocol.Profile, On: on}) }
