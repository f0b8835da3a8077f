package gogame_test

import (
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/assets"
	"github.com/espalier-bt/espalier/editor/debugger"
	"github.com/espalier-bt/espalier/editor/debugger/gogame"
	"github.com/espalier-bt/espalier/export"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/debug"
	"github.com/espalier-bt/espalier/runtime/record"
	"github.com/espalier-bt/espalier/workspace"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// The ids of the game's agents.
const (
	guard = iota + 1
	tank
	slowGuard
)

// rig is the example workspace, a game that runs its exports on another goroutine, and a client attached to it.
type rig struct {
	*gogame.Game
	t         *testing.T
	workspace *workspace.Workspace
	library   *runtime.Library
	server    *debug.Server
	// news is all that Poll has returned since the last await, with what was done among the notices.
	news debugger.News
}

func newRig(t *testing.T) *rig {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, assets.Example()))
	w, err := workspace.Open(dir)
	must(t, err)
	r := &rig{t: t, workspace: w}
	r.export()
	r.library, err = runtime.Open(os.DirFS(w.ExportDir()))
	must(t, err)
	world := r.library.NewWorld(runtime.Options{Stub: func(call runtime.Call) (meta.Value, error) {
		if call.Agent.ID() == tank && call.Method.Result.Same(meta.Status) {
			return meta.ParseValue(meta.Status, "BT_RUNNING")
		}
		return meta.Value{}, nil
	}})
	for _, tree := range []string{"guard", "tank/tank", "guard"} {
		_, err := world.SpawnStub("", tree)
		must(t, err)
	}
	world.Agent(slowGuard).SetInterval(5)
	r.server, err = debug.Serve(debug.Options{Address: "127.0.0.1:0", Token: "secret"}, world)
	must(t, err)
	var game sync.WaitGroup
	game.Go(func() {
		for t.Context().Err() == nil {
			world.Advance(100 * time.Millisecond)
			_ = world.Tick() // what fails shows in the frames
			time.Sleep(time.Millisecond)
		}
	})
	t.Cleanup(func() {
		r.server.Close()
		game.Wait()
	})
	r.Game, err = gogame.Dial(t.Context(), r.server.Address(), "secret", w)
	must(t, err)
	t.Cleanup(func() { must(t, r.Close()) })
	return r
}

func (r *rig) export() {
	job, err := export.Prepare(r.workspace, export.Options{})
	must(r.t, err)
	_, err = job.Write(r.t.Context(), nil)
	must(r.t, err)
}

func (r *rig) await(what string, enough func() bool) {
	r.t.Helper()
	r.news = debugger.News{}
	for deadline := time.Now().Add(30 * time.Second); !enough(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			r.t.Fatalf("%s never came; the notices are %v", what, r.news.Notices)
		}
		news := r.Poll()
		news.Frames, news.Notices = append(r.news.Frames, news.Frames...), slices.Concat(r.news.Notices, news.Notices, news.Done)
		r.news = news
	}
}

func (r *rig) awaitNotice(part string) {
	r.t.Helper()
	r.await(part, func() bool {
		return slices.ContainsFunc(r.news.Notices, func(n diag.Text) bool { return strings.Contains(n.String(), part) })
	})
}

// stopAt runs to a breakpoint, and returns the frame and the event.
func (r *rig) stopAt(agent uint64, b record.Breakpoint) (record.Frame, record.Event) {
	r.t.Helper()
	b.ID = 7
	r.SetBreakpoints([]record.Breakpoint{b})
	r.Watch(agent)
	r.Resume()
	r.await("the hit", func() bool { return r.news.Hit.Breakpoint == b.ID })
	r.SetBreakpoints(nil)
	last := r.news.Frames[len(r.news.Frames)-1]
	return last, last.Events[r.news.Hit.Event]
}

func (r *rig) step() record.Frame {
	r.t.Helper()
	r.Step()
	r.await("the step", func() bool { return len(r.news.Frames) > 0 })
	return r.news.Frames[0]
}

func entering(tree string, node int) record.Breakpoint {
	return record.Breakpoint{On: record.OnEnter, Tree: tree, Node: node}
}

func has(f record.Frame, kind runtime.TraceKind, tree string, node int) bool {
	return slices.ContainsFunc(f.Events, func(e record.Event) bool { return e.Kind == kind && e.Place.Tree == tree && e.Place.Node == node })
}

func changes(f record.Frame, variable, to string) bool {
	return slices.ContainsFunc(f.Events, func(e record.Event) bool { return e.Kind == runtime.Changed && e.Name == variable && e.Right == to })
}
