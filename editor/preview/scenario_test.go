package preview_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/espalier-bt/espalier/editor/arena"
	"github.com/espalier-bt/espalier/editor/preview"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
	"github.com/espalier-bt/espalier/runtime/scenario"
	"github.com/espalier-bt/espalier/workspace"
)

// story is what frames say of the nodes and the calls.
func story(frames []record.Frame) (told []runtime.Trace) {
	for _, f := range frames {
		for _, e := range f.Events {
			if e.Kind == runtime.Entered || e.Kind == runtime.Exited || e.Kind == runtime.Aborted || e.Kind == runtime.Logged && e.Left != "" {
				told = append(told, runtime.Trace{Kind: e.Kind, Place: e.Place, Status: e.Status, Left: e.Left})
			}
		}
	}
	return told
}

// replay reads a scenario back from its file's content, and requires that it passes.
func replay(t *testing.T, w *workspace.Workspace, made *scenario.Scenario) []record.Frame {
	t.Helper()
	data, err := made.Encode()
	check(t, err)
	read, err := scenario.Parse("recorded", data)
	check(t, err)
	library, err := preview.Library(w)
	check(t, err)
	check(t, read.Run(library)) // untraced, as on a build server
	return read.Play(library, scenario.Options{Frames: true}).Frames
}

// recordsAll requires that the run's scenario tells the same story as the run.
func (r *rig) recordsAll(w *workspace.Workspace) {
	r.t.Helper()
	made, shortfall, err := r.Scenario(r.Ticks())
	if check(r.t, err); !shortfall.IsZero() {
		r.t.Fatal(shortfall)
	}
	if diff := cmp.Diff(story(r.frames), story(replay(r.t, w, made))); diff != "" || made.Ticks() != r.Ticks() {
		r.t.Errorf("the scenario has %d of %d ticks, and differs by:\n%s", made.Ticks(), r.Ticks(), diff)
	}
}

func inArena(t *testing.T, w *workspace.Workspace, tree string, setup *preview.Setup) *rig {
	t.Helper()
	stage, err := arena.Load(w, tree)
	check(t, err)
	return play(t, w, tree, preview.Options{Stage: stage, Setup: setup})
}

func TestEveryExampleRunBecomesAScenarioThatPasses(t *testing.T) {
	w := castle(t)
	setup, err := preview.LoadSetup(w)
	check(t, err)
	for _, tree := range w.Trees() {
		t.Run(tree, func(t *testing.T) {
			for _, agent := range inArena(t, w, tree, setup).news.Agents {
				r := inArena(t, w, tree, setup)
				r.Watch(agent.ID)
				r.run(250)
				r.recordsAll(w)
			}
			bare := play(t, w, tree, preview.Options{})
			bare.run(40)
			bare.recordsAll(w)
		})
	}
}

func anyLiteral(t *meta.Type, random *rand.Rand) string {
	choices := preview.Choices(t)
	if t.Kind.IsNumber() && len(choices) == 0 {
		choices = []string{"0", "1", "20", "90"}
	} else if len(choices) == 0 {
		return meta.Zero(t).Exact()
	}
	return choices[random.IntN(len(choices))]
}

// meddle does something that a designer can do between ticks.
func (r *rig) meddle(doc *workspace.Document, random *rand.Rand) {
	agent := r.World().Agents()[slices.IndexFunc(r.World().Agents(), func(a *runtime.Agent) bool { return a.ID() == r.Watched() })]
	variables, nodes := agent.Variables(), slices.Collect(doc.Root().All())
	events := slices.DeleteFunc(slices.Clone(agent.Type().AllMethods()), func(m *meta.Method) bool { return !m.Task })
	switch choice := random.IntN(3); {
	case choice == 0 && len(variables) > 0:
		v := variables[random.IntN(len(variables))]
		check(r.t, r.Set(v.Name, anyLiteral(v.Type, random)))
	case choice == 1 && len(events) > 0:
		event, args := events[random.IntN(len(events))], []string{}
		for _, p := range event.Params {
			args = append(args, anyLiteral(p.Type, random))
		}
		check(r.t, r.Fire(event.Name, args))
	default:
		r.Force(doc.Name(), nodes[1+random.IntN(len(nodes)-1)].ID(), []runtime.Status{0, runtime.Success, runtime.Failure}[random.IntN(3)])
	}
}

