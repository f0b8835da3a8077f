package graph

import (
	"slices"
	"strconv"
)

const (
	stateGap     = 24 // the least space between states
	orderWidth   = 15 // what its number adds to a transition's label
	effectsWidth = 14 // and the icon that says it has effects
	// maxTidied is the most states and transitions that are kept clear of each other, which takes a look at every pair.
	maxTidied = 4000
)

// MachineMarks is what a drag in a state machine shows.
type MachineMarks struct {
	Guides []Guide
	Wire   *Wire
}

// A Wire is a transition that is being drawn, or whose end is being moved.
type Wire struct {
	From, To Rect // the end at the pointer has no size
	Refused  bool
}

// layoutMachine puts states at their stored positions and routes the transitions between them.
func (s *Scene) layoutMachine(m Model, f *fonts) {
	byID, tidies := map[int]*Box{}, len(m.States)+len(m.Transitions) <= maxTidied
	for _, card := range m.Cards() {
		b := newBox(card, f)
		if b.Rect = b.Rect.moved(card.At); tidies {
			b.Rect = s.freeSpot(b.Rect)
		}
		s.Boxes = append(s.Boxes, b)
		byID[card.ID] = b
	}
	var arrows []*Arrow
	joined := map[[2]*Box]bool{}
	for _, t := range m.Transitions {
		if from, to := byID[t.From], byID[t.To]; from != nil && to != nil {
			a := measureArrow(t, f)
			a.From, a.To, joined[[2]*Box{from, to}] = from, to, true
			arrows = append(arrows, a)
		}
	}
	// Short arrows have the fewest ways to go, so they choose first, and loops last.
	slices.SortStableFunc(arrows, func(a, b *Arrow) int { return a.freedom() - b.freedom() })
	for _, a := range arrows {
		if twoWay := joined[[2]*Box{a.To, a.From}]; tidies {
			s.route(a, twoWay)
		} else {
			a.takeFirstWay(twoWay)
		}
		s.Arrows = append(s.Arrows, a)
	}
}

// Cards lists the root of a machine and then its states.
func (m Model) Cards() []*Card { return append([]*Card{m.Root}, m.States...) }

func measureArrow(t Transition, f *fonts) *Arrow {
	a := &Arrow{Transition: t, text: f.cut(t.Label, smallStyle, maxLabelWidth)}
	a.Label = Rect{W: f.width(a.text, smallStyle) + 2*labelPadding + a.numberWidth(), H: labelHeight}
	if t.HasEffects {
		a.Label.W += effectsWidth
	}
	return a
}

func (a *Arrow) numberWidth() float32 {
	if a.Transition.Order == 0 {
		return 0
	}
	return orderWidth + 6*float32(len(strconv.Itoa(a.Transition.Order))-1)
}

func (a *Arrow) freedom() int {
	if a.From == a.To {
		return 1 << 30
	}
	return int(a.From.Rect.Center().Sub(a.To.Rect.Center()).Length())
}

// Ends returns points on the arrow, near its tail and its head, by which each can be dragged.
func (a *Arrow) Ends() (tail, head Point) {
	inward := func(end, next Point) Point { return end.Add(next.Sub(end).unit().Mul(arrowHead * 2 / 3)) }
	return inward(a.path[0], a.path.at(0.05)), inward(a.path[3], a.path.at(0.95))
}

// freeSpot slides r down until it is clear of the boxes placed so far. Stored
// positions were chosen for cards of other sizes, or for none at all.
func (s *Scene) freeSpot(r Rect) Rect {
	for moved := true; moved; {
		moved = false
		for _, b := range s.Boxes {
			if y := b.Rect.bottom() + stateGap; y > r.Y && r.Overlaps(b.Rect.grown(stateGap/4)) {
				r.Y, moved = y, true
			}
		}
	}
	return r
}
