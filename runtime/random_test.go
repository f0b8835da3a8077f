package runtime_test

import (
	"math"
	"slices"
	"testing"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
)

// firstCalls returns the first call of each of many ticks by the agent with the given id.
func firstCalls(t *testing.T, outline string, seed uint64, id, ticks int) []string {
	t.Helper()
	var calls []string
	world := libraryOf(t, probeMeta(t), outline).NewWorld(runtime.Options{Seed: seed, Stub: func(call runtime.Call) (meta.Value, error) {
		calls = append(calls, call.String())
		return meta.Value{}, nil
	}})
	var agent *runtime.Agent
	for range id {
		var err error
		if agent, err = world.SpawnStub("", "main"); err != nil {
			t.Fatal(err)
		}
	}
	for i := range ticks {
		if status, err := agent.Tick(); status != runtime.Success || err != nil {
			t.Fatal(status, err)
		}
		calls = calls[:i+1]
	}
	return calls
}

const (
	threeNotes = "\n    Note(1)!\n    Note(2)!\n    Note(3)!"
	weighted   = `
	tree main Probe
	  SelectorProbability
	    DecoratorWeight; Weight=const int 6
	      Note(1)!
	    DecoratorWeight; Weight=int i0
	      Note(2)!
	    DecoratorWeight; Weight=int i2
	      Note(3)!`
)

func TestRandomCompositesFollowTheirDistributions(t *testing.T) {
	// behaviac's shuffle leaves the first of three children first in 29 of 81 cases.
	shuffled := []float64{29.0 / 81, 26.0 / 81, 26.0 / 81}
	for outline, shares := range map[string][]float64{
		"tree main Probe\n  SequenceStochastic" + threeNotes: shuffled,
		"tree main Probe\n  SelectorStochastic" + threeNotes: shuffled,
		weighted: {0.75, 0, 0.25},
	} {
		const ticks = 40_000
		counts := map[string]float64{}
		for _, call := range firstCalls(t, outline, 1, 1, ticks) {
			counts[call]++
		}
		for i, call := range []string{"Note(1)", "Note(2)", "Note(3)"} {
			fourSigma := 4 * math.Sqrt(shares[i]*(1-shares[i])/ticks)
			if got := counts[call] / ticks; math.Abs(got-shares[i]) > fourSigma {
				t.Errorf("%s came first in %.4f of the ticks, want %.4f, in\n%s", call, got, shares[i], outline)
			}
		}
	}
}

func TestTheSeedAndTheAgentsIDDecideItsChoices(t *testing.T) {
	choices := func(seed uint64, id int) []string { return firstCalls(t, weighted, seed, id, 60) }
	if !slices.Equal(choices(1, 2), choices(1, 2)) || slices.Equal(choices(1, 2), choices(2, 1)) || slices.Equal(choices(1, 2), choices(1, 1)) {
		t.Error("runs must be the same exactly when seed and id are")
	}
}

func TestAShuffleDrawsFromTheNodesMethodAndKeepsItsOrderWhileRunning(t *testing.T) {
	newRig(t, `
	tree main Probe
	  SequenceStochastic; RandomGenerator=Real(1)
	    Note(1)!
	    Act(2)
	`, answers{"Real(1)": "0 0.5 0 0", "Act(2)": "R S"}).ticks(
		"Real(1) Real(1) Real(1) Real(1) Act(2) => running", "Act(2) Note(1) => success")
}

func TestAWeightedChoiceStaysWithItsChildAndFailsWithNoWeight(t *testing.T) {
	r := newRig(t, `
	tree main Probe
	  SelectorProbability; RandomGenerator=Real(1)
	    DecoratorWeight; Weight=int i1
	      Act(1)
	`, answers{"Act(1)": "R F"})
	r.ticks("Real(1) Act(1) => running", "Act(1) => failure")
	r.did(r.agent.Set("i1", 0), "")
	r.ticks("Real(1) => failure")
}
