package graph

import (
	"bytes"
	"fmt"
	"image"
	"slices"
	"testing"
	"time"
)

func TestArrowsReachStripsAndDetachedBranchesAndSkipVacancies(t *testing.T) {
	const nowhere = 99
	left, right, up, down := Point{X: -1}, Point{X: 1}, Point{Y: -1}, Point{Y: 1}
	for _, c := range []struct {
		flow     Flow
		from, to int
		step     Point
	}{
		{LeftToRight, 0, 1, right}, {LeftToRight, 1, 7, up}, {LeftToRight, 7, 1, down}, {LeftToRight, 1, 2, down},
		{LeftToRight, 2, nowhere, down}, {LeftToRight, 7, 0, left}, {LeftToRight, -1, 8, down},
		{TopDown, 0, 7, down}, {TopDown, 7, 0, up}, {TopDown, 1, 2, right}, {TopDown, 2, nowhere, right}, {TopDown, -1, 8, right},
	} {
		m := smallTree()
		m.Flow, m.Detached = c.flow, []*Card{{ID: 8, Title: "Spare"}}
		s := newPainter(t).Layout(m)
		from, _ := s.Find(c.from)
		if to, ok := s.Step(from, c.step); ok != (c.to != nowhere) || ok && to != c.to {
			t.Errorf("%+v led to %d (%v)", c, to, ok)
		}
	}
}

func TestZonesTurnWithTheFlow(t *testing.T) {
	m := smallTree()
	m.Flow = TopDown
	s := newPainter(t).Layout(m)
	b := box(t, s, 2)
	middle := b.Rect.Center()
	for want, p := range map[Zone]Point{Onto: middle, Before: {b.Rect.X + 2, middle.Y}, After: {b.Rect.right() - 2, middle.Y}, Around: {middle.X, b.Rect.Y - 5}} {
		if aimed, zone := s.ZoneAt(p); aimed != b || zone != want {
			t.Errorf("%v is zone %d, want %d", p, zone, want)
		}
	}
}

func TestAFoldCountsWhatItHidesAndShowsItsProblems(t *testing.T) {
	m := smallTree()
	sequence := m.Root.Children[0]
	sequence.Folded, sequence.Branches, sequence.Children[0].Strips[0].Problem = true, true, Error
	s := newPainter(t).Layout(m)
	b := box(t, s, 0)
	if len(s.Boxes) != 2 || b.fold != "+2" || b.foldProblem != Error {
		t.Errorf("%d boxes, and the fold reads %q with problem %d", len(s.Boxes), b.fold, b.foldProblem)
	}
	if hit, _ := s.At(b.Outlet().Add(Point{X: 15})); hit.Pin != Outlet {
		t.Errorf("the fold is hit as %+v", hit)
	}
}

func TestTheMinimapShowsOnlyWhenSomethingIsOutOfView(t *testing.T) {
	s, size := newPainter(t).Layout(smallTree()), Point{600, 400}
	view := Fit(s.Bounds, size)
	if _, shown := s.Minimap(view, size); shown {
		t.Error("there is a minimap of a tree that is all in view")
	}
	m, shown := s.Minimap(view.Panned(Point{X: 400}), size)
	if whole := m.View.ToViewport(s.Bounds); !shown || whole.union(m.Frame) != m.Frame {
		t.Errorf("the tree is at %v in a minimap at %v", whole, m.Frame)
	}
}

// bushyTree is a root over some equal branches, each of 200 cards in four levels.
func bushyTree(branches int) Model {
	id := 0
	var grow func(fans ...int) *Card
	grow = func(fans ...int) *Card {
		c := &Card{ID: id, Title: fmt.Sprint("巡逻 Patrol ", id%200), Icon: "action", Tone: Green, Order: id%200 + 1, Branches: len(fans) > 0}
		for id++; c.Branches && len(c.Children) < fans[0] && id%200 != 0; {
			c.Children = append(c.Children, grow(fans[1:]...))
		}
		return c
	}
	root := &Card{ID: -1, Title: "Root"}
	for range branches {
		root.Children = append(root.Children, grow(6, 6, 5))
	}
	return Model{Root: root}
}

// closeUp looks at the middle of a bushy tree's first branch, and lists the cards in view.
func closeUp(s *Scene, size Point) (view View, ids []int) {
	view = View{Zoom: 0.7}
	view.Offset = Point{10, size.Y / 2}.Sub(s.Boxes[1].Inlet().Mul(view.Zoom))
	return view, s.Within(Spanning(view.ToScene(Point{}), view.ToScene(size)))
}

func TestPassingOverBranchesLosesNothingInView(t *testing.T) {
	p := newPainter(t)
	for _, flow := range []Flow{LeftToRight, TopDown} {
		m := bushyTree(2)
		m.Flow = flow
		s, quick, thorough := p.Layout(m), image.NewRGBA(image.Rect(0, 0, 700, 500)), image.NewRGBA(image.Rect(0, 0, 700, 500))
		view, _ := closeUp(s, Point{700, 500})
		p.Paint(quick, s, view, Dark(), Marks{})
		for _, b := range s.Boxes {
			b.descendants = 0
		}
		if p.Paint(thorough, s, view, Dark(), Marks{}); !bytes.Equal(quick.Pix, thorough.Pix) {
			t.Errorf("flow %d paints differently", flow)
		}
	}
}

// BenchmarkPaint paints the same cards, and the minimap, of 200 and of 5,000 by turns. The target is a ratio of at most 1.5.
func BenchmarkPaint(b *testing.B) {
	p, size, img := newPainter(b), Point{1600, 900}, image.NewRGBA(image.Rect(0, 0, 1600, 900))
	painting := func(branches int) (paint func() time.Duration, ids []int) {
		s := p.Layout(bushyTree(branches))
		view, ids := closeUp(s, size)
		minimap, _ := s.Minimap(view, size)
		return func() time.Duration {
			start := time.Now()
			p.Paint(img, s, view, Dark(), Marks{})
			p.PaintMinimap(img, s, minimap, view, 1, Dark())
			return time.Since(start)
		}, ids
	}
	paintSmall, fewIDs := painting(1)
	paintLarge, manyIDs := painting(25)
	if !slices.Equal(fewIDs, manyIDs) {
		b.Fatalf("the cards in view differ: %v and %v", fewIDs, manyIDs)
	}
	var small, large time.Duration
	for b.Loop() {
		small, large = small+paintSmall(), large+paintLarge()
	}
	b.ReportMetric(float64(large)/float64(small), "5000/200")
	b.ReportMetric(float64(len(fewIDs)), "cards")
}
