package debugger

import (
	"slices"

	"github.com/espalier-bt/espalier/editor/internal/timeline"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/workspace"
)

// unreached finds where the way to a node was last barred: at the nearest ancestor that has been at work since.
func (q inquiry) unreached(n *workspace.Node) {
	for at := n; at != nil; at = at.Parent() {
		if at.IsDetached() {
			q.say(at, tr.T("“%s” is not connected to the tree.", title(at)))
			return
		} else if !at.Enabled() {
			q.say(at, tr.T("“%s” is disabled.", title(at)))
			return
		}
	}
	if n.IsState() {
		q.unreachedState(n)
		return
	}
	for branch, above := n, n.Parent(); above != nil; branch, above = above, above.Parent() {
		known := q.of(above)
		switch {
		case known.Runs == 0 || known.Result != timeline.Running && q.of(n).Runs > 0 && !known.Began.After(q.of(n).At):
			continue
		case q.eventAt(known.At).Kind == runtime.Refused || !q.turnedAside(above, branch):
			q.ended(above)
		}
		return
	}
	if q.of(n).Runs == 0 || timeline.KeyOf(q.state.Tree, 0) != timeline.KeyOf(n.Document().Name(), 0) {
		q.elsewhere(n.Document())
	}
}

// turnedAside tells what a node has done in place of one of its branches, and reports whether there is anything to tell.
func (q inquiry) turnedAside(above, branch *workspace.Node) bool {
	others := slices.DeleteFunc(slices.Clone(above.Children()), func(child *workspace.Node) bool {
		return child == branch || q.of(child).Runs == 0 || q.of(above).Began.After(q.of(child).At)
	})
	var instead *workspace.Node
	switch i := slices.IndexFunc(others, func(child *workspace.Node) bool { return q.of(child).Result == timeline.Running }); {
	case i >= 0:
		instead = others[i]
		q = q.add(Reason{
			Text: tr.T("“%s” is busy with “%s”.", title(above), title(instead)),
			Node: instead, Result: timeline.Running, At: q.of(instead).Began, Dated: true,
		})
	case len(others) > 0:
		instead, q = slices.MaxFunc(others, q.byTime), q.say(above, tr.T("“%s” did not get to “%s”.", title(above), title(branch)))
	case q.barred(branch, q.of(above).Began):
		return true
	case q.of(above).Result == timeline.Running:
		q.say(above, tr.T("“%s” has yet to get to “%s”.", title(above), title(branch)))
		return true
	default:
		return false
	}
	switch {
	case q.barred(branch, q.of(above).Began):
	case q.score(instead):
		q.score(branch)
	case q.of(instead).Result == timeline.Running:
		q.tests(instead, q.of(instead).Began.Tick, true)
	default:
		q.ended(instead)
	}
	return true
}

// barred tells how a branch has failed since a moment, and reports whether it has. A Monitoring
// Selector and a planner try a branch without entering it, so only its conditions may show that.
func (q inquiry) barred(branch *workspace.Node, since timeline.Moment) bool {
	said := len(*q.reasons)
	if known := q.of(branch); known.Result == timeline.Failure && known.At.After(since) {
		if !q.told(branch) {
			q.ended(branch)
		}
		return true
	} else if known.Result == timeline.Running || known.Result == timeline.Success && known.At.After(since) {
		return false
	}
	for _, a := range branch.Attachments() {
		if test := q.of(a).Test; test.Made && !test.Passed && test.At.After(since) {
			q.test(a)
		}
	}
	for _, child := range branch.Children() {
		if len(*q.reasons) == said && q.barred(child, since) {
			return true
		}
	}
	return len(*q.reasons) > said || q.barredInside(branch.Reference(), since)
}

// barredInside tells of the first test that has failed in a subtree since a moment of one tick.
// A planner may try that tree again for another method, so the test's last result will not do.
func (q inquiry) barredInside(tree string, since timeline.Moment) bool {
	f, _ := q.timeline.Frame(since.Tick)
	for i, event := range f.Events {
		at := timeline.Moment{Tick: f.Tick, Event: i}
		failed := event.Kind == runtime.Tested && event.Status == runtime.Failure && at.After(since) && !at.After(q.state.Moment)
		if !failed || tree == "" || timeline.KeyOf(event.Place.Tree, 0) != timeline.KeyOf(tree, 0) {
			continue
		}
		if test := q.nodeIn(q.state, event.Place); test != nil {
			q.state = q.timeline.At(at)
			q.test(test)
			return true
		}
	}
	return false
}

func (q inquiry) told(n *workspace.Node) bool {
	return slices.ContainsFunc(*q.reasons, func(r Reason) bool { return r.Node == n && r.Dated })
}

func (q inquiry) unreachedState(n *workspace.Node) {
	for state := range n.Document().Root().All() {
		if !state.IsState() || q.of(state).Result != timeline.Running {
			continue
		}
		in := q.add(Reason{Text: tr.T("The machine is in “%s”.", title(state)), Node: state, Result: timeline.Running})
		ways := slices.DeleteFunc(slices.Clone(state.Transitions()), func(t *workspace.Node) bool { return t.Target() != n })
		if len(ways) == 0 {
			in.say(state, tr.T("No transition leads from there to “%s”.", title(n)))
		}
		for _, way := range ways {
			if q.of(way).Test.Made {
				in.test(way)
			} else {
				in.say(way, tr.T("“%s” has not fired.", title(way)))
			}
		}
		return
	}
	for t := range n.Document().Root().All() {
		if q.state.FiredLast(timeline.KeyOf(n.Document().Name(), t.ID())) && t.Target() != nil {
			q.say(t, tr.T("The machine last went to “%s”.", title(t.Target())))
			return
		}
	}
	q.elsewhere(n.Document())
}

// elsewhere looks for the node that would run a tree, among the trees that are running.
func (q inquiry) elsewhere(doc *workspace.Document) {
	trees := []string{q.state.Tree}
	for _, place := range q.state.Stack {
		trees = append(trees, place.Tree)
	}
	for _, tree := range slices.Backward(slices.Compact(trees)) {
		root := q.nodeIn(q.state, runtime.Place{Tree: tree, Node: workspace.RootID})
		if root == nil || root.Document() == doc || q.full() {
			continue
		}
		for caller := range root.All() {
			if timeline.KeyOf(caller.Reference(), 0) == timeline.KeyOf(doc.Name(), 0) && !caller.IsAttachment() {
				q.explain(caller)
				return
			}
		}
	}
	q.say(nil, tr.T("The agent is running %s.", q.state.Tree))
}
