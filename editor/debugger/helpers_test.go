package debugger_test

import (
	"strings"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/assets"
	"github.com/espalier-bt/espalier/editor/debugger"
	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/editor/preview"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/export/graph/cards"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

// A bench is a debugger on a preview of one of the example's trees, with a clock of its own.
type bench struct {
	*debugger.Debugger
	t    testing.TB
	desk *desk.Desk
	doc  *workspace.Document
	now  time.Time
}

func newBench(t testing.TB, tree string) *bench {
	t.Helper()
	w, err := workspace.CreateFrom(t.TempDir(), assets.Example())
	desktest.Check(t, err)
	b := &bench{t: t, desk: desk.New(w)}
	b.desk.OpenNamed(w.Tree, tree)
	b.Debugger, b.doc = debugger.New(b.desk), b.desk.Active()
	b.Clock = func() time.Time { return b.now }
	session, problems := preview.Start(w, tree, preview.Options{Now: b.Clock})
	desktest.Check(t, problems.Err())
	desktest.Check(t, b.Attach(session))
	return b
}

func (b *bench) step(ticks int) {
	for range ticks {
		b.StepTick()
	}
}

// wait lets the time of some ticks pass.
func (b *bench) wait(ticks int) {
	for range ticks {
		b.now = b.now.Add(preview.TickLength)
		b.Poll()
	}
}

// node returns the first whose title starts with the words.
func (b *bench) node(words string) *workspace.Node {
	b.t.Helper()
	var titles []string
	for n := range b.doc.Root().All() {
		if titles = append(titles, cards.Title(n, tr.Key)); strings.HasPrefix(titles[len(titles)-1], words) {
			return n
		}
	}
	b.t.Fatalf("no %q among %q", words, titles)
	return nil
}

func (b *bench) outcome(words string) graph.Outcome { return b.Outcomes(b.doc)[b.node(words).ID()] }

// why checks that an answer has some sentences, in order.
func (b *bench) why(words string, sentences ...string) {
	b.t.Helper()
	var answer strings.Builder
	for _, reason := range b.Why(b.node(words)) {
		answer.WriteString(strings.Repeat("  ", reason.Depth) + reason.Text + "\n")
	}
	rest, found := answer.String(), false
	for _, sentence := range sentences {
		if _, rest, found = strings.Cut(rest, sentence); !found {
			b.t.Errorf("the answer on %s lacks %q:\n%s", words, sentence, &answer)
			return
		}
	}
}

// A tape is a source that can only deliver what it is given, and perhaps take a push.
type tape struct {
	news    debugger.News
	pushed  []string
	canPush bool
}

func (*tape) Title() diag.Text { return diag.Say("%s", "tape") }
func (*tape) Watch(uint64)     {}
func (*tape) Close() error     { return nil }

func (s *tape) Poll() (news debugger.News) {
	news, s.news = s.news, debugger.News{}
	return news
}

func (s *tape) Lacks(a debugger.Ability) error {
	if a == debugger.Explaining || a == debugger.Pushing && s.canPush {
		return nil
	}
	return diag.Say("%s", "it is only a tape")
}

func (s *tape) Push(trees ...string) error {
	s.pushed = trees
	return nil
}
