package behaviac

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/espalier-bt/espalier/editor/debugger"
	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
	"github.com/espalier-bt/espalier/testdata/replay"
	"github.com/espalier-bt/espalier/workspace"
)

const (
	root, parallel, first, second = "BehaviorTree[-1]", "Parallel[0]", "Noop[1]", "Noop[2]"
	tom, kit                      = "Cat#Tom", "Cat#Kit Kat"
)

// zoo has the tree main, in which a Parallel has two children, and the empty tree "on guard".
func zoo(t *testing.T) *workspace.Workspace {
	d := desktest.New(t)
	top := desktest.Add(t, d.Active().Root(), "Parallel")
	desktest.Add(t, top, "Noop")
	desktest.Add(t, top, "Noop")
	desktest.Check(t, d.Active().AddLocal(workspace.Local{Name: "name", Type: meta.Primitive(meta.KindString)}))
	desktest.AddTree(t, d, "on guard")
	return d.Workspace()
}

func tick(agent, node, action string) string {
	return fmt.Sprintf("[tick]%s main.xml->%s:%s [success] [1]\n", agent, node, action)
}

func start(agent string, nodes ...string) []string {
	lines := []string{"[jump]" + agent + " main.xml\n", tick(agent, root, enter)}
	for _, node := range nodes {
		lines = append(lines, tick(agent, node, enter))
	}
	return lines
}

func stop(line string) string { return strings.Replace(line, "[tick]", "[breaked]", 1) }

func await(command string) replay.Turn { return replay.Turn{Command: command} }

func play(t *testing.T, turns ...replay.Turn) (*viewer, *Game, *replay.Game) {
	t.Helper()
	return attach(t, zoo(t), append([]replay.Turn{replay.Greeting(), replay.Say("[connected]"), await("[start]"), replay.Say("[frame]0")}, turns...)...)
}

func TestRunningPathSurvivesStepsThatDoNotPair(t *testing.T) {
	v, _, _ := play(t,
		replay.Say(start(tom, parallel, first, second)...),
		replay.Say("[frame]0", tick(tom, first, exit), tick(tom, first, exit)),
		replay.Say("[frame]9", "[jump]"+tom+" on guard.xml", "[tick]"+tom+" on guard.xml->"+root+":enter [success] [1]"),
		replay.Say("[frame]3", "[tick]"+tom+" on guard.xml->"+root+":exit [failure] [1]"),
		replay.Say("[frame]11"), replay.Say(start(tom, parallel, first)...),
		replay.Say("[frame]12", tick(tom, parallel, exit)))
	v.untilStory("0: >m >m0 >m1 >m2 | m2 m1 m0 m", "1: +m1 +m1 | m2 m0 m", "9: >o | o", "10: -o | m2 m0 m", "11: >m >m0 >m1 | m1 m0 m", "12: +m0 | m")
	expect(t, 1, len(v.Agents))
}

func TestASubtreeThatTheSnapshotLeavesOutIsFilledIn(t *testing.T) {
	caller := "[tick]" + tom + " outer.xml->%s:enter [success] [2]"
	v, _, _ := play(t, replay.Say(fmt.Sprintf(caller, "ReferencedBehavior[4]"), fmt.Sprintf(caller, root),
		"[frame]1", tick(tom, first, exit), tick(tom, second, enter)))
	v.untilStory("0: | o4 o", "1: +m1 >m2 | m2 m0 m o4 o")
	expect(t, "outer", v.Frames[1].Tree)
}

func TestValuesAndLogLines(t *testing.T) {
	v, _, _ := play(t, replay.Say(
		"[00000001][property]"+tom+" Cat::pace->1,500000\n", "[property]"+tom+" naps->2:1|2|\n", "[property]"+tom+" note->a b->[1][2]\n",
		"[plan_begin]x", "[property]"+tom+" pace->9\n", "[plan_end]x", "[property]"+tom+" pace->1.5\n",
		"[log]error:\xd6\xd0\xce\xc4\n", "[applog]empty:hello\n", "free text\n", "[tick]torn", "[log]"+strings.Repeat("长", 75)[:cutLength-5]))
	v.untilStory("0: pace=1.5 naps=2:1|2 note=a b->[1][2] (!中文) (hello) (free text) ([tick]torn) (" + strings.Repeat("长", 74) + "…) |")
}

func TestWatchingAnotherAgentGivesItsState(t *testing.T) {
	v, g, _ := play(t, replay.Say(start(tom)...), replay.Say(start(kit, parallel)...), replay.Say("[property]"+kit+" lives->3"))
	v.until("Kit's value", func() bool { return len(v.Agents) == 2 && len(g.reader.agents[1].values) == 1 })
	expect(t, record.Agent{ID: 2, Type: "Cat", Name: "Kit Kat", Tree: "main"}, v.Agents[1])
	g.Watch(2)
	v.untilStory("0: lives=3 | m0 m")
	expect(t, "behaviac cannot change an agent whose name has a space", g.Set("lives", "1").Error())
}

