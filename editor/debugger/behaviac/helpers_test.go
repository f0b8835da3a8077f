package behaviac

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/espalier-bt/espalier/editor/debugger"
	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
	"github.com/espalier-bt/espalier/testdata/replay"
	"github.com/espalier-bt/espalier/workspace"
)

// A viewer keeps a source's news as a debugger would.
type viewer struct {
	t      *testing.T
	source debugger.Source
	debugger.News
}

func (v *viewer) poll() {
	news := v.source.Poll()
	for _, f := range news.Frames {
		if last := len(v.Frames) - 1; last >= 0 && v.Frames[last].Agent != f.Agent {
			v.Frames = nil
		} else if last >= 0 && v.Frames[last].Tick == f.Tick {
			v.Frames = v.Frames[:last]
		}
		v.Frames = append(v.Frames, f)
	}
	if news.Agents != nil {
		v.Agents = news.Agents
	}
	if news.Profile != nil {
		v.Profile = news.Profile
	}
	if news.Hit != (record.Hit{}) {
		v.Hit = news.Hit
	}
	if news.Ended != nil {
		v.Ended = news.Ended
	}
	v.Notices = append(v.Notices, news.Notices...)
}

func (v *viewer) until(what string, done func() bool) {
	v.t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !done(); time.Sleep(time.Millisecond) {
		if v.poll(); time.Now().After(deadline) {
			v.t.Fatalf("never: %s\nframes: %q\nnotices: %v", what, v.story(), v.Notices)
		}
	}
}

func (v *viewer) untilHit(breakpoint int) {
	v.t.Helper()
	v.until("a hit", func() bool { return v.Hit.Breakpoint == breakpoint })
}

func (v *viewer) untilNotice(part string) {
	v.t.Helper()
	v.until(part, func() bool { return strings.Contains(fmt.Sprint(v.Notices), part) })
}

func (v *viewer) untilStory(want ...string) {
	v.t.Helper()
	v.until(fmt.Sprintf("%q", want), func() bool { return slices.Equal(v.story(), want) })
}

func (v *viewer) untilSent(game *replay.Game, want ...string) {
	v.t.Helper()
	v.until(fmt.Sprintf("%q", want), func() bool { return len(game.Received()) >= len(want) })
	expect(v.t, want, game.Received())
}

// story spells each frame: > is an entry, + a success and - a failure, and what runs follows the bar.
func (v *viewer) story() (lines []string) {
	for _, f := range v.Frames {
		line := fmt.Sprint(f.Tick, ":")
		for _, e := range f.Events {
			if word := spell(e.Trace); word != "" && e.Right != unknownValue {
				line += " " + word
			}
		}
		line += " |"
		for _, place := range f.Running {
			line += " " + short(place)
		}
		lines = append(lines, line)
	}
	return lines
}

func short(p runtime.Place) string {
	return strings.Replace(fmt.Sprintf("%.1s%d", p.Tree, p.Node), "-1", "", 1)
}

func spell(e runtime.Trace) string {
	return map[runtime.TraceKind]string{
		runtime.Entered: ">" + short(e.Place),
		runtime.Exited:  map[runtime.Status]string{runtime.Success: "+", runtime.Failure: "-"}[e.Status] + short(e.Place),
		runtime.Found:   e.Name + "=" + e.Right,
		runtime.Changed: e.Name + "=" + e.Left + "→" + e.Right,
		runtime.Logged:  "(" + e.Name + ")",
		runtime.Failed:  "(!" + e.Name + ")",
	}[e.Kind]
}

func expect[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("-want +got:\n%s", diff)
	}
}

func attach(t *testing.T, w *workspace.Workspace, turns ...replay.Turn) (*viewer, *Game, *replay.Game) {
	t.Helper()
	server := replay.Serve(t, turns...)
	g, err := Dial(t.Context(), server.Address, w)
	desktest.Check(t, err)
	t.Cleanup(func() { _ = g.Close() })
	return &viewer{t: t, source: g}, g, server
}

func readLog(t *testing.T, w *workspace.Workspace, path string) *viewer {
	t.Helper()
	l, err := OpenLog(path, w)
	desktest.Check(t, err)
	t.Cleanup(func() { _ = l.Close() })
	v := &viewer{t: t, source: l}
	v.until("the log's end", func() bool { return l.lines == nil })
	return v
}
