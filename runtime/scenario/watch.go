package scenario

import (
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/internal/outline"
)

// watch follows one check through its ticks.
type watch struct {
	// check lies in the scenario that is played.
	check *Check
	// first and last are its ticks. last is 0 if it goes on to the end of the run.
	first, last int
	place       runtime.Place
	look        func() sighting
	over        bool
	failed      bool
}

// sighting is what a tick has shown of a check's subject.
type sighting struct {
	holds bool
	// absent is set for a local whose tree is not running.
	absent bool
	saw    func() diag.Text
}

// watchAll readies the checks of a stretch of ticks.
func (p *player) watchAll(checks []Check, first, last int) error {
	for i := range checks {
		c := &checks[i]
		w := &watch{check: c, first: first}
		if c.when() == Now {
			w.first, w.last = last, last
		} else if c.Within > 0 {
			w.last = first + c.Within - 1
		}
		var err error
		switch {
		case c.Call != "":
			p.callNames[c.Call], w.look = true, func() sighting { return p.lookAtCalls(c.Call) }
			err = p.checkCall(c.Call)
		case c.Variable != "":
			err = p.watchVariable(w)
		default:
			err = p.watchNode(w)
		}
		if err != nil {
			return diag.Say("check %d: %s", i+1, diag.Because(err))
		}
		p.watches = append(p.watches, w)
	}
	return nil
}

// judge returns what differs in a tick, if anything. ends is set for the last tick of the run.
func (w *watch) judge(tick int, ends bool) (difference diag.Text) {
	if w.over || tick < w.first {
		return difference
	}
	seen, when := w.look(), w.check.when()
	switch w.over = tick == w.last || ends; when {
	case Always:
		w.failed = !seen.holds && !seen.absent
	case Never:
		w.failed = seen.holds
	default:
		w.failed, w.over = !seen.holds && w.over, w.over || seen.holds
	}
	if !w.failed {
		return difference
	}
	w.over = true
	return diag.Say("expected %s, but %s", w.check.Phrase(), seen.saw())
}

func (p *player) lookAtCalls(want string) sighting {
	at := slices.IndexFunc(p.calls, func(call string) bool { return call == want || strings.HasPrefix(call, want+"(") })
	return sighting{holds: at >= 0, saw: func() diag.Text {
		if at >= 0 {
			return diag.Say("%s was called", p.calls[at])
		} else if len(p.calls) == 0 {
			return diag.Say("this tick made no call")
		}
		return diag.Say("the calls of this tick were %s", listed(p.calls))
	}}
}

func (p *player) watchVariable(w *watch) error {
	c := w.check
	v, err := p.variable(c.Variable)
	if err != nil {
		return err
	}
	want, err := decodeValue(v.Type, c.Value)
	if err != nil {
		return diag.Say("%s: %s", c.Variable, diag.Because(err))
	} else if c.op() != "==" && c.op() != "!=" && !v.Type.Kind.IsNumber() {
		return diag.Say("%s is no number, so it can only be compared with == or !=", c.Variable)
	}
	name := p.fullName(v)
	if _, err := p.agent.Get(name); err != nil && !v.Local {
		return err
	}
	w.look = func() sighting {
		now, err := p.agent.Get(name)
		if err != nil {
			return sighting{absent: true, saw: func() diag.Text { return diag.Say("the tree of %s is not running", name) }}
		}
		return sighting{holds: compares(now, c.op(), want), saw: func() diag.Text { return diag.Say("%s is %s", c.Variable, now.Phrase()) }}
	}
	return nil
}

func compares(a meta.Value, op string, b meta.Value) bool {
	switch kind := a.Type().Kind; {
	case op == "!=":
		return !sameValue(a, b)
	case sameValue(a, b):
		return strings.HasSuffix(op, "=")
	case op == "==":
		return false
	case kind.IsFloat():
		return op[0] == '<' && a.Float() < b.Float() || op[0] == '>' && a.Float() > b.Float()
	case kind.IsUnsigned():
		return (op[0] == '<') == (uint64(a.Int()) < uint64(b.Int()))
	}
	return (op[0] == '<') == (a.Int() < b.Int())
}

func (p *player) watchNode(w *watch) error {
	n, err := p.trees.find(w.check.Node)
	if err != nil {
		return err
	}
	if possible := statesOf(n); len(possible) == 0 {
		return diag.Say("“%s” leaves no trace in a run; check the node that it belongs to", n.Title())
	} else if err := oneOf("is", w.check.Is, possible...); err != nil {
		return diag.Say("%s: %s", n.Title(), diag.Because(err))
	}
	p.traced, w.place = true, n.Place
	w.look = func() sighting {
		states := p.statesAt(n)
		return sighting{holds: slices.Contains(states, w.check.Is), saw: func() diag.Text { return p.describe(states, w.check.Is) }}
	}
	return nil
}

// statesOf lists those that a run can show of a node. A check of any other could never fail, or never pass.
func statesOf(n *outline.Node) (states []State) {
	if !n.Inert && !n.Class.IsAttachment() {
		return []State{Running, Entered, Succeeds, Fails, Aborted}
	}
	if n.Class.Family == meta.Services || n.Class.Family == meta.Transitions {
		states = append(states, Entered)
	}
	if n.Compares() {
		states = append(states, Succeeds, Fails)
	}
	return states
}

// statesAt lists what a node has done in this tick, in order.
func (p *player) statesAt(n *outline.Node) (states []State) {
	for _, t := range p.traces {
		if !samePlace(t.Place, n.Place) {
			continue
		}
		// The test of a Conditional Loop is not its result.
		ends := t.Kind == runtime.Exited || t.Kind == runtime.Refused || t.Kind == runtime.Tested && n.Class.Family != meta.Decorators
		switch {
		case t.Kind == runtime.Entered, t.Kind == runtime.Served, t.Kind == runtime.Fired:
			states = append(states, Entered)
		case t.Kind == runtime.Aborted:
			states = append(states, Aborted)
		case ends && t.Status == runtime.Success:
			states = append(states, Succeeds)
		case ends:
			states = append(states, Fails)
		}
	}
	if slices.ContainsFunc(p.agent.Running(), func(place runtime.Place) bool { return samePlace(place, n.Place) }) {
		states = append(states, Running)
	}
	return states
}

// describe says what a node has done: the state that the check is about if it was seen, and else the last.
func (p *player) describe(states []State, about State) diag.Text {
	if len(states) > 0 && !slices.Contains(states, about) {
		about = states[len(states)-1]
	}
	switch {
	case len(states) == 0:
		return p.describeInstead()
	case about == Entered:
		return diag.Say("it was entered")
	case about == Succeeds:
		return diag.Say("it succeeded")
	case about == Fails:
		return diag.Say("it failed")
	case about == Aborted:
		return diag.Say("it was aborted")
	}
	return diag.Say("it is running")
}

func (p *player) describeInstead() diag.Text {
	for _, place := range p.agent.Running() {
		if n := p.trees.at(place); n != nil {
			return diag.Say("it did not run in this tick; “%s” is running", n.Title())
		}
	}
	return diag.Say("it did not run in this tick")
}
