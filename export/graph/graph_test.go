package graph

import (
	"bytes"
	"flag"
	"image"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func newPainter(t testing.TB) *Painter {
	t.Helper()
	p, err := NewPainter()
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func randomCard(t *rapid.T, id int) *Card {
	text := rapid.SampledFrom([]string{"", "Wait 1 s", "巡逻", strings.Repeat("long words ", 30), "two\nlines"})
	c := &Card{
		ID: id, Icon: "action", Title: text.Draw(t, "title"), Detail: text.Draw(t, "detail"), Comment: text.Draw(t, "comment"),
		Role: rapid.SampledFrom([]string{"", "else"}).Draw(t, "role"),
		At:   Point{rapid.Float32Range(-300, 300).Draw(t, "x"), rapid.Float32Range(-300, 300).Draw(t, "y")},
	}
	for i := range rapid.IntRange(0, 2).Draw(t, "strips") {
		c.Strips = append(c.Strips, Strip{ID: 1000 + 2*id + i, Text: text.Draw(t, "strip"), Above: i == 0})
	}
	return c
}

func randomModel(t *rapid.T) Model {
	cards, machine := []*Card{randomCard(t, 0)}, rapid.Bool().Draw(t, "machine")
	m := Model{Root: cards[0], Machine: machine, Flow: Flow(rapid.IntRange(0, 1).Draw(t, "flow"))}
	for id := range rapid.IntRange(0, 20).Draw(t, "cards") {
		c, other := randomCard(t, id+1), rapid.SampledFrom(cards).Draw(t, "parent")
		cards = append(cards, c)
		if machine {
			m.States = append(m.States, c)
			m.Transitions = append(m.Transitions, Transition{ID: 500 + id, From: other.ID, To: rapid.IntRange(0, id+1).Draw(t, "to"), Label: "hp < 3"})
		} else if rapid.IntRange(0, 4).Draw(t, "attached") == 0 {
			m.Detached = append(m.Detached, c)
		} else {
			other.Children = append(other.Children, c)
		}
	}
	return m
}

func TestCardsNeverOverlapAndAlwaysPaint(t *testing.T) {
	p, img := newPainter(t), image.NewRGBA(image.Rect(0, 0, 200, 150))
	rapid.Check(t, func(t *rapid.T) {
		s := p.Layout(randomModel(t))
		for i, a := range s.Boxes {
			for _, b := range s.Boxes[:i] {
				if a.Rect.Overlaps(b.Rect) {
					t.Fatalf("card %d at %v overlaps card %d at %v", a.Card.ID, a.Rect, b.Card.ID, b.Rect)
				}
			}
			if hit, ok := s.Find(a.Card.ID); !ok || hit.Box != a {
				t.Fatalf("card %d is not found", a.Card.ID)
			}
		}
		view := Fit(s.Bounds, Point{200, 150}).ZoomedAt(Point{90, 70}, rapid.Float32Range(0.1, 30).Draw(t, "zoom"))
		p.Paint(img, s, view, Light(), Marks{})
		if !img.Opaque() {
			t.Fatal("the image is not covered")
		}
	})
}

func smallTree() Model {
	return Model{Root: &Card{ID: -1, Title: "Root", Children: []*Card{{ID: 0, Title: "Sequence", Children: []*Card{
		{ID: 1, Title: "First", Strips: []Strip{{ID: 7, Text: "hp > 0", Above: true}}},
		{ID: 2, Title: "Second"},
		{ID: 0, Title: "Add", Vacant: true},
	}}}}}
}

func box(t *testing.T, s *Scene, id int) *Box {
	t.Helper()
	hit, ok := s.Find(id)
	if !ok {
		t.Fatalf("no item %d", id)
	}
	return hit.Box
}

func TestHitsAndZones(t *testing.T) {
	s := newPainter(t).Layout(smallTree())
	first, second := box(t, s, 1), box(t, s, 2)
	for want, p := range map[int]Point{1: first.Head().Center(), 7: first.stripRect(0).Center()} {
		if hit, ok := s.At(p); !ok || hit.ID != want {
			t.Errorf("hit %d (%v), want %d", hit.ID, ok, want)
		}
	}
	middle := second.Rect.Center()
	for want, p := range map[Zone]Point{
		Onto: middle, Before: {middle.X, second.Rect.Y + 1}, After: {middle.X, second.Rect.bottom() + 1}, Around: {second.Rect.X - 5, middle.Y},
	} {
		if b, zone := s.ZoneAt(p); b != second || zone != want {
			t.Errorf("%v is zone %d, want %d of the second card", p, zone, want)
		}
	}
	if b, _ := s.ZoneAt(Point{-500, 0}); b != nil {
		t.Error("empty space aims at a card")
	}
}

func TestTransitionLabelsStayReadable(t *testing.T) {
	s := newPainter(t).Layout(Model{
		Machine: true,
		Root:    &Card{ID: -1, Title: "Root", At: Point{-300, 0}},
		States:  []*Card{{ID: 0, Title: "Idle"}, {ID: 1, Title: "Alert", At: Point{220.5, 0}}},
		Transitions: []Transition{
			{ID: 2, From: 0, To: 1, Label: "noise > 3"}, {ID: 3, From: 1, To: 0, Label: "noise = 0"},
			{ID: 4, From: 0, To: 1, Label: "hit"}, {ID: 5, From: 1, To: 1, Label: "again"}, {ID: 6, From: 1, To: 99},
		},
	})
	if at := box(t, s, 1).Rect.Corner(); at != (Point{220.5, 0}) {
		t.Errorf("the state moved to %v", at)
	}
	if len(s.Arrows) != 4 {
		t.Fatalf("%d arrows, want 4", len(s.Arrows))
	}
	for _, a := range s.Arrows {
		if n := s.covered(a.Label); n != 1 {
			t.Errorf("label %q touches %d other things", a.text, n-1)
		}
	}
}

func TestZoomKeepsThePivotAndRevealPansLittle(t *testing.T) {
	v, pivot, size := View{Point{30, -12}, 0.8}, Point{200, 90}, Point{400, 300}
	if d := v.ZoomedAt(pivot, 1.7).ToScene(pivot).Sub(v.ToScene(pivot)); d.Length() > 0.01 {
		t.Errorf("the pivot moved by %v", d)
	}
	if got := v.Revealing(Rect{100, 100, 50, 20}, size); got != v {
		t.Errorf("revealing what is in view moved it to %v", got)
	}
	far := Rect{900, -700, 50, 20}
	if r := v.Revealing(far, size).ToViewport(far); r.right() > size.X || r.Y < 0 {
		t.Errorf("still out of view at %v", r)
	}
}

func TestEachResultHasItsOwnGlyph(t *testing.T) {
	p := newPainter(t)
	s, gray := p.Layout(smallTree()), Dark()
	gray.Running, gray.Success, gray.Error = gray.Tones[Gray], gray.Tones[Gray], gray.Tones[Gray]
	var earlier [][]byte
	for result := Idle; result <= Aborted; result++ {
		img := image.NewRGBA(image.Rect(0, 0, 500, 200))
		p.Paint(img, s, Fit(s.Bounds, Point{500, 200}), gray, Marks{Outcomes: map[int]Outcome{2: {Result: result}}})
		for other, pix := range earlier {
			if bytes.Equal(pix, img.Pix) {
				t.Errorf("without colour, results %d and %d look the same", result, other)
			}
		}
		earlier = append(earlier, img.Pix)
	}
}

func TestChineseHasGlyphsAndLongTextIsCut(t *testing.T) {
	f := newPainter(t).fonts
	for _, char := range "巡逻≤≠×→…" {
		if f.glyph(glyphKey{char, true}).index == 0 {
			t.Errorf("no glyph for %c", char)
		}
	}
	lines := f.wrap(strings.Repeat("守卫", 200), smallStyle, 100, 3)
	if len(lines) != 3 || !strings.HasSuffix(lines[2], ellipsis) || f.width(lines[2], smallStyle) > 100 {
		t.Errorf("wrapped to %q", lines)
	}
}