func TestAnotherVersionOfATreeIsReported(t *testing.T) {
	v, _, _ := play(t, replay.Say(start(tom, "Selector[0]")...), replay.Say("[tick]"+tom+" gone.xml->Noop[1]:exit [success] [1]", "[frame]1"))
	v.untilNotice("the game's main has a Selector #0")
	v.untilNotice("the game runs gone, which")
	v.until("a frame", func() bool { return len(v.Frames) == 2 })
	expect(t, map[string]string{"main": otherVersion}, v.Frames[0].Hashes)
}

func TestOnlyWellFormedEditsAreSent(t *testing.T) {
	v, g, server := play(t, replay.Say(start(tom)...))
	v.untilStory("0: >m | m")
	for _, edit := range [][2]string{{"lives", "many"}, {"nothing", "1"}, {"name", `"a b"`}, {"name", "a\n[start]"}, {"name", strings.Repeat("a", 2048)}} {
		if g.Set(edit[0], edit[1]) == nil {
			t.Errorf("%q was accepted", edit)
		}
	}
	desktest.Check(t, g.Set("main:name", `"Tom"`))
	desktest.Check(t, g.Set("naps", "2:4|5"))
	v.untilSent(server, "[profiling] false", "[start]", "[property] Cat#Tom string name->Tom", "[property] Cat#Tom vector<int> naps->2:4|5")
}

func TestStopsThatAreNotOursAreSentOn(t *testing.T) {
	pass := func(agent, lives string) replay.Turn {
		return replay.Say(append(start(agent, parallel), "[property]"+agent+" lives->"+lives, stop(tick(agent, parallel, enter)))...)
	}
	on := await("[continue]")
	v, g, server := play(t, pass(tom, "9"), on, pass(kit, "1"), on, pass(tom, "2"), on, pass(tom, "1"))
	g.SetBreakpoints([]record.Breakpoint{{ID: 4, On: record.OnEnter, Tree: "main", From: 2, If: record.Condition{Variable: "lives", Operator: "<", Value: "3"}}})
	v.untilHit(4)
	v.untilSent(server, "[profiling] false", "[start]", "[breakpoint] add main.xml->Parallel[0]:enter all Hit=0", "[continue]", "[continue]", "[continue]")
	v.untilNotice("hold for all agents")
}

func TestACountThatIsPastIsSetAgain(t *testing.T) {
	v, g, server := play(t, replay.Say(strings.Replace(tick(tom, first, exit), "[1]\n", "[70]", 1)))
	g.SetBreakpoints([]record.Breakpoint{{ID: 1, On: record.OnExit, Tree: "main", Node: 1, From: 5}})
	v.untilSent(server, "[profiling] false", "[start]", "[breakpoint] add main.xml->Noop[1]:exit all Hit=5", "[breakpoint] add main.xml->Noop[1]:exit all Hit=74")
}

func TestBreakpointsThatTheGameCannotHaveAreExplained(t *testing.T) {
	v, g, server := play(t)
	g.SetBreakpoints([]record.Breakpoint{
		{ID: 1, On: record.OnAbort}, {ID: 2, On: record.OnChange, Variable: "lives"}, {ID: 3, On: record.OnEnter, Tree: "on guard", Node: -1},
		{ID: 4, On: record.OnEnter, Tree: "main", Node: 77}, {ID: 5, On: record.OnEnter, Tree: "main", Disabled: true},
		{ID: 6, On: record.OnExit, Tree: "main", Result: runtime.Success}, {ID: 7, On: record.OnExit, Tree: "main", Result: runtime.Failure},
	})
	for _, part := range []string{"an abort", "when lives changes", "in on guard", "#77 of main"} {
		v.untilNotice(part)
	}
	v.untilSent(server, "[profiling] false", "[start]", "[breakpoint] add main.xml->Parallel[0]:exit all Hit=0")
	for _, ability := range []debugger.Ability{debugger.Firing, debugger.Forcing, debugger.Rewinding, debugger.Pushing, debugger.Explaining} {
		expect(t, true, g.Lacks(ability) != nil)
	}
}

