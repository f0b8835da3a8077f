package runtime_test

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"regexp"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
)

const errand = `
	tree main Porter; TidyExits=true
	  local laps int 0
	  Sequence
	    Compute; Opl=int laps; Opr1=int laps; Operator=Add; Opr2=const int 1
	    Assignment; Opl=Porter friend; Opr=Porter Partner
	    ReferencedBehavior; ReferenceBehavior=const string "carry"
	    Wait; Time=const float 200
	    Report(int laps)!
	tree carry Porter; TidyExits=true
	  Haul(3)`

func errandDepot(t *testing.T) *depot {
	static := customProperty("delivered", "int", "0")
	static.Static = true
	return newDepot(t, errand, customProperty("friend", "Porter*", "null"), static)
}

// midErrand returns a world in which the first of two partners has taken one step.
func midErrand(d *depot) (*runtime.World, *runtime.Agent, *porter) {
	world := d.library.NewWorld(runtime.Options{Seed: 5})
	first := &porter{Strength: 9, Partner: &porter{}, Bag: []parcel{{"a\xff信", true}}, mood: math.Inf(1)}
	agent := d.spawn(world, first)
	d.must(world.SetInstance("Boss", d.spawn(world, first.Partner)))
	d.must(agent.Set("delivered", 4))
	agent.SetPriority(2)
	d.frames(world, first, "enter 3, step 1")
	return world, agent, first
}

func finishErrand(d *depot, world *runtime.World) {
	d.t.Helper()
	agents := world.Agents()
	p := agents[0].Object().(*porter)
	if p.Strength != 9 || p.Partner != agents[1].Object() || p.Bag[0].Label != "a\xff信" || !math.IsInf(p.mood, 1) || agents[0].Priority() != 2 {
		d.t.Errorf("the porter came back as %+v", p)
	}
	d.has(agents[0], "delivered", "4")
	d.has(agents[0], "friend", "Porter")
	d.frames(world, p, "step 2", hauled, "", "report 1", "enter 3, step 1")
}

func TestAWorldMovesToAnotherLibrary(t *testing.T) {
	world, _, _ := midErrand(errandDepot(t))
	snapshot, err := world.Snapshot(runtime.SnapshotOptions{})
	d := errandDepot(t)
	d.must(err)
	other := d.library.NewWorld(runtime.Options{})
	d.must(other.Restore(snapshot, runtime.RestoreOptions{}))
	if other.Now() != world.Now() || other.Frame() != 1 || d.spawn(other, &porter{}).ID() != 3 {
		t.Errorf("the clock reads %v in frame %d", other.Now(), other.Frame())
	}
	finishErrand(d, other)
}

// The file was written by the first release, and is never to be written again.
func TestASnapshotOfVersion1StillRestores(t *testing.T) {
	d := errandDepot(t)
	snapshot, err := os.ReadFile("../testdata/v1/world.snapshot.json")
	d.must(err)
	world := d.library.NewWorld(runtime.Options{})
	d.must(world.Restore(snapshot, runtime.RestoreOptions{}))
	finishErrand(d, world)
}

func TestRewindingKeepsAgentsAndPaysTheExitsThatAreOwed(t *testing.T) {
	d := errandDepot(t)
	world, agent, p := midErrand(d)
	snapshot, err := world.Snapshot(runtime.SnapshotOptions{})
	d.must(err)
	late := &porter{}
	lateAgent := d.spawn(world, late)
	d.frames(world, late, "enter 3, step 1")
	d.must(world.Agents()[1].Despawn())
	p.Strength, p.Bag[0].Label, p.did = 1, "changed", nil

	partner := p.Partner
	d.must(world.Restore(snapshot, runtime.RestoreOptions{Object: func(id uint64, _ string) any {
		if id == 2 {
			return partner
		}
		return nil
	}}))
	if world.Agents()[0] != agent || p.Partner != partner || !p.Bag[0].sealed || p.taken() != "exit true" || late.taken() != "exit true" {
		t.Errorf("the agents were not kept, or not told: %+v", p)
	}
	_, err = lateAgent.Tick()
	wantError(t, err, "despawned")
	finishErrand(d, world)
}

