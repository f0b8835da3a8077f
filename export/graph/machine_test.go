package graph

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"testing"
)

// tangle makes a machine whose states lie in a heap, with transitions at random.
func tangle(seed uint64, states, transitions int) Model {
	random := rand.New(rand.NewPCG(seed, 0))
	m := Model{Machine: true, Root: &Card{ID: -1, Title: "Root"}, Transitions: []Transition{{ID: 1000, From: -1, Label: "Start"}}}
	for id := range states {
		m.States = append(m.States, &Card{ID: id, Title: fmt.Sprint("State ", id), At: Point{random.Float32() * 400, random.Float32() * 300}})
	}
	for id := range transitions {
		t := Transition{ID: 1001 + id, From: random.IntN(states), To: random.IntN(states), Label: fmt.Sprint("distance > ", id), Order: 1}
		m.Transitions = append(m.Transitions, t)
	}
	return m
}

func TestParallelOppositeAndLoopingTransitionsStayApart(t *testing.T) {
	for _, second := range []Point{{300, 0}, {0, 150}, {260, 170}} {
		m := Model{
			Machine: true, Root: &Card{ID: -1, Title: "Root", At: Point{-400, -200}},
			States: []*Card{{ID: 0, Title: "Idle"}, {ID: 1, Title: "Alert", At: second}},
		}
		for id, ends := range [][2]int{{0, 1}, {0, 1}, {1, 0}, {1, 0}, {0, 0}, {1, 1}, {1, 1}} {
			m.Transitions = append(m.Transitions, Transition{ID: 2 + id, From: ends[0], To: ends[1], Label: "noise > 3"})
		}
		if flaws := newPainter(t).Layout(m).Flaws(); flaws != nil {
			t.Errorf("with the second state at %v: %q", second, flaws)
		}
	}
}

func TestLabelsHideNothingEvenInAHeapAndArrangingClearsIt(t *testing.T) {
	p := newPainter(t)
	for seed := range uint64(20) {
		m := tangle(seed, 7, 12)
		s := p.Layout(m)
		for _, a := range s.Arrows {
			if s.covered(a.Label) != 1 {
				t.Errorf("seed %d: the label %q hides something", seed, a.text)
			}
		}
		places := p.Arrange(m)
		if flaws := p.Layout(m.placed(places)).Flaws(); flaws != nil {
			t.Errorf("seed %d, arranged: %q", seed, flaws)
		}
		if !maps.Equal(places, p.Arrange(m.placed(places))) {
			t.Errorf("seed %d: arranging again moves states", seed)
		}
	}
}

func TestAStateSnapsToOthersOrElseToTheGrid(t *testing.T) {
	others := []Rect{{100, 100, 80, 40}}
	for _, c := range []struct {
		dragged, want Point
		guides        int
	}{
		{Point{331, 247}, Point{336, 252}, 0},
		{Point{331, 107}, Point{336, 105}, 1}, // middles
		{Point{98, 247}, Point{100, 252}, 1},  // left edges
	} {
		if at, guides := Snap(Rect{c.dragged.X, c.dragged.Y, 120, 30}, others, 6); at != c.want || len(guides) != c.guides {
			t.Errorf("%v snaps to %v with %d guides", c.dragged, at, len(guides))
		}
	}
}

func TestPortsAndTheEndsOfArrowsCanBeTaken(t *testing.T) {
	s := newPainter(t).Layout(Model{
		Machine: true, Root: &Card{ID: -1, Title: "Root"}, States: []*Card{{ID: 0, Title: "Idle", At: Point{X: 300}}},
		Transitions: []Transition{{ID: 1, From: -1, Label: "Start"}},
	})
	tail, head := s.Arrows[0].Ends()
	for at, want := range map[Point]Hit{
		tail: {ID: 1, Grip: Tail}, head: {ID: 1}, s.Boxes[1].Ports()[1]: {ID: 0, Grip: Port}, s.Boxes[1].Rect.Center(): {ID: 0},
	} {
		if hit, ok := s.At(at); !ok || hit.ID != want.ID || hit.Grip != want.Grip {
			t.Errorf("at %v lies %+v", at, hit)
		}
	}
}

// BenchmarkMachineLayout is the cost of one step of dragging a state.
func BenchmarkMachineLayout(b *testing.B) {
	p, err := NewPainter()
	if err != nil {
		b.Fatal(err)
	}
	for _, states := range []int{10, 40} {
		m := tangle(1, states, 2*states)
		m = m.placed(p.Arrange(m))
		b.Run(fmt.Sprint(states, " states"), func(b *testing.B) {
			for b.Loop() {
				p.Layout(m)
			}
		})
	}
}
