package runtime_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	goruntime "runtime"
	"strings"
	"sync"
	"testing"
	"time"
	"weak"

	"github.com/espalier-bt/espalier/runtime"
)

// busyKnights uses what worlds could wrongly share: constants, statics, subtrees
// that are compiled in a tick, instances and random streams.
const busyKnights = `
	tree main Knight
	  Sequence
	    Assignment; Opl=vector<int> Loot; Opr=const vector<int> 2:1|2
	    Double(int Loot[const int 0])!
	    Compute; Opl=int census; Opr1=int census; Operator=Add; Opr2=int Loot[const int 0]
	    Assignment; Opl=Knight Liege; Opr=Knight King.Liege
	    ReferencedBehavior; ReferenceBehavior=string Name
	tree errand Knight
	  local stops vector<int> 1:7
	  SequenceStochastic
	    Ride({X=1;Y=2;},Wary)!
	    VectorAdd(vector<int> stops,int census)!
	    Compute; Opl=double Speed; Opr1=double Speed; Operator=Add; Opr2=const double 1
	    Wait; Time=const int 20`

func busyLibrary(t *testing.T) *runtime.Library {
	return libraryOf(t, declaredMeta(t, knightVariables, knightBindings()...), busyKnights, knightBindings()...)
}

func playKnights(library *runtime.Library) (string, error) {
	world, k := library.NewWorld(runtime.Options{Seed: 7}), &Knight{Name: "errand"}
	agent, err := world.Spawn(k, "main")
	if err = errors.Join(err, world.SetInstance("King", k)); err != nil {
		return "", err
	}
	for range 50 {
		world.Advance(10 * time.Millisecond)
		err = errors.Join(err, agent.Set("Home", Spot{1, 2}), world.Tick())
	}
	census, getting := agent.Get("census")
	return fmt.Sprint(k.take(), census), errors.Join(err, getting)
}

func TestManyWorldsShareALibraryAndTickAtOnce(t *testing.T) {
	alone, err := playKnights(busyLibrary(t))
	noError(t, err)
	library := busyLibrary(t)
	var worlds sync.WaitGroup
	for range 16 {
		worlds.Go(func() {
			if got, err := playKnights(library); got != alone || err != nil {
				t.Errorf("got %q and the error %v, want %q", got, err, alone)
			}
		})
	}
	worlds.Wait()
}

func TestAWorldDoesNotKeepItsDead(t *testing.T) {
	const alive, generations = 10, 200
	world := busyLibrary(t).NewWorld(runtime.Options{})
	var agents []*runtime.Agent
	var knights []weak.Pointer[Knight]
	var states []weak.Pointer[runtime.Agent]
	for range generations {
		for range alive {
			k := &Knight{Name: "errand"}
			k.Liege = k
			agents = append(agents, spawnMain(t, world, k))
			knights, states = append(knights, weak.Make(k)), append(states, weak.Make(agents[len(agents)-1]))
			noError(t, world.SetInstance("King", k))
		}
		agents[len(agents)-1].SetPriority(1)
		noError(t, world.Tick())
		for i, agent := range agents[:len(agents)-alive] {
			noError(t, agent.Despawn())
			agents[i] = nil
		}
		agents = agents[len(agents)-alive:]
	}
	goruntime.GC()
	// The dead are dropped in batches, when they are as many as the living.
	if kept := max(countKept(knights), countKept(states)); kept < alive || kept > 2*alive+1 {
		t.Errorf("%d of %d agents are reachable, and %d are alive", kept, len(knights), alive)
	}
	goruntime.KeepAlive(world)
}

func countKept[T any](pointers []weak.Pointer[T]) (kept int) {
	for _, p := range pointers {
		if p.Value() != nil {
			kept++
		}
	}
	return kept
}

func TestAFaultNamesItsAgentTreeAndNodeAndOthersGoOn(t *testing.T) {
	world := boundWorld(t, "", inSequence("Knight", `ReferencedBehavior; ReferenceBehavior=const string "duty"`)+`
	tree duty Knight
	  Sequence
	    Compute; Opl=int years; Opr1=const int 12; Operator=Div; Opr2=int hp
	    Assignment; Opl=int years; Opr=int Loot[int hp]
	    Salute()!`, knightBindings()...)
	sound := &Knight{Creature: Creature{MaxHP: 1}, Loot: []int{0, 5}, Liege: &Knight{Name: "Arthur"}}
	for _, k := range []*Knight{{}, {Creature: Creature{MaxHP: -1}}, {Creature: sound.Creature, Loot: sound.Loot}, sound} {
		spawnMain(t, world, k)
	}
	for range 2 {
		err := world.Tick()
		wantError(t, err,
			"agent Knight#1, tree duty, Compute #1: division by zero",
			"agent Knight#2, tree duty, Assignment #2: Loot has 0 items, so it has no item -1",
			"agent Knight#3, tree duty, Action #3: game code panicked: runtime error: invalid memory address")
		if panicked := new(runtime.Panic); !errors.As(err, &panicked) || !strings.Contains(string(panicked.Stack), "Salute") {
			t.Errorf("the error has no stack that leads to the method: %v", err)
		}
		wantSame(t, sound.take(), "hail Arthur")
	}
}

// In behaviac, only the highest priority is sure to go first.
func TestAgentsTickByPriorityAndThenInTheOrderOfSpawning(t *testing.T) {
	var order journal
	world := libraryOf(t, probeMeta(t), "tree main Probe\n  LogMessage(\"\")!").NewWorld(runtime.Options{
		Log: func(agent *runtime.Agent, _ string) { order.note("%d", agent.ID()) },
	})
	spawn := func(priority int) *runtime.Agent {
		agent, err := world.SpawnStub("", "main")
		noError(t, err)
		agent.SetPriority(priority)
		return agent
	}
	first := spawn(1)
	for _, priority := range []int{-2, 5, 3, 0, 5, 4} {
		spawn(priority)
	}
	noError(t, world.Tick())
	wantSame(t, order.take(), "3, 6, 7, 4, 1, 5, 2")
	spawn(0)
	noError(t, world.Tick())
	wantSame(t, order.take(), "3, 6, 7, 4, 1, 5, 8, 2")
	first.SetPriority(5)
	noError(t, world.Tick())
	wantSame(t, order.take(), "1, 3, 6, 7, 4, 5, 8, 2")
}

func TestTheRuntimeBuildsEverywhereWithoutCgo(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles the standard library for each system")
	}
	for _, target := range []string{"linux/amd64", "windows/amd64", "darwin/arm64", "js/wasm"} {
		system, processor, _ := strings.Cut(target, "/")
		build := exec.CommandContext(t.Context(), "go", "build", "./...")
		build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+processor)
		if output, err := build.CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", target, err, output)
		}
	}
}
