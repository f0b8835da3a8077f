package debugger

import (
	"slices"

	"github.com/espalier-bt/espalier/editor/internal/timeline"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph/cards"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/workspace"
)

// maxReasons keeps an answer readable, and ends one that would go round in circles.
const maxReasons = 24

// A Reason is one sentence of an answer. It explains the nearest one before it that has a lesser Depth.
type Reason struct {
	Text   string
	Depth  int
	Result timeline.Result
	// Node is what it is about, or nil. At is when that happened, if Dated.
	Node  *workspace.Node
	At    timeline.Moment
	Dated bool
}

// Why says why a node has done what it has at the cursor, or why it has not run.
func (d *Debugger) Why(n *workspace.Node) []Reason {
	var reasons []Reason
	q := inquiry{d, d.State(), 0, &reasons}
	if d.timeline.Empty() {
		q.say(nil, tr.T("Nothing has run yet. Press Play or Step."))
	} else if err := d.versionError(n.Document().Name(), q.state); err != nil {
		q.say(nil, tr.Error(err))
	} else if q.explain(n); d.Lacks(Explaining) != nil {
		q.say(nil, tr.Error(d.Lacks(Explaining)))
	}
	return reasons
}

// An inquiry adds reasons at one depth, from what was known at one moment.
type inquiry struct {
	*Debugger
	state   *timeline.State
	depth   int
	reasons *[]Reason
}

func title(n *workspace.Node) string { return cards.Title(n, tr.Key) }

func (q inquiry) of(n *workspace.Node) timeline.Node {
	return q.state.Node(timeline.KeyOf(n.Document().Name(), n.ID()))
}

func (q inquiry) full() bool { return len(*q.reasons) >= maxReasons }

// say adds a reason, and returns the inquiry into that.
func (q inquiry) say(n *workspace.Node, text string) inquiry {
	return q.add(Reason{Text: text, Node: n})
}

func (q inquiry) add(r Reason) inquiry {
	if r.Depth = q.depth; !q.full() {
		*q.reasons = append(*q.reasons, r)
	}
	q.depth++
	return q
}

// date adds a reason that has a moment, and returns the inquiry into how things stood then.
func (q inquiry) date(n *workspace.Node, result timeline.Result, at timeline.Moment, text string) inquiry {
	q = q.add(Reason{Text: text, Result: result, Node: n, At: at, Dated: true})
	if first, _ := q.timeline.Span(); at.Tick >= first && !q.full() {
		q.state = q.timeline.At(at)
	}
	return q
}

// eventAt is the zero Trace for a moment that the timeline has dropped.
func (q inquiry) eventAt(m timeline.Moment) runtime.Trace {
	if f, ok := q.timeline.Frame(m.Tick); ok && f.Tick == m.Tick && m.Event < len(f.Events) {
		return f.Events[m.Event].Trace
	}
	return runtime.Trace{}
}

func (q inquiry) explain(n *workspace.Node) {
	known := q.of(n)
	switch {
	case n.IsAttachment() || n.IsTransition():
		q.attachment(n)
	case known.Result == timeline.Running:
		q.running(n)
	case known.Runs == 0:
		q.say(n, tr.T("“%s” has not run.", title(n))).unreached(n)
	default:
		if q.ended(n); max(known.At.Tick, known.Test.At.Tick) < q.state.Tick {
			q.say(n, tr.T("It has not run since.")).unreached(n)
		}
	}
}

func (q inquiry) attachment(n *workspace.Node) {
	known := q.of(n)
	if known.Runs > 0 {
		q.date(n, timeline.Success, known.Began, tr.T("“%s” last ran in tick %d.", title(n), known.Began.Tick))
	}
	if known.Test.Made {
		q.test(n)
	} else if known.Runs == 0 {
		q.say(n, tr.T("The trace shows nothing of “%s” itself.", title(n)))
		q.explain(n.Parent())
	}
}

func (q inquiry) running(n *workspace.Node) {
	began := q.of(n).Began
	then := q.date(n, timeline.Running, began, tr.T("“%s” has been running since tick %d.", title(n), began.Tick))
	for at := n; at != nil && then.of(at).Began.Tick == began.Tick; at = at.Parent() {
		then.tests(at, began.Tick, true)
		then.passedOver(at)
	}
}

// passedOver tells of the siblings whose failure has given a node its turn, or the transition that has.
func (q inquiry) passedOver(n *workspace.Node) {
	if n.IsState() {
		for other := range n.Document().Root().All() {
			if other.IsTransition() && other.Target() == n && q.state.FiredLast(timeline.KeyOf(n.Document().Name(), other.ID())) {
				q.attachment(other)
			}
		}
		return
	}
	if n.Parent() == nil || q.score(n) {
		return
	}
	siblings := n.Parent().Children()
	for _, sibling := range siblings[:max(slices.Index(siblings, n), 0)] {
		q.barred(sibling, q.of(n.Parent()).Began)
	}
}

