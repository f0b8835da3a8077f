package behaviac

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
	"github.com/espalier-bt/espalier/workspace"
)

// stops is the state of breaking. The game's own breakpoints know no agent, condition or
// "from then on", and it cannot pause. So it is stopped wherever one of ours may apply,
// and sent on at once if none does.
type stops struct {
	breakpoints []record.Breakpoint
	// hits counts the watched agent's, by breakpoint.
	hits map[int]int
	// sent is what the game has, and counts how often it has passed each of those, for all agents.
	sent   map[key]order
	counts map[key]int
	// stale is set if the game may need other breakpoints than it has.
	stale bool
	// waiting is set while the game stands at a stop that the designer is to end.
	waiting bool
	// halting is set while the game is to stop at the watched agent's first step in a tick from haltFrom on.
	halting  bool
	haltFrom int64
}

// A key is TREE.xml->Class[id]:action. The game has one breakpoint for each.
type key string

func keyOf(place runtime.Place, action string) key {
	return key(fmt.Sprintf("%s%s->%s[%d]:%s", place.Tree, treeSuffix, place.Class, place.Node, action))
}

func placeOf(n *workspace.Node) runtime.Place {
	return runtime.Place{Tree: n.Document().Name(), Node: n.ID(), Class: classOf(n)}
}

// An order is a breakpoint as the game takes it. With a count it stops once, when its own count is just that.
type order struct {
	result runtime.Status
	count  int
}

// SetBreakpoints replaces the breakpoints. Those that the game cannot have get a notice.
func (g *Game) SetBreakpoints(breakpoints []record.Breakpoint) {
	g.stops.breakpoints = slices.DeleteFunc(slices.Clone(breakpoints), func(b record.Breakpoint) bool {
		if b.Disabled {
			return true
		}
		_, why := g.keyFor(b)
		if !why.IsZero() {
			g.reader.tell(why)
		}
		return !why.IsZero()
	})
	g.link.send(g.orders()...)
}

func (g *Game) keyFor(b record.Breakpoint) (k key, whyNot diag.Text) {
	switch b.On {
	case record.OnChange:
		return "", diag.Say("a behaviac game cannot stop when %s changes; use a breakpoint on a node, with a condition", b.Variable)
	case record.OnAbort:
		return "", diag.Say("a behaviac game reports an abort as a failure; use a breakpoint on a failing exit")
	}
	var n *workspace.Node
	if doc := g.reader.trees.document(b.Tree); doc != nil {
		n = doc.Node(b.Node)
	}
	if n == nil || n.IsAttachment() {
		return "", diag.Say("a behaviac game stops only at nodes and states, and #%d of %s is neither", b.Node, b.Tree)
	}
	if k = keyOf(placeOf(n), string(b.On)); !k.sendable() {
		return "", diag.Say("a behaviac game cannot stop in %s, whose name has a space or is too long", b.Tree)
	}
	return k, diag.Text{}
}

func (k key) sendable() bool {
	return len(k) < maxBurst/2 && !strings.ContainsFunc(string(k), breaksCommand)
}

// wanted returns the breakpoints that the game should have.
func (g *Game) wanted() map[key]order {
	s, wanted := &g.stops, map[key]order{}
	for _, b := range s.breakpoints {
		k, why := g.keyFor(b)
		if !why.IsZero() {
			continue // its node has been deleted since
		}
		var o order
		if b.On == record.OnExit {
			o.result = b.Result
		}
		// The game counts all agents' hits, so its count gets there no later than ours.
		if left := b.From - s.hits[b.ID]; left > 1 && o.result == 0 && b.If == (record.Condition{}) && s.counts[k]+left <= math.MaxUint16 {
			o.count = s.counts[k] + left
		}
		if other, shared := wanted[k]; shared && other != o {
			o = order{}
		}
		wanted[k] = o
	}
	if s.halting {
		for _, k := range g.nextSteps() {
			wanted[k] = order{}
		}
	}
	return wanted
}

// nextSteps lists where the watched agent's next step may be.
func (g *Game) nextSteps() (keys []key) {
	a := g.reader.watched
	if a == nil || a.Tree == "" {
		return nil
	}
	keys = []key{keyOf(runtime.Place{Tree: a.Tree, Node: workspace.RootID, Class: rootClass}, enter)}
	for _, v := range a.running.current() {
		if v.source == nil || g.reader.frame.Tick < g.stops.haltFrom { // each needless stop costs a tenth of a second
			continue
		}
		keys = append(keys, keyOf(v.Place, exit))
		for _, child := range v.source.Children() {
			keys = append(keys, keyOf(placeOf(child), enter))
		}
	}
	return slices.DeleteFunc(keys, func(k key) bool { return !k.sendable() })
}

// orders returns the commands that bring the game's breakpoints up to date.
func (g *Game) orders() (lines []string) {
	s := &g.stops
	if s.stale = false; !g.started || g.over {
		return nil
	}
	wanted := g.wanted()
	for _, k := range slices.Sorted(maps.Keys(s.sent)) {
		if _, kept := wanted[k]; !kept {
			lines = append(lines, fmt.Sprintf("[breakpoint] remove %s all Hit=0", k))
		}
	}
	results := map[runtime.Status]string{runtime.Success: "success", runtime.Failure: "failure"}
	for _, k := range slices.Sorted(maps.Keys(wanted)) {
		if old, had := s.sent[k]; !had || old != wanted[k] {
			lines = append(lines, fmt.Sprintf("[breakpoint] add %s %s Hit=%d", k, cmp.Or(results[wanted[k].result], "all"), wanted[k].count))
		}
	}
	s.sent = wanted
	return lines
}