func TestPauseAndStepUseBreakpointsOfTheirOwn(t *testing.T) {
	ended, again := tick(tom, root, exit), tick(tom, root, enter)
	v, g, server := play(t, replay.Say(start(tom)...),
		await("[breakpoint] add main.xml->BehaviorTree[-1]:exit all Hit=0"), replay.Say(ended, stop(ended)),
		await("[continue]"), replay.Say("[frame]1"), replay.Say(append(start(tom), stop(again))...))
	v.untilStory("0: >m | m")
	g.Pause()
	v.until("the pause", func() bool { return g.stops.waiting })
	g.Step()
	v.until("the step", func() bool { return g.stops.waiting })
	expect(t, []string{"0: >m +m |", "1: >m | m"}, v.story())
	g.Resume()
	v.until("nothing is left in the game", func() bool {
		sent := strings.Join(server.Received(), "\n")
		return strings.Count(sent, "[continue]") == 2 && strings.Count(sent, " add ") == strings.Count(sent, " remove ")
	})
}

func TestAGameThatVanishesOrBabblesEnds(t *testing.T) {
	v, g, server := play(t, replay.Say(start(tom)...))
	v.untilStory("0: >m | m")
	server.Vanish()
	v.until("the end", func() bool { return v.Ended != nil })
	expect(t, "the game has closed the connection", v.Ended.Error())
	expect(t, true, g.Poll().Ended == nil && g.Lacks(debugger.Running) != nil && g.Set("lives", "1") != nil)

	v, _, _ = play(t, replay.Turn{Write: []byte{0, 0}})
	v.until("the end", func() bool { return v.Ended != nil })
	expect(t, "what it sends is not behaviac's debug protocol", v.Ended.Error())
}

func TestDialSaysWhatIsWrong(t *testing.T) {
	_, err := Dial(t.Context(), replay.Serve(t, replay.Turn{Write: []byte("\x03abc")}).Address, nil)
	expect(t, true, strings.HasSuffix(err.Error(), ": what it sends is not behaviac's debug protocol"))
	ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
	defer cancel()
	if _, err = Dial(ctx, replay.Serve(t).Address, nil); !strings.Contains(err.Error(), " answer") {
		t.Error(err)
	}
}

func TestAFloodIsDroppedButNotItsStop(t *testing.T) {
	v, g, _ := play(t, replay.Say(start(tom)...), replay.Say(slices.Repeat([]string{"[return]"}, 3*maxWaiting)...), replay.Say("[breaked][applog]RED:x"))
	v.until("the start", func() bool { return g.started })
	for deadline := time.Now().Add(20 * time.Second); len(g.link.in) <= maxWaiting-keptPlaces && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
	}
	v.untilNotice("more than the editor can follow")
	v.untilNotice("stopped at [applog]RED:x")
	expect(t, true, g.Paused())
}

func TestALogIsReadAgainForEachAgent(t *testing.T) {
	text := "\ufeff"
	for _, line := range slices.Concat(start(tom), start(kit, parallel), []string{tick(tom, root, exit)}, start(tom)) {
		text += "[1/2/2026 11:59:59 PM]" + strings.Replace(line, "\n", "\r\n", 1)
	}
	long := strings.Repeat("x", 1000)
	text += "[00:00:01][log]" + long + "[00:00:01][property]" + kit + " lives->2\n[00:00:01][tick]Cat#Ki"
	path := filepath.Join(t.TempDir(), "game.log")
	desktest.Check(t, os.WriteFile(path, []byte(text), 0o600))
	v := readLog(t, zoo(t), path)
	expect(t, []string{"0: >m +m |", "1: >m (" + long + "…) ([tick]Cat#Ki) | m"}, v.story())
	v.source.Watch(2)
	v.untilStory("0: >m >m0 (" + long + "…) lives=2 ([tick]Cat#Ki) | m0 m")

	desktest.Check(t, os.WriteFile(path, []byte("\x00\x01 other"), 0o600))
	if _, err := OpenLog(path, nil); err == nil || !strings.Contains(err.Error(), "game.log") {
		t.Errorf("got %v", err)
	}
}

func TestTornMessagesKeepFramesInOrder(t *testing.T) {
	w := zoo(t)
	whole := rapid.SampledFrom(slices.Concat(start(tom, parallel, first, "ReferencedBehavior[5]"), start(kit), []string{
		tick(tom, root, exit), tick(tom, first, exit), "[frame]-45", "[frame]72", "[property]" + tom + " naps->9999999999:|",
		"[profiler]main.xml->Noop[1] 12", "[plan_begin]", "[00001][log]\xff\xfe",
	}))
	rapid.Check(t, func(t *rapid.T) {
		r := newReader(w)
		for _, line := range rapid.SliceOfN(whole, 20, 80).Draw(t, "lines") {
			from := rapid.IntRange(0, len(line)).Draw(t, "from")
			r.read(parseMessage(line[:from] + line[min(len(line), from+rapid.IntRange(0, 3).Draw(t, "lost")):]))
		}
		frames := r.takeNews().Frames
		for i := 1; i < len(frames); i++ {
			if frames[i].Tick <= frames[i-1].Tick {
				t.Fatalf("tick %d follows %d", frames[i].Tick, frames[i-1].Tick)
			}
		}
	})
}
