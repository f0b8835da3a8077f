package behaviac

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/editor/debugger"
	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
	"github.com/espalier-bt/espalier/testdata/replay"
	"github.com/espalier-bt/espalier/testdata/shared"
	"github.com/espalier-bt/espalier/workspace"
)

const (
	toCondition = ">m >m0 >m3 +m3 >m2"
	intoAction  = toCondition + " +m2 >m4 >s >s0 >s1 +s1 >s2"
	toAction    = intoAction + " +s2"
	toStop      = intoAction + " subtree:_$local_task_param_$_0=0 p1=7→1 +s2"
	toEnd       = " +s0 +s +m4 +m0 +m"
)

type capture struct {
	tutorial, language string
	// live is what the debugger shows of the traffic, and logged of the log if that differs.
	live, logged []string
	// action is the time of the subtree's action, and sequence that of its parent without its children.
	action, sequence time.Duration
}

func breakpointStory(first string) []string {
	return []string{
		first,
		"1: " + toCondition + " -m2 -m0 -m p1=1→7 |",
		"2: " + toStop + toEnd + " |",
		"3: " + toAction + toEnd + " |",
		"4: " + toAction + toEnd + " |",
	}
}

var captures = map[string]capture{
	"cpp-breakpoints": {
		tutorial: "tutorial_5", language: "cpp", action: 45 * time.Microsecond, sequence: 52 * time.Microsecond,
		live: breakpointStory("0: " + toAction + toEnd + " p1=1 (RED:door opened) (warning:low ammo) |"),
	},
	"csharp-breakpoints": {
		tutorial: "tutorial_5", language: "cs", action: time.Second,
		live: breakpointStory("0: p1=0 " + toAction + toEnd + " p1=0→1 |"),
	},
	"cpp-late-attach": {
		tutorial: "tutorial_7", language: "cpp",
		live: []string{"0: | d5 d0 d1 d", "3: | d5 d0 d1 d", "4: | d5 d0 d1 d"},
		logged: []string{
			"0: >d >d1 >d0 >d6 +d6 >d3 +d3 >d2 +d2 >d5 p1=1 | d5 d0 d1 d",
			"1: | d5 d0 d1 d", "2: | d5 d0 d1 d", "3: | d5 d0 d1 d", "4: | d5 d0 d1 d", "5: | d5 d0 d1 d",
		},
	},
}

// eachCapture also fails for a file that no test knows.
func eachCapture(t *testing.T, suffix string, test func(t *testing.T, name string, c capture, w *workspace.Workspace)) {
	files, err := filepath.Glob(filepath.Join(shared.Path(t, replay.Captures), "*"+suffix))
	desktest.Check(t, err)
	expect(t, len(captures), len(files))
	for name, c := range captures {
		t.Run(name, func(t *testing.T) {
			w, err := workspace.Open(shared.Path(t, "behaviac/corpus/tutorials/"+c.tutorial+"/workspace/"+c.tutorial+"_"+c.language+".workspace.xml"))
			desktest.Check(t, err)
			test(t, name, c, w)
		})
	}
}

func TestEveryCaptureIsShownAndAnswered(t *testing.T) {
	eachCapture(t, ".wire.txt", func(t *testing.T, name string, c capture, w *workspace.Workspace) {
		turns := replay.Capture(t, name)
		v, g, server := attach(t, w, turns...)
		if c.action != 0 {
			workBreakpoints(v, g, c)
		}
		v.untilStory(c.live...)
		if c.action == 0 {
			expect(t, "p1=?", spell(v.Frames[0].Events[0].Trace))
		}
		c.check(v)
		desktest.Check(t, g.Close())
		want := []string{"[profiling] false"}
		for _, turn := range turns {
			if turn.Command != "" {
				want = append(want, turn.Command)
			}
		}
		v.untilSent(server, slices.Compact(want)...)
	})
}

func workBreakpoints(v *viewer, g *Game, c capture) {
	t := v.t
	g.SetBreakpoints([]record.Breakpoint{{ID: 1, On: record.OnEnter, Tree: "maintree", Node: 2, From: 2}})
	v.untilHit(1)
	expect(t, []string{c.live[0], "1: " + toCondition + " | m2 m0 m"}, v.story())
	expect(t, ">m2", spell(v.Frames[1].Events[v.Hit.Event].Trace))
	expect(t, true, g.Paused())

	desktest.Check(t, g.Set("p1", "7"))
	g.SetBreakpoints([]record.Breakpoint{{ID: 2, On: record.OnExit, Tree: "subtree", Node: 2, Result: runtime.Success}})
	g.Resume()
	expect(t, false, g.Paused())
	v.untilHit(2)
	expect(t, "2: "+toStop+" | s0 s m4 m0 m", v.story()[2])
	expect(t, "+s2", spell(v.Frames[2].Events[v.Hit.Event].Trace))
	expect(t, "maintree", v.Frames[2].Tree)

	g.SetBreakpoints(nil)
	g.Resume()
	g.ProfileAll(true)
	v.until("the root's time", func() bool { return len(v.Profile) == 9 })
	v.until("the last frame", func() bool { return !g.reader.fresh })
	expect(t, []runtime.Status{runtime.Success, runtime.Failure}, []runtime.Status{v.Frames[0].Status, v.Frames[1].Status})
}

func (c capture) check(v *viewer) {
	t := v.t
	expect(t, []record.Agent{{ID: 1, Type: "FirstAgent", Name: "FirstAgent_0_0", Tree: v.Frames[0].Tree}}, v.Agents)
	expect(t, "[]", fmt.Sprint(v.Notices))
	if c.action == 0 {
		expect(t, runtime.Running, v.Frames[0].Status)
		return
	}
	action := runtime.Place{Tree: "subtree", Node: 2, Class: "Action"}
	expect(t, debugger.Cost{Runs: 1, Nanoseconds: int64(c.action)}, v.Profile[action])
	expect(t, debugger.Cost{Runs: 1, Nanoseconds: int64(c.sequence)}, v.Profile[runtime.Place{Tree: "subtree", Class: "Sequence"}])
	exited := record.Event{Trace: runtime.Trace{Kind: runtime.Exited, Place: action, Status: runtime.Success}, Took: c.action}
	expect(t, true, slices.Contains(v.Frames[4].Events, exited))
}

func TestEveryLogIsShown(t *testing.T) {
	eachCapture(t, ".log", func(t *testing.T, name string, c capture, w *workspace.Workspace) {
		v := readLog(t, w, shared.Path(t, replay.Captures+name+".log"))
		if c.logged == nil {
			c.logged = c.live
		}
		expect(t, c.logged, v.story())
		c.check(v)
		if now := v.Frames[4].Now; now < 2*time.Second || now > 8*time.Second {
			t.Errorf("frame 4 is at %v", now)
		}
	})
}