func (q inquiry) score(n *workspace.Node) bool {
	known := q.of(n)
	if known.Scored {
		q.say(n, tr.T("“%s” scored %.4g.", title(n), known.Score))
	}
	return known.Scored
}

// ended explains a node's last result.
func (q inquiry) ended(n *workspace.Node) {
	if q.full() {
		return
	}
	known := q.of(n)
	event, tick := q.eventAt(known.At), known.At.Tick
	tell := func(text string) inquiry { return q.date(n, known.Result, known.At, text) }
	switch {
	case known.Result == timeline.Idle:
		tell(tr.T("“%s” was left behind while it was running.", title(n)))
	case known.Result == timeline.Aborted && event.Cause.Tree != "":
		tell(tr.T("“%s” was aborted by “%s” in tick %d.", title(n), q.Title(event.Cause), tick)).abortedBy(event.Cause)
	case known.Result == timeline.Aborted:
		tell(tr.T("“%s” was aborted in tick %d.", title(n), tick))
	case event.Kind == runtime.Refused:
		tell(tr.T("“%s” was not let in, in tick %d.", title(n), tick)).refused(n, event.Cause)
	case known.Test.Made && known.Test.At.After(known.Began):
		q.test(n)
	case known.Result == timeline.Failure:
		tell(tr.T("“%s” failed in tick %d.", title(n), tick)).finished(n)
	default:
		tell(tr.T("“%s” succeeded in tick %d.", title(n), tick)).finished(n)
	}
}

func (q inquiry) abortedBy(place runtime.Place) {
	switch cause := q.nodeIn(q.state, place); {
	case cause == nil:
	case q.of(cause).Test.Made:
		q.test(cause)
	case cause.IsAttachment():
	default:
		q.decided(cause)
	}
}

func (q inquiry) refused(n *workspace.Node, place runtime.Place) {
	if guard := q.nodeIn(q.state, place); guard != nil && !q.of(guard).Test.Made {
		q.say(guard, tr.T("“%s” kept it out.", title(guard)))
	} else if guard != nil {
		q.test(guard)
	} else {
		q.tests(n, q.state.Tick, false)
	}
	q.faults(n)
}

// finished finds what a result came from: an error, a failed check, a child, or the node's own work.
func (q inquiry) finished(n *workspace.Node) {
	said := len(*q.reasons)
	if q.wasForced(n, q.state.Tick) {
		q.say(n, tr.T("Its result is forced."))
		return
	}
	if q.faults(n); q.of(n).Result == timeline.Failure {
		q.tests(n, q.state.Tick, false)
	}
	if len(*q.reasons) == said {
		q.decided(n)
	}
}

// decided tells of the children that a node's end came from: the last to finish, and those that failed in a row before it.
func (q inquiry) decided(n *workspace.Node) {
	done := slices.DeleteFunc(q.children(n), func(child *workspace.Node) bool {
		known := q.of(child)
		return known.Result != timeline.Success && known.Result != timeline.Failure || !known.At.After(q.of(n).Began)
	})
	slices.SortStableFunc(done, q.byTime)
	from := max(len(done)-1, 0)
	for from > 0 && q.of(done[from]).Result == timeline.Failure && q.of(done[from-1]).Result == timeline.Failure {
		from--
	}
	for _, child := range done[from:] {
		q.ended(child)
	}
}

func (q inquiry) byTime(a, b *workspace.Node) int {
	if q.of(a).At.After(q.of(b).At) {
		return 1
	}
	return -1
}

// children reaches into the tree that a node runs.
func (q inquiry) children(n *workspace.Node) []*workspace.Node {
	if root := q.nodeIn(q.state, runtime.Place{Tree: n.Reference(), Node: workspace.RootID}); root != nil {
		n = root
	}
	return slices.Clone(n.Children())
}

func (q inquiry) faults(n *workspace.Node) {
	f, _ := q.timeline.Frame(q.state.Tick)
	for _, event := range f.Events {
		switch here := timeline.KeyAt(event.Place) == timeline.KeyOf(n.Document().Name(), n.ID()); {
		case here && event.Kind == runtime.Failed:
			q.say(n, tr.T("There was an error: %s", event.Name))
		case here && event.Kind == runtime.Planned && event.Status == runtime.Failure:
			planning := q.say(n, tr.T("It found no plan."))
			for below := range n.All() {
				planning.tests(below, f.Tick, false)
			}
		}
	}
}
