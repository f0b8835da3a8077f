package editor

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/assets"
	"github.com/espalier-bt/espalier/editor/internal/declared"
	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/export"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/testdata/declare"
	"github.com/espalier-bt/espalier/workspace"
)

// largeWorkspace is the example, with its trees copied over and over.
func largeWorkspace(t testing.TB, trees int) string {
	t.Helper()
	w, err := workspace.CreateFrom(t.TempDir(), assets.Example())
	desktest.Check(t, err)
	names, yesterday := w.Trees(), time.Now().Add(-24*time.Hour)
	for i := range trees - len(names) {
		doc, err := w.Tree(names[i%len(names)])
		desktest.Check(t, err)
		file := filepath.Join(w.SourceDir(), fmt.Sprint("zone", i/50), fmt.Sprint("tree", i, ".xml"))
		desktest.Check(t, errors.Join(os.MkdirAll(filepath.Dir(file), 0o777), os.WriteFile(file, doc.Bytes(), 0o666), os.Chtimes(file, yesterday, yesterday)))
	}
	return w.Dir()
}

// A loop stands in for the window's, and times each turn.
type loop struct {
	waiting []func()
	turns   []time.Duration
}

func (l *loop) later(_ time.Duration, do func()) { l.waiting = append(l.waiting, do) }

// run does something and all that it leaves for later, and returns the longest turn.
func (l *loop) run(do func()) time.Duration {
	for l.waiting, l.turns = append(l.waiting, do), nil; len(l.waiting) > 0; l.waiting = l.waiting[1:] {
		start := time.Now()
		l.waiting[0]()
		l.turns = append(l.turns, time.Since(start))
	}
	return slices.Max(l.turns)
}

func TestProblemsThatAreFoundInSlicesAreAllFound(t *testing.T) {
	w, err := workspace.Open(largeWorkspace(t, 400))
	desktest.Check(t, err)
	e, l := openEditor(t, w), &loop{}
	e.desk.Chores = l.later
	e.desk.OpenNamed(w.Tree, "investigate")
	doc := e.desk.Active()
	l.run(func() {
		desktest.Check(t, e.desk.Retyped(declare.Blackboard(w, "Spare", "")))
		desktest.Check(t, doc.Set(doc.Root(), "AgentType", "Tank"))
		if !slices.ContainsFunc(e.desk.Problems(), func(p diag.Diagnostic) bool { return p.File == doc.Path() }) {
			t.Error("the open tree's problems did not come at once")
		}
	})
	if got, want := e.desk.Problems().Error(), w.Check().Error(); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestUsagesThatAreFoundInSlicesAreAllFound(t *testing.T) {
	w, err := workspace.Open(largeWorkspace(t, 600))
	desktest.Check(t, err)
	e, l := openEditor(t, w), &loop{}
	stamina, shown := w.Meta().Agent("Guard").Member("stamina"), 0
	e.desk.Chores, e.desk.OnFindings = l.later, func(_ string, found []desk.Finding) { shown += len(found) }
	l.run(func() { e.desk.FindUsages(stamina) })
	if want := len(w.Usages(stamina.Info())); shown != want || want == 0 {
		t.Errorf("%d of %d usages are shown", shown, want)
	}
}

// The longest that the window is kept from drawing, against the time that opening takes on its own goroutine.
func BenchmarkLargeWorkspace(b *testing.B) {
	dir, began := largeWorkspace(b, 2000), time.Now()
	w, err := workspace.Open(dir)
	desktest.Check(b, err)
	desktest.Check(b, (&Start{workspace: w}).prepare(context.Background(), func(int, int) {}))
	opening := time.Since(began)
	e, l := openEditor(b, w), &loop{}
	e.desk.Chores = l.later
	guard, err := w.Tree("guard")
	desktest.Check(b, err)
	for _, c := range []struct {
		name string
		do   func() error
	}{
		{"enter", func() error { e.desk.Batch(func() { e.desk.Use(w); e.enter(guard) }); return nil }},
		{"edit", func() error {
			return guard.SetComment(guard.Root(), workspace.Comment{Text: fmt.Sprint(guard.Revision())})
		}},
		{"types", func() error {
			return e.desk.Retyped(declare.Blackboard(w, fmt.Sprint("B", e.desk.Version()), ""))
		}},
		{"disk", func() error { e.diskChanged(); return nil }},
		{"rename", func() error { return guard.Rename(fmt.Sprint("guard", e.desk.Version())) }},
		{"member", func() error {
			agent := guard.Scope().Agent
			return e.desk.Edit(diag.Say("Rename %s", agent.Members[0].Name), agent.Members[0], func(p declared.Place) { p.Info().Name += "x" })
		}},
		{"usages", func() error { e.desk.FindUsages(guard.Scope().Agent.Members[0]); return nil }},
		{"callers", func() error { e.desk.ShowUsages(guard.Name(), guard.Usages()); return nil }},
		{"folder", func() error {
			last := w.Entries()[len(w.Trees())-1]
			return w.MoveFolder(workspace.Entry{Name: path.Dir(last.Name)}, fmt.Sprint("zz", e.desk.Version()))
		}},
		{"search", func() error {
			e.search.Query.SetText("")
			e.search.Query.SetText("wait")
			return nil
		}},
		{"export", func() error { e.prepare(export.Options{}, func(*export.Job, error) {}); return nil }},
	} {
		b.Run(c.name, func(b *testing.B) {
			var stalls []time.Duration
			for b.Loop() {
				stalls = append(stalls, l.run(func() { desktest.Check(b, c.do()) }))
			}
			slices.Sort(stalls)
			b.ReportMetric(stalls[len(stalls)/2].Seconds()*1000, "ms-stall")
			b.ReportMetric(opening.Seconds()*1000, "ms-opening")
			b.ReportMetric(float64(stalls[len(stalls)/2])/float64(opening), "stall/opening")
		})
	}
}
