package behaviac

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strings"
	"time"
	"unicode"

	"github.com/espalier-bt/espalier/editor/debugger"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

// DefaultAddress is that of a game on this computer, unless it has chosen another port.
const DefaultAddress = "127.0.0.1:60636"

const (
	dialTime = 10 * time.Second
	// quietTime is how long a game must be silent for the frame that is under way to be shown.
	quietTime = 120 * time.Millisecond
	// silentTime is how long it must be silent for that to be worth a notice.
	silentTime = 10 * time.Second
)

var errCannotExplain = diag.Say("behaviac reports neither what a condition compared nor what aborted a node")

// Game is a running behaviac game, as a [debugger.Source].
type Game struct {
	address string
	link    *link
	reader  *reader
	stops   stops
	heard   time.Time

	started, profiling, over bool
}

// Dial connects to a game whose trees are those of a workspace. It waits for the game's
// greeting and does not touch the workspace, so it may be called from any goroutine.
func Dial(ctx context.Context, address string, w *workspace.Workspace) (*Game, error) {
	ctx, cancel := context.WithTimeout(ctx, dialTime)
	defer cancel()
	conn, err := new(net.Dialer).DialContext(ctx, "tcp4", address)
	if err != nil {
		return nil, diag.Say("no game answers at %s; check that it runs, as a development build with its socket on", address)
	}
	keep := context.AfterFunc(ctx, func() { _ = conn.Close() })
	kind, _, err := readPacket(conn)
	switch {
	case !keep():
		err = diag.Say("it does not answer; another editor may be attached, or it is no behaviac game")
	case err != nil && !errors.As(err, &diag.Text{}):
		err = diag.Say("the game has closed the connection")
	case err != nil || kind != greetingPacket:
		err = diag.Say("what it sends is not behaviac's debug protocol")
	}
	if err != nil {
		_ = conn.Close()
		return nil, diag.Say("cannot attach to %s: %s", address, diag.Because(err))
	}
	g := &Game{address: address, link: newLink(conn), reader: newReader(w), heard: time.Now()}
	g.stops = stops{sent: map[key]order{}, counts: map[key]int{}, hits: map[int]int{}}
	g.reader.onStep = g.count
	return g, nil
}

// Title names the game by its address.
func (g *Game) Title() diag.Text { return diag.Say("behaviac game at %s", g.address) }

// Poll returns what has happened since the last call.
func (g *Game) Poll() debugger.News {
	if g.over {
		return debugger.News{}
	}
	for start := time.Now(); !g.over && g.reader.news.Hit.Breakpoint == 0 && time.Since(start) < pollTime; {
		if !g.takePacket() {
			g.wait()
			break
		}
	}
	if g.stops.stale || g.stops.halting {
		g.link.send(g.orders()...)
	}
	return g.reader.takeNews()
}

func (g *Game) takePacket() bool {
	select {
	case p, open := <-g.link.in:
		if open {
			g.heard = time.Now()
			g.take(p)
			return true
		}
		g.reader.settle()
		g.reader.deliver()
		g.reader.news.Ended = g.link.lost
		_ = g.Close()
		return true
	default:
		return false
	}
}

func (g *Game) take(p packet) {
	r := g.reader
	if r.now = p.at; p.afterGap {
		r.tell(diag.Say("the game sends more than the editor can follow, so some is left out; trace fewer agents with its id mask"))
		r.entries = nil
		for _, a := range r.agents {
			a.running = nil
		}
	}
	r.read(p.message)
	switch p.tag {
	case "connected":
		// Starting erases the game's breakpoints, and its first frame must not slip past ours.
		g.started, g.stops.sent = true, map[key]order{}
		g.link.send(append([]string{g.profilingOrder(), "[start]"}, g.orders()...)...)
	case "breaked":
		g.stopped(p.body)
	case "continue":
		g.stops.waiting = false
	}
}

// wait shows the last frame of a game that has gone quiet, since nothing but the next one marks its end.
func (g *Game) wait() {
	quiet := time.Since(g.heard)
	if g.started && quiet > quietTime {
		g.reader.settle()
		g.reader.deliver()
	}
	if quiet > silentTime && !g.stops.waiting {
		g.reader.tell(diag.Say("the game sends nothing; it must call Update or DebugUpdate, and a C# game falls silent after a message of over 254 bytes"))
	}
}

// Watch says whose frames to deliver. Until then it is the first agent's.
func (g *Game) Watch(agent uint64) {
	if g.reader.watch(agent) {
		g.stops.hits, g.stops.stale = map[int]int{}, true
	}
}

// Lacks says what the protocol has no way to do.
func (g *Game) Lacks(ability debugger.Ability) error {
	switch ability {
	case debugger.Running, debugger.Breaking, debugger.Editing, debugger.ProfileAll:
		if g.over {
			return diag.Say("the game is no longer attached")
		}
		return nil
	case debugger.Explaining:
		return errCannotExplain
	case debugger.Pushing:
		return diag.Say("a behaviac game takes trees only from its export folder")
	}
	return diag.Say("behaviac's debug protocol has no command for this")
}

// Close detaches, which frees the game from its breakpoints.
func (g *Game) Close() error {
	if !g.over {
		g.over, g.stops.waiting, g.stops.halting = true, false, false
		g.link.close()
	}
	return nil
}

// ProfileAll has the game time its nodes, from a clean slate, or stop that.
func (g *Game) ProfileAll(on bool) {
	if on == g.profiling {
		return
	}
	if g.profiling = on; on {
		g.reader.profile.costs = nil
	}
	if g.started {
		g.link.send(g.profilingOrder())
	}
}

func (g *Game) profilingOrder() string { return fmt.Sprint("[profiling] ", g.profiling) }

// Set writes a variable of the watched agent. The game confirms that only at the end of a tick.
func (g *Game) Set(variable, literal string) error {
	a := g.reader.watched
	if a == nil || !g.started || g.over {
		return diag.Say("the game has no agent to change")
	}
	bare := variable[strings.LastIndex(variable, ":")+1:]
	_, declared := g.reader.variable(a, bare)
	if declared == nil {
		return diag.Say("neither %s nor its running trees have a variable %s in this workspace", a.Type, bare)
	}
	value, err := meta.ParseValue(declared, literal)
	if err != nil && declared.Kind == meta.KindString {
		value, err = meta.ParseBare(declared, literal)
	}
	if err != nil {
		return err
	}
	text := value.Exact()
	if declared.Kind == meta.KindString {
		text = value.Text()
	}
	line := fmt.Sprintf("[property] %s %s %s->%s", a.spelling, strings.ReplaceAll(declared.Name, " ", ""), bare, text)
	switch {
	case strings.ContainsFunc(a.spelling, breaksCommand):
		return diag.Say("behaviac cannot change an agent whose name has a space")
	case strings.ContainsFunc(bare+text, breaksCommand):
		return diag.Say("behaviac cannot take a value that has a space")
	case len(line) >= maxBurst:
		return diag.Say("behaviac cannot take a value that long")
	}
	g.link.send(line)
	return nil
}

// breaksCommand reports whether the game would take a character for the end of a field or a line.
func breaksCommand(r rune) bool { return r == ' ' || unicode.IsControl(r) }
