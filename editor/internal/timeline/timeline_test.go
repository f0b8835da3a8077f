package timeline

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
)

// randomFrames need not make sense, since a game may send anything.
func randomFrames(count int) (frames []record.Frame) {
	random := rand.New(rand.NewPCG(1, 2))
	place := func() runtime.Place { return runtime.Place{Tree: "t", Node: random.IntN(9) - 1, Class: "Action"} }
	for i := range count {
		f := record.Frame{Agent: 7, Tick: int64(2 * i), Now: time.Duration(i), Tree: "t", Status: runtime.Running, Running: []runtime.Place{place()}}
		for range random.IntN(6) {
			trace := runtime.Trace{Kind: runtime.TraceKind(random.IntN(int(runtime.Ticked))), Place: place(), Status: runtime.Status(random.IntN(4))}
			if random.IntN(2) == 0 {
				trace.Cause, trace.Score, trace.Name, trace.Right = place(), random.NormFloat64(), fmt.Sprint("v", random.IntN(3)), strconv.Itoa(i)
			}
			f.Events = append(f.Events, record.Event{Trace: trace, Took: time.Duration(random.IntN(5000))})
		}
		if i%700 == 0 {
			f.Hashes, f.Queue = map[string]string{"t": strconv.Itoa(i)}, []string{"Go()"}
		}
		frames = append(frames, f)
	}
	return frames
}

func filled(budget int, frames []record.Frame) *Timeline {
	t := New(budget)
	for _, f := range frames {
		t.Add(f)
	}
	return t
}

func sameState(a, b *State) bool {
	return a.Moment == b.Moment && slices.Equal(a.Stack, b.Stack) && slices.Equal(a.Plan, b.Plan) &&
		reflect.DeepEqual(a.nodes, b.nodes) && reflect.DeepEqual(a.values, b.values) && reflect.DeepEqual(a.hashes, b.hashes)
}

func TestFramesComeBackAndAnyMomentIsAsItWas(t *testing.T) {
	frames := randomFrames(3 * chunkFrames)
	line, plain := filled(Budget, frames), newState()
	if !reflect.DeepEqual(slices.Collect(line.Frames), frames) {
		t.Fatal("the frames have changed")
	}
	for i, f := range frames {
		plain.play(f, math.MaxInt)
		if next, ok := line.Next(f.Tick - 1); !ok || next.Tick != f.Tick {
			t.Fatalf("the frame after %d is %d", f.Tick-1, next.Tick)
		}
		if edge := (i+1)%chunkFrames <= 1; (edge || i%97 == 0) && !sameState(line.At(End(f.Tick+1)), plain) {
			t.Fatalf("tick %d is not as it was", f.Tick)
		}
	}
}

func TestACutIsAsIfTheRestHadNeverBeen(t *testing.T) {
	frames := randomFrames(3 * chunkFrames)
	for _, keep := range []int{0, 1, chunkFrames, chunkFrames + 1, len(frames) - 1} {
		line := filled(Budget, frames)
		if line.Add(frames[keep]); !sameState(line.Latest(), filled(Budget, frames[:keep+1]).Latest()) || line.Fork() != nil {
			t.Errorf("a cut to %d frames leaves another state", keep)
		}
	}
}

func TestTheOldestGoFirstAndLeaveTheirValues(t *testing.T) {
	frames := randomFrames(40 * chunkFrames)
	frames[0].Events = []record.Event{{Trace: runtime.Trace{Kind: runtime.Found, Name: "early", Right: "1"}}}
	line := filled(200<<10, frames)
	first, last := line.Span()
	if first == 0 || last != frames[len(frames)-1].Tick || line.sealed > 200<<10 {
		t.Fatalf("it keeps ticks %d to %d in %d bytes", first, last, line.sealed)
	}
	reopened := filled(Budget, slices.Collect(line.Frames))
	for _, s := range []*State{line.At(End(0)), reopened.At(End(first))} {
		if v, _ := s.Value("early"); v.Literal != "1" || s.Tick != first || s.hashes["t"] == "" {
			t.Errorf("at tick %d the value is %q and the hash %q", s.Tick, v.Literal, s.hashes["t"])
		}
	}
}

func TestABranchFindsItsFirstDifference(t *testing.T) {
	frames := randomFrames(3 * chunkFrames)
	line, from, differs := filled(Budget, frames), 100, 2*chunkFrames+5
	line.Branch(frames[from].Tick)
	for _, f := range frames[from+1 : differs] {
		f.Events = append(slices.Clone(f.Events), record.Event{Trace: runtime.Trace{Kind: runtime.Changed, Name: "x"}})
		line.Add(f)
	}
	if line.Fork().Differs {
		t.Fatalf("values alone make a difference: %+v", line.Fork())
	}
	f, novel := frames[differs], runtime.Trace{Kind: runtime.Aborted, Place: runtime.Place{Tree: "t", Node: 99}}
	f.Events = append([]record.Event{{Trace: novel}}, f.Events...)
	if line.Add(f); line.Fork().At != (Moment{f.Tick, 0}) || line.Fork().Is != novel || line.Fork().size() != 0 {
		t.Errorf("the fork is %+v", line.Fork())
	}
}
