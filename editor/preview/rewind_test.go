package preview_test

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/espalier-bt/espalier/editor/preview"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
	"github.com/espalier-bt/espalier/workspace"
)

// yard is a stage whose answers depend on all that has happened on it.
type yard struct {
	trees []string
	Count int
	// Load makes its saved state large.
	Load []byte
}

func (y *yard) Populate(_ string, spawn func(name, tree string) (*runtime.Agent, error)) error {
	for i, tree := range y.trees {
		if _, err := spawn(strconv.Itoa(i), tree); err != nil {
			return err
		}
	}
	return nil
}

func (y *yard) BeforeTick(*runtime.World) error {
	y.Count++
	return nil
}

func (y *yard) Answer(call runtime.Call) (meta.Value, bool) {
	y.Count++
	return meta.BoolValue(y.Count%7 == 0), call.Method.Result.Same(meta.Bool)
}

func (y *yard) Save() []byte {
	saved, _ := json.Marshal(y.Count)
	return append(saved, y.Load...)
}

func (y *yard) Restore(saved []byte) error {
	return json.Unmarshal(saved[:len(saved)-len(y.Load)], &y.Count)
}

func sameFrames(t *testing.T, got, want []record.Frame) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("there are %d frames, not %d", len(got), len(want))
	}
	for i := range got {
		if len(got[i].Events)+len(want[i].Events) > 0 && !reflect.DeepEqual(got[i], want[i]) {
			t.Fatalf("a frame is\n%+v\nnot\n%+v", got[i], want[i])
		}
	}
}

func TestRewindingAndRunningOnGivesTheSameFrames(t *testing.T) {
	const length = 130
	trees := castle(t).Trees()
	for i, tree := range slices.Concat(trees, trees) {
		t.Run(tree, func(t *testing.T) {
			// A rewind brings trees, stubs and forced results along, so it stays after the last change of those.
			w, settled := castle(t), 40*(i/len(trees))
			random, doc := rand.New(rand.NewPCG(uint64(i), 8)), treeOf(t, w, tree)
			setup := preview.NewSetup()
			for _, c := range preview.Callees(doc) {
				modes := preview.Modes(c.Result)
				setup.SetStub(c.Name, preview.NewStub(modes[random.IntN(len(modes)-i%2)], c.Result)) // half the runs never ask
			}
			stage := &yard{trees: []string{"guard"}}
			r := play(t, w, tree, preview.Options{Setup: setup, Stage: stage})
			step := func() {
				for r.Step(); r.Question() != nil; {
					q := r.Question()
					answer, choices := q.Before, append(preview.Choices(q.Result), preview.NewStub(preview.Fixed, q.Result).Value)
					if answer == "" {
						answer = choices[random.IntN(len(choices))]
					}
					check(t, r.Answer(answer))
				}
			}
			for tick := range length {
				if tick < settled && tick%8 == 0 {
					rearrange(r, doc, setup, random)
				}
				meddle(r, stage, random)
				step()
			}
			r.poll()
			first := r.frames[1:]
			for _, tick := range []int{settled + random.IntN(length-settled), 100, 101, settled + random.IntN(length-settled), settled} {
				check(t, r.Rewind(int64(tick)))
				for range length - tick {
					step()
				}
				r.poll()
				sameFrames(t, r.news.Frames, first[tick:])
			}
		})
	}
}

// meddle now and then does what a designer can.
func meddle(r *rig, stage *yard, random *rand.Rand) {
	agent := r.World().Agents()[r.Watched()-1]
	variables, methods := agent.Variables(), agent.Type().AllMethods()
	switch task := methods[random.IntN(len(methods))]; {
	case random.IntN(4) > 0:
	case task.Task:
		check(r.t, r.Fire(task.Name, zeroArguments(task)))
	case random.IntN(4) == 0 || len(variables) == 0:
		r.Act(func() { stage.Count += 3 })
	default:
		v := variables[random.IntN(len(variables))]
		choices := append(preview.Choices(v.Type), meta.Zero(v.Type).Exact())
		if v.Type.Kind.IsNumber() {
			choices = append(choices, strconv.Itoa(random.IntN(100)))
		}
		check(r.t, r.Set(v.Name, choices[random.IntN(len(choices))]))
	}
}

// rearrange edits the tree, which may break it, forces a node and frees a stub.
func rearrange(r *rig, doc *workspace.Document, setup *preview.Setup, random *rand.Rand) {
	nodes := slices.Collect(doc.Root().All())[1:]
	n := nodes[random.IntN(len(nodes))]
	_ = doc.SetEnabled(n, !n.Enabled()) // not every node can be disabled
	r.Force(doc.Name(), nodes[random.IntN(len(nodes))].ID(), runtime.Status(random.IntN(3)))
	if names := slices.Sorted(maps.Keys(setup.Stubs)); len(names) > 0 {
		delete(setup.Stubs, names[random.IntN(len(names))])
	}
	r.Configure(setup)
}

func TestAChangeAfterARewindStartsANewFuture(t *testing.T) {
	r := play(t, castle(t), "guard", preview.Options{})
	r.run(2)
	check(t, r.Set("alertness", "99"))
	r.run(1)
	check(t, r.Rewind(1))
	r.Configure(withStub(guardMoveTo, preview.Stub{Mode: preview.Fixed, Value: "Failure"}))
	if frames := r.run(2); valueOf(frames, "alertness") != "99" || results(frames, "MoveTo(Gate)")[0] != "Failure" {
		t.Errorf("with another stub, the run is %v", frames)
	}
	check(t, r.Rewind(1))
	check(t, r.Set("stamina", "77"))
	if frames := r.run(2); valueOf(frames, "alertness") != "" || results(frames, "MoveTo(Gate)")[0] != "Failure" {
		t.Errorf("with another value, the run is %v", frames)
	}
}

func TestTheOldestHistoryGoesFirst(t *testing.T) {
	r := play(t, castle(t), "guard", preview.Options{Stage: &yard{Load: make([]byte, 5<<20)}})
	var frames []record.Frame
	for i := range 10 {
		check(t, r.Set("alertness", strconv.Itoa(i*10)))
		frames = append(frames, r.run(100)...)
	}
	if r.Rewind(400) == nil || r.Ticks() != 1000 {
		t.Error("more than 32 MB of history is kept")
	}
	check(t, r.Rewind(650))
	sameFrames(t, r.run(350), frames[650:])
}
