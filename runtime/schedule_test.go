package runtime_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
)

// roster is a world of stubs that notes which of them tick.
type roster struct {
	t      *testing.T
	world  *runtime.World
	agents []*runtime.Agent
	ticked []uint64
}

func newRoster(t *testing.T, count int) *roster {
	r := &roster{t: t}
	r.world = libraryOf(t, probeMeta(t), "tree main Probe\n  Note(1)!").NewWorld(runtime.Options{Stub: func(call runtime.Call) (meta.Value, error) {
		r.ticked = append(r.ticked, call.Agent.ID())
		return meta.Value{}, nil
	}})
	for range count {
		agent, err := r.world.SpawnStub("", "main")
		r.must(err)
		r.agents = append(r.agents, agent)
	}
	return r
}

func (r *roster) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// frames returns the ids that tick in each frame.
func (r *roster) frames(count int) [][]uint64 {
	all := make([][]uint64, count)
	for i := range all {
		r.must(r.world.Tick())
		all[i], r.ticked = r.ticked, nil
	}
	return all
}

// spread returns the least and the most ticks in a frame.
func spread(frames [][]uint64) (least, most int) {
	byLength := func(a, b []uint64) int { return len(a) - len(b) }
	return len(slices.MinFunc(frames, byLength)), len(slices.MaxFunc(frames, byLength))
}