func TestTheGamesObjectsGoByName(t *testing.T) {
	d := errandDepot(t)
	world := d.library.NewWorld(runtime.Options{})
	p := &porter{Strength: 200}
	agent := d.spawn(world, p)
	d.frames(world, p, "enter 3, step 1")
	_, err := agent.Snapshot(runtime.SnapshotOptions{})
	wantError(t, err, "Porter#1, tree carry, Action #0", "field cart", "*runtime_test.cart", "SnapshotOptions.Name")

	snapshot, err := agent.Snapshot(runtime.SnapshotOptions{Name: func(object any) string { return object.(*cart).name }})
	d.must(err)
	wantError(t, agent.Restore(snapshot, runtime.RestoreOptions{Adapt: true}), `"big"`, "RestoreOptions.Find")
	wantError(t, agent.Restore(snapshot, runtime.RestoreOptions{Find: func(string) any { return 5 }}), "field cart", "not a value of the type")
	d.must(agent.Restore(snapshot, runtime.RestoreOptions{Find: func(name string) any { return &cart{name + "ger"} }}))
	d.frames(world, p, "exit true, step 2", "done 7 [1 2.5] map[gate:true] &{bigger}, exit false")
}

func TestASnapshotOfAnotherTreeIsDetected(t *testing.T) {
	d := errandDepot(t)
	_, agent, _ := midErrand(d)
	snapshot, err := agent.Snapshot(runtime.SnapshotOptions{})
	d.must(err)
	for tree, adapted := range map[string]string{"Haul(4)": "exit true, step 2", "Sequence\n\t    Haul(4)": "exit true, enter 4, step 1"} {
		d := errandDepot(t)
		d.export("tree carry Porter; TidyExits=true\n\t  " + tree)
		world := d.library.NewWorld(runtime.Options{})
		p := &porter{}
		agent, _ := d.spawn(world, p), d.spawn(world, &porter{})
		d.frames(world, p, "enter 4, step 1")
		err := agent.Restore(snapshot, runtime.RestoreOptions{})
		if wantError(t, err, "Porter#1, tree carry"); !errors.Is(err, runtime.ErrDifferentTree) || p.Strength != 0 || p.taken() != "" {
			t.Errorf("the porter is %+v after the error %v", p, err)
		}
		d.must(agent.Restore(snapshot, runtime.RestoreOptions{Adapt: true}))
		d.frames(world, p, adapted)
	}
}

func TestStubsThatAreInstancesAreSavedWithTheWorld(t *testing.T) {
	d := newDepot(t, `
		tree main Porter
		  Sequence
		    Compute; Opl=int Boss.Porter::Strength; Opr1=int Boss.Porter::Strength; Operator=Add; Opr2=const int 1
		    Assignment; Opl=int Strength; Opr=int Boss.Porter::Strength`)
	world := d.library.NewWorld(runtime.Options{})
	world.StubInstances()
	_, err := world.SpawnStub("", "main")
	d.must(errors.Join(err, world.Tick(), world.Tick()))
	snapshot, err := world.Snapshot(runtime.SnapshotOptions{})
	d.must(err)
	other := d.library.NewWorld(runtime.Options{})
	d.must(errors.Join(other.Restore(snapshot, runtime.RestoreOptions{}), other.Tick()))
	d.has(other.Agents()[0], "Strength", "3")
}

