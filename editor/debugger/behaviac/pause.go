package behaviac

import (
	"time"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
)

// count hears of every step. Hits of a breakpoint with a condition are counted at the stop, since only then are values current.
func (g *Game) count(a *agent, st step, trace runtime.Trace) {
	s := &g.stops
	if len(s.sent) == 0 {
		return
	}
	k := keyOf(trace.Place, st.action)
	o, sent := s.sent[k]
	if !sent {
		return
	}
	s.counts[k], s.stale = st.count, s.stale || o.count != 0 && st.count > o.count
	for _, b := range s.breakpoints {
		if a == g.reader.watched && b.If == (record.Condition{}) && applies(b, a, trace) {
			s.hits[b.ID]++
		}
	}
}

// applies reports whether a step is a hit, whatever its number.
func applies(b record.Breakpoint, a *agent, trace runtime.Trace) bool {
	var f record.Frame
	if value, known := a.values[b.If.Variable]; known {
		f.Events = append(f.Events, record.Event{Trace: runtime.Trace{Kind: runtime.Found, Name: b.If.Variable, Right: value}})
	}
	f.Events, b.From = append(f.Events, record.Event{Trace: trace}), 0
	return new(record.Trap).Check(f, []record.Breakpoint{b}) != record.Hit{}
}

// stopped decides whether the game stays where it has stopped.
func (g *Game) stopped(body string) {
	r, s := g.reader, &g.stops
	st, atNode := parseStep(body)
	a, _ := r.agentOf(st.head)
	switch {
	case !atNode: // a marker of the game's own
		r.tell(diag.Say("the game has stopped at %s", readable(body)))
	case a != r.watched:
		r.tell(diag.Say("behaviac's breakpoints hold for all agents, so the game halts for a moment when another reaches one"))
		g.sendOn()
		return
	default:
		if r.news.Hit = g.hit(); r.news.Hit == (record.Hit{}) && (!s.halting || r.frame.Tick < s.haltFrom) {
			g.sendOn()
			return
		}
	}
	s.waiting, s.halting, s.stale, r.fresh = true, false, false, true
	r.deliver()
}

// hit returns the first breakpoint that stops at the watched agent's last step.
func (g *Game) hit() (first record.Hit) {
	events := g.reader.frame.Events
	at := len(events) - 1
	for _, b := range g.stops.breakpoints {
		if at < 0 || !applies(b, g.reader.watched, events[at].Trace) {
			continue
		}
		if b.If != (record.Condition{}) {
			g.stops.hits[b.ID]++
		}
		if g.stops.hits[b.ID] >= b.From && first == (record.Hit{}) {
			first = record.Hit{Breakpoint: b.ID, Event: at}
		}
	}
	return first
}

func (g *Game) sendOn() { g.link.send(append(g.orders(), "[continue]")...) }

// Paused reports whether the game has stopped, or is to as soon as it can.
func (g *Game) Paused() bool { return g.stops.waiting || g.stops.halting }

// Pause stops the game when the watched agent next starts or ends a node.
func (g *Game) Pause() {
	if !g.Paused() {
		g.halt(g.reader.frame.Tick)
	}
}

// Step runs on, and pauses again in a later tick.
func (g *Game) Step() { g.halt(g.reader.frame.Tick + 1) }

func (g *Game) halt(from int64) {
	g.reader.tell(diag.Say("a behaviac game pauses only when the watched agent next starts or ends a node"))
	g.stops.halting, g.stops.haltFrom = true, from
	g.release()
}

// Resume runs on.
func (g *Game) Resume() {
	g.stops.halting = false
	g.release()
}

func (g *Game) release() {
	if !g.stops.waiting {
		g.link.send(g.orders()...)
		return
	}
	g.stops.waiting, g.heard = false, time.Now()
	g.sendOn()
}
