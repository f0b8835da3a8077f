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
	if i := slices.IndexFunc(others, func(child *workspace.Node) bool { return q.of(child).Result == timeline.Running }); i >= 0 {
		busy := q.add(Reason{
			Text: tr.T("“%s” is busy with “%s”.", title(above), title(others[i])),
			Node: others[i], Result: timeline.Running, At: q.of(others[i]).Began, Dated: true,
		})
		if busy.score(others[i]) {
			busy.score(branch)
		} else if known := q.of(branch); known.Result == timeline.Failure && known.At.After(q.of(above).Began) && !q.told(branch) {
			busy.ended(branch)
		} else {
			busy.tests(others[i], q.of(others[i]).Began.Tick, true)
		}
		if above.Plans() {
			busy.tests(branch, q.of(others[i]).Began.Tick, false)
		}
		return true
	}
	if len(others) == 0 {
		return q.of(above).Result == timeline.Running
	}
	q.say(above, tr.T("“%s” did not get to “%s”.", title(above), title(branch))).ended(slices.MaxFunc(others, q.byTime))
	return true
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
