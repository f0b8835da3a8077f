package preview_test

import (
	"slices"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/assets"
	"github.com/espalier-bt/espalier/editor/debugger"
	"github.com/espalier-bt/espalier/editor/preview"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
	"github.com/espalier-bt/espalier/workspace"
)

var _ interface {
	debugger.Source
	debugger.Runner
	debugger.Breaker
	debugger.Editor
	debugger.Firer
	debugger.Forcer
	debugger.Rewinder
	debugger.Pusher
	debugger.Profiler
} = (*preview.Session)(nil)

// Parts of the example's guard.
const (
	alertCheck   = 4
	walkToGate   = 18
	seesIntruder = "Guard::SeesIntruder"
	guardMoveTo  = "Guard::MoveTo"
)

// rig is a session on a clock of its own, with all the news that it has given.
type rig struct {
	*preview.Session
	t       *testing.T
	clock   time.Time
	frames  []record.Frame
	notices []string
	news    debugger.News
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func castle(t *testing.T) *workspace.Workspace {
	t.Helper()
	w, err := workspace.CreateFrom(t.TempDir(), assets.Example())
	check(t, err)
	return w
}

func treeOf(t *testing.T, w *workspace.Workspace, name string) *workspace.Document {
	t.Helper()
	doc, err := w.Tree(name)
	check(t, err)
	return doc
}

func withStub(name string, stub preview.Stub) *preview.Setup {
	setup := preview.NewSetup()
	setup.SetStub(name, stub)
	return setup
}

func play(t *testing.T, w *workspace.Workspace, tree string, options preview.Options) *rig {
	t.Helper()
	r := &rig{t: t}
	if options.Now = func() time.Time { return r.clock }; options.Setup == nil {
		options.Setup = preview.NewSetup()
	}
	s, problems := preview.Start(w, tree, options)
	check(t, problems.Err())
	r.Session = s
	r.poll()
	return r
}

func (r *rig) poll() {
	r.t.Helper()
	r.news = r.Poll()
	check(r.t, r.news.Ended)
	r.frames = append(r.frames, r.news.Frames...)
	for _, notice := range r.news.Notices {
		r.notices = append(r.notices, notice.String())
	}
}

// run makes some steps, and returns their frames.
func (r *rig) run(steps int) []record.Frame {
	r.t.Helper()
	for range steps {
		r.Step()
	}
	r.poll()
	return r.news.Frames
}

func (r *rig) wait(d time.Duration) {
	r.t.Helper()
	r.clock = r.clock.Add(d)
	r.poll()
}

func events(frames []record.Frame, kind runtime.TraceKind) (all []record.Event) {
	for _, f := range frames {
		all = append(all, f.Events...)
	}
	return slices.DeleteFunc(all, func(e record.Event) bool { return e.Kind != kind })
}

// results lists what a call has returned each time.
func results(frames []record.Frame, call string) (all []string) {
	for _, e := range events(frames, runtime.Logged) {
		if e.Left == call {
			all = append(all, e.Right)
		}
	}
	return all
}

// valueOf returns the last value that frames give a variable.
func valueOf(frames []record.Frame, name string) (literal string) {
	for _, f := range frames {
		for _, e := range f.Events {
			if e.Name == name && (e.Kind == runtime.Found || e.Kind == runtime.Changed) {
				literal = e.Right
			}
		}
	}
	return literal
}

func add(t *testing.T, parent *workspace.Node, class string) *workspace.Node {
	t.Helper()
	doc := parent.Document()
	n, err := doc.Insert(doc.Workspace().Meta().Class(class), workspace.Place{Target: parent})
	check(t, err)
	return n
}
