package debugger

import (
	"strings"

	"github.com/espalier-bt/espalier/editor/internal/timeline"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/workspace"
)

// tests tells of the node's guards and preconditions that had a given result in a tick.
func (q inquiry) tests(n *workspace.Node, tick int64, passed bool) {
	for _, a := range n.Attachments() {
		if test := q.of(a).Test; test.Made && test.At.Tick == tick && test.Passed == passed && !a.IsTransition() {
			q.test(a)
		}
	}
}

// test tells how a condition last came out, on which values, and who had written those.
func (q inquiry) test(n *workspace.Node) {
	test := q.of(n).Test
	text, result := tr.T("“%s” was false in tick %d.", title(n), test.At.Tick), timeline.Failure
	if test.Passed {
		text, result = tr.T("“%s” was true in tick %d.", title(n), test.At.Tick), timeline.Success
	}
	then, names := q.date(n, result, test.At, text), Mentioned(n)
	if q.wasForced(n, test.At.Tick) {
		then.say(n, tr.T("Its result is forced."))
		return
	}
	if isSetTest := strings.HasSuffix(n.Settings().Text("Operator"), "Set"); test.Left != "" && !isSetTest {
		left, _ := n.Settings().Operand("Opl") // without it the values are shown as they are
		then.say(n, tr.T("It compared %s with %s.", phrase(left.Type, test.Left), phrase(left.Type, test.Right)))
	}
	for _, name := range names {
		then.written(name)
	}
}

func (q inquiry) written(name string) {
	value, known := q.state.Value(name)
	v := q.Variable(name)
	now, before := v.Phrase(value.Literal), v.Phrase(value.Before)
	switch {
	case !known:
	case !value.Changed:
		q.say(nil, tr.T("%s has been %s all along.", v.Title(), now))
	case value.By.Tree == "":
		q.add(Reason{At: value.At, Dated: true,
			Text: tr.T("%s was changed from %s to %s in tick %d, from outside the tree.", v.Title(), before, now, value.At.Tick)})
	default:
		q.add(Reason{At: value.At, Dated: true, Node: q.nodeIn(q.state, value.By),
			Text: tr.T("%s was changed from %s to %s in tick %d, by “%s”.", v.Title(), before, now, value.At.Tick, q.Title(value.By))})
	}
}