func TestEditsEventsAndForcedResultsAreRecorded(t *testing.T) {
	w := castle(t)
	for i, tree := range w.Trees() {
		t.Run(tree, func(t *testing.T) {
			random, setup := rand.New(rand.NewPCG(1, uint64(i))), preview.NewSetup()
			setup.Seed = random.Uint64()
			r := inArena(t, w, tree, setup)
			for range 20 {
				r.meddle(treeOf(t, w, tree), random)
				r.run(1 + random.IntN(5))
			}
			r.recordsAll(w)
		})
	}
}

func TestForcingWhatIsNotExportedIsLeftOut(t *testing.T) {
	w := castle(t)
	r := play(t, w, "gatekeeper", preview.Options{})
	for n := range treeOf(t, w, "gatekeeper").Root().All() {
		if n.Class().IsAttachment() {
			r.Force("gatekeeper", n.ID(), runtime.Failure)
		}
	}
	r.Force("gatekeeper", 9999, runtime.Success)
	r.run(5)
	r.recordsAll(w)
}

func TestDraggingInTheArenaIsRecorded(t *testing.T) {
	w := castle(t)
	stage, err := arena.Load(w, "sentry/observers")
	check(t, err)
	r := play(t, w, "sentry/observers", preview.Options{Stage: stage})
	stage.Join(r.Session)
	r.run(3)
	stage.Place("player", stage.At(3).Find("gate").Pose) // where the guard is going
	if r.run(40); len(events(r.frames, runtime.Aborted)) == 0 {
		t.Fatal("the guard has not been lured")
	}
	r.recordsAll(w)
}

func TestEverySortOfStubIsRecorded(t *testing.T) {
	w := castle(t)
	for _, stub := range []preview.Stub{
		{Mode: preview.Sequence, Value: "Running, Failure, Success"}, {Mode: preview.Random, Value: "Running, Failure, Success"},
		{Mode: preview.Timed, Value: "Failure", Milliseconds: 700}, {Mode: preview.Ask},
	} {
		r := play(t, w, "guard", preview.Options{Setup: withStub(guardMoveTo, stub)})
		for answers := []string{"Running", "Success", "Failure"}; r.Ticks() < 40; r.run(1) {
			if r.Question() != nil {
				check(t, r.Answer(answers[r.Ticks()%3]))
			}
		}
		waiting := r.Question()
		if r.recordsAll(w); len(results(r.frames, "MoveTo(Gate)")) == 0 || r.Question() != waiting {
			t.Errorf("%s: the stub was never called, or its question is lost", stub.Mode)
		}
	}
}

func TestMakingAScenarioLeavesTheRunAsItWas(t *testing.T) {
	w := castle(t)
	var stories [2][]runtime.Trace
	for i := range stories {
		r := inArena(t, w, "guard", nil)
		r.run(130)
		check(t, r.Rewind(120))
		check(t, r.Set("stamina", "5"))
		if i == 1 {
			made, _, err := r.Scenario(30)
			if check(t, err); made.Ticks() != 30 || r.Ticks() != 120 {
				t.Fatalf("the scenario has %d ticks, and the run %d", made.Ticks(), r.Ticks())
			}
		}
		stories[i] = story(r.run(60))
	}
	if diff := cmp.Diff(stories[0], stories[1]); diff != "" {
		t.Error(diff)
	}
}

func TestAScenarioEndsWhereAnEditedTreeStraysFromTheRun(t *testing.T) {
	w := castle(t)
	r := play(t, w, "guard", preview.Options{Setup: withStub(seesIntruder, preview.Stub{Mode: preview.Sequence, Value: "false, false, true"})})
	if _, _, err := r.Scenario(5); err == nil {
		t.Error("a run of no ticks was recorded")
	}
	r.run(8)
	guard := treeOf(t, w, "guard")
	for n := range guard.Root().All() {
		if strings.Contains(n.Settings().Text("Method"), "Who goes there?") {
			check(t, guard.Delete(n))
			break
		}
	}
	made, shortfall, err := r.Scenario(8)
	check(t, err)
	if replay(t, w, made); made.Ticks() != 2 || !strings.HasPrefix(shortfall.String(), "tick 3 ") {
		t.Errorf("it has %d ticks, because %v", made.Ticks(), shortfall)
	}
}