func TestWhatIsNoFittingSnapshotIsRefused(t *testing.T) {
	d := errandDepot(t)
	world, agent, p := midErrand(d)
	ofWorld, _ := world.Snapshot(runtime.SnapshotOptions{})
	ofAgent, _ := agent.Snapshot(runtime.SnapshotOptions{})
	var none runtime.RestoreOptions
	wantError(t, world.Restore(ofAgent, none), "of an agent, not of a world")
	wantError(t, agent.Restore(ofWorld, none), "of a world, not of an agent")
	wantError(t, world.Restore(ofWorld[:99], none), "not well-formed")
	wantError(t, world.Restore([]byte(`{"tree": "main"}`), none), "not a snapshot")
	wantError(t, world.Restore(bytes.Replace(ofWorld, []byte(`"version":1`), []byte(`"version":9`), 1), none), "version 9", "newer")
	wantError(t, d.spawn(d.library.NewWorld(runtime.Options{}), &porter{}).Restore(ofAgent, none), "Partner", "no agent #2")

	p.onExit = func(runtime.Node) {
		_, err := world.Snapshot(runtime.SnapshotOptions{})
		wantError(t, err, "between ticks")
		wantError(t, agent.Restore(ofAgent, none), "between ticks")
	}
	finishErrand(d, world)
}

func TestADamagedSnapshotNeverPanics(t *testing.T) {
	token := regexp.MustCompile(`"[^"]*"|-?\d+|true`)
	dice, refused := rand.New(rand.NewPCG(1, 2)), 0
	r := newReplay(t, probeMeta(t), sourceOf(outlines(`
		tree main Probe
		  Parallel; ChildFinishPolicy=CHILDFINISH_ONCE
		    SequenceStochastic
		      Wait; Time=const float 9000
		      WaitFrames; Frames=const int 50
		    Sequence
		      Selector
		        ReferencedBehavior; ReferenceBehavior=const string "plan"
		tree plan Probe
		  Task; IsHTN=true
		    Sequence
		      Selector
		        Act(1); ResultOption=BT_RUNNING`)), "main", 1)
	r.run(2, func(*replay) {})
	snapshot, err := r.world.Snapshot(runtime.SnapshotOptions{})
	r.must(err)
	places := token.FindAllIndex(snapshot, -1)
	words := append(token.FindAll(snapshot, -1), []byte("null"), []byte("[null]"), []byte("{}"), []byte("-1"), []byte("9e99"))
	for i := range 3000 {
		at := places[dice.IntN(len(places))]
		damaged := bytes.Join([][]byte{snapshot[:at[0]], words[dice.IntN(len(words))], snapshot[at[1]:]}, nil)
		world := r.library.NewWorld(runtime.Options{Stub: func(runtime.Call) (meta.Value, error) { return meta.Value{}, nil }})
		if world.Restore(damaged, runtime.RestoreOptions{Adapt: i%2 == 0}) != nil {
			refused++
			continue
		}
		world.Advance(time.Minute)
		if panicked := new(runtime.Panic); errors.As(world.Tick(), &panicked) {
			t.Fatalf("%v after restoring %s", panicked, damaged)
		}
		_, err := world.Snapshot(runtime.SnapshotOptions{})
		r.must(err)
	}
	if refused == 0 || refused == 3000 {
		t.Errorf("%d of 3000 were refused", refused)
	}
}

// scoreKeeper adds to its own output, which is therefore state.
type scoreKeeper struct {
	Total int `espalier:",out"`
}

func (c *scoreKeeper) Execute(*porter, runtime.Node) runtime.Status {
	c.Total += 2
	return runtime.Success
}

func TestOutputsOfAFinishedNodeAreSaved(t *testing.T) {
	bindings := []runtime.Binding{porterBinding(), runtime.ActionNode[scoreKeeper, *porter]("Tally")}
	d, m, p := &depot{t: t}, meta.New(), &porter{}
	d.must(runtime.Declare(m, bindings...))
	d.library = libraryOf(t, m, "tree main Porter\n  Custom.Tally; Arg.Total=int Strength", bindings...)
	world := d.library.NewWorld(runtime.Options{})
	d.spawn(world, p)
	d.must(world.Tick())
	snapshot, err := world.Snapshot(runtime.SnapshotOptions{})
	if d.must(errors.Join(err, world.Restore(snapshot, runtime.RestoreOptions{}), world.Tick())); p.Strength != 4 {
		t.Errorf("the total is %d", p.Strength)
	}
}