// gaps returns the different numbers of frames between two ticks of an agent.
func gaps(frames [][]uint64, agent *runtime.Agent) (all []int) {
	last := -1
	for frame, ids := range frames {
		if slices.Contains(ids, agent.ID()) {
			if last >= 0 {
				all = append(all, frame-last)
			}
			last = frame
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func TestAgentsTickAtTheirOwnIntervalsAndFramesCostTheSame(t *testing.T) {
	r := newRoster(t, 700)
	for i, agent := range r.agents {
		agent.SetInterval(2 + i%7)
	}
	frames := r.frames(100)
	for _, agent := range r.agents {
		if got := gaps(frames, agent); !slices.Equal(got, []int{agent.Interval()}) {
			t.Fatalf("%s, with the interval %d, has the gaps %v", agent, agent.Interval(), got)
		}
	}
	if least, most := spread(frames); most-least > 7 { // one odd agent for each interval
		t.Errorf("frames have from %d to %d ticks", least, most)
	}
}

func TestFramesBecomeLevelAgainAfterDespawns(t *testing.T) {
	r := newRoster(t, 400)
	for _, agent := range r.agents {
		agent.SetInterval(4)
	}
	for _, id := range slices.Concat(r.frames(2)...) {
		r.must(r.agents[id-1].Despawn())
	}
	frames := r.frames(20)
	if least, most := spread(frames[8:]); least != 50 || most != 50 {
		t.Errorf("frames have from %d to %d ticks", least, most)
	}
	for _, agent := range r.world.Agents() {
		if got := gaps(frames, agent); slices.Max(got) > 4 {
			t.Fatalf("%s has the gaps %v", agent, got)
		}
	}
}

func TestChangingAnIntervalNeitherStarvesNorHurries(t *testing.T) {
	r := newRoster(t, 20)
	var frames [][]uint64
	for frame := range 60 {
		for _, agent := range r.agents {
			agent.SetInterval(7 + frame%2)
		}
		frames = append(frames, r.frames(1)...)
	}
	for _, agent := range r.agents {
		if got := gaps(frames, agent); len(got) == 0 || slices.Max(got) > 8 || len(slices.Concat(frames...)) > 20*10 {
			t.Errorf("%s has the gaps %v", agent, got)
		}
	}
}

func TestABudgetDefersAgentsWithoutStarvingAny(t *testing.T) {
	r := newRoster(t, 10)
	r.agents[9].SetPriority(2)
	r.agents[4].SetPriority(1)
	r.world.SetBudget(4)
	frames := r.frames(50)
	if diff := cmp.Diff([][]uint64{{10, 5, 1, 2}, {3, 4, 6, 7}, {10, 5, 8, 9}}, frames[:3]); diff != "" {
		t.Errorf("the first frames (-want +got):\n%s", diff)
	}
	for _, agent := range r.agents {
		if least, most := spread(frames); least != 4 || most != 4 || slices.Max(gaps(frames, agent)) > 3 {
			t.Errorf("%s has the gaps %v, in frames of %d to %d", agent, gaps(frames, agent), least, most)
		}
	}
	r.world.SetBudget(0)
	if least, _ := spread(r.frames(2)); least != 10 {
		t.Errorf("%d tick without a budget", least)
	}
}

func TestTheScheduleMovesWithASnapshot(t *testing.T) {
	r, other := newRoster(t, 60), newRoster(t, 0)
	r.world.SetBudget(14)
	for i, agent := range r.agents {
		agent.SetInterval(1 + i%6)
		agent.SetPriority(i % 4)
		if agent.SetIndependent(i%3 == 0); i%7 == 0 {
			r.frames(1)
			r.must(r.agents[i/2].Despawn())
		}
	}
	snapshot, err := r.world.Snapshot(runtime.SnapshotOptions{})
	r.must(err)
	r.must(other.world.Restore(snapshot, runtime.RestoreOptions{}))
	if diff := cmp.Diff(r.frames(30), other.frames(30)); diff != "" {
		t.Errorf("frames (-original +restored):\n%s", diff)
	}
}

// crowdTraces runs independent agents on random reactive trees, some of which write a synced key. It
// returns each agent's trace, then what the game saw on its own goroutine, then the world's snapshot.
func crowdTraces(t *testing.T, goroutines int) []string {
	const agents = 300
	trees := grove{}
	for seed := range uint64(20) {
		_, more := randomGrove(seed)
		for name, tree := range more {
			trees[name] = tree
		}
	}
	trees.Plant("errand", class(`Action; Method=LogMessage("errand"); ResultOption=BT_SUCCESS`), nil)
	library, err := runtime.NewLibrary(sentryMeta(), sourceOf(trees))
	r := &roster{t: t}
	r.must(err)
	siren, err := runtime.NewKey[bool](library, "Base", "siren")
	r.must(err)
	traces, dice, serial := make([]string, agents), make([]*rand.Rand, agents), ""
	r.world = library.NewWorld(runtime.Options{
		Log: func(agent *runtime.Agent, text string) { serial += fmt.Sprintln(agent, text) },
		Stub: func(call runtime.Call) (meta.Value, error) {
			agent, own := call.Agent, dice[call.Agent.ID()-1]
			switch own.IntN(300) {
			case 0:
				siren.Set(agent, !siren.Get(agent))
			case 1:
				agent.SetInterval(1 + own.IntN(3))
			case 2:
				return meta.Value{}, agent.Later(func() { serial += fmt.Sprintln(agent, "later") })
			case 3:
				return meta.Value{}, agent.Despawn()
			case 4:
				panic("tripped")
			}
			return randomAnswer(own, call.Method.Result), nil
		},
	})
	r.world.SetGoroutines(goroutines)
	for i := range agents {
		agent, err := r.world.SpawnStub("", fmt.Sprint("main", i%20))
		r.must(err)
		dice[i] = rand.New(rand.NewPCG(uint64(i), 6))
		agent.SetIndependent(i%10 > 0)
		agent.SetPriority(i % 3)
		agent.SetTracer(func(trace runtime.Trace) { traces[i] += fmt.Sprint(trace.Kind, trace.Place.Node, trace.Status, ";") })
	}
	for range 25 {
		r.world.Advance(100 * time.Millisecond)
		serial += fmt.Sprintln(r.world.Tick())
	}
	snapshot, err := r.world.Snapshot(runtime.SnapshotOptions{})
	r.must(err)
	return append(traces, serial, string(snapshot))
}

func TestWorldsGiveTheSameTracesOnAnyNumberOfGoroutines(t *testing.T) {
	want := crowdTraces(t, 1)
	for _, goroutines := range []int{2, 8} {
		if diff := cmp.Diff(want, crowdTraces(t, goroutines)); diff != "" {
			t.Errorf("%d goroutines (-one +several):\n%.2000s", goroutines, diff)
		}
	}
}

func TestIndependentAgentsOfWorldsReallyTickAtOnce(t *testing.T) {
	meeting := make(chan struct{})
	var world *runtime.World
	world = libraryOf(t, probeMeta(t), "tree main Probe\n  Note(1)!").NewWorld(runtime.Options{Stub: func(runtime.Call) (meta.Value, error) {
		select {
		case meeting <- struct{}{}:
		case <-meeting:
		case <-time.After(time.Minute):
			t.Error("the other agent never came")
		}
		_, err := world.SpawnStub("", "main")
		return meta.Value{}, err
	}})
	world.SetGoroutines(2)
	for range 2 {
		agent, _ := world.SpawnStub("", "main")
		agent.SetIndependent(true)
	}
	wantError(t, world.Tick(), "Probe#1", "Probe#2", "use Agent.Later")
}

func TestAnAgentThatWritesSharedValuesTicksAlone(t *testing.T) {
	world := libraryOf(t, probeMeta(t), "tree main Probe\n  Compute; Opl=int shared; Opr1=int shared; Operator=Add; Opr2=const int 1").NewWorld(runtime.Options{})
	world.SetGoroutines(8)
	for range 20_000 {
		agent, _ := world.SpawnStub("", "main")
		agent.SetIndependent(true)
	}
	err := world.Tick()
	if total, _ := world.Agents()[0].Get("shared"); err != nil || total.Int() != 20_000 {
		t.Errorf("the total is %s (%v)", total, err)
	}
}

func TestAScheduleThatHasLongBeenSteadyFollowsEachChange(t *testing.T) {
	r := newRoster(t, 3)
	expect := func(after string, want ...[]uint64) {
		t.Helper()
		if diff := cmp.Diff(want, r.frames(len(want))); diff != "" {
			t.Fatalf("after %s (-want +got):\n%s", after, diff)
		}
	}
	r.agents[2].SetIndependent(true)
	expect("independence", slices.Repeat([][]uint64{{3, 1, 2}}, 5)...)
	r.agents[1].SetPriority(1)
	expect("a priority", slices.Repeat([][]uint64{{2, 3, 1}}, 5)...)
	_, err := r.world.SpawnStub("", "main")
	r.must(err)
	expect("a spawn", slices.Repeat([][]uint64{{2, 3, 1, 4}}, 5)...)
	r.must(r.agents[0].Despawn())
	expect("a despawn", slices.Repeat([][]uint64{{2, 3, 4}}, 5)...)

	// None of them counts as late, so priority alone decides who goes first.
	last, err := r.world.SpawnStub("", "main")
	r.must(err)
	last.SetPriority(2)
	r.world.SetBudget(2)
	expect("a budget", []uint64{5, 2}, []uint64{3, 4}, []uint64{5, 2})
}

func TestAgentsSpawnedByTheThousandHaveLocalsOfTheirOwn(t *testing.T) {
	const outline = `
tree odd Probe
  local word string odd
  local n int 1
  Compute; Opl=int n; Opr1=int n; Opr2=const int 10; Operator=Add
tree even Probe
  local n int 2
  local word string even
  Compute; Opl=int n; Opr1=int n; Opr2=const int 10; Operator=Add`
	world, trees := libraryOf(t, probeMeta(t), outline).NewWorld(runtime.Options{}), []string{"odd", "even"}
	for i := range 5000 {
		_, err := world.SpawnStub("", trees[i%2])
		check(t, err)
	}
	check(t, world.Tick())
	for i, agent := range world.Agents() {
		word, _ := agent.Get("word")
		n, err := agent.Get("n")
		if err != nil || word.Text() != trees[i%2] || n.Int() != int64(11+i%2) {
			t.Fatalf("%v has %v and %v: %v", agent, word, n, err)
		}
	}
}
