package graph

import (
	"bytes"
	"image"
	"testing"
)

func TestAHighlightShowsOnCardsStripsAndTransitionsAtAnyZoom(t *testing.T) {
	p := newPainter(t)
	state := &Card{ID: 1, Title: "Idle", Icon: "state", At: Point{300, 0}, Strips: []Strip{{ID: 2, Text: "hp > 0", Icon: "guard"}}}
	s := p.Layout(Model{Machine: true, Root: &Card{ID: -1, Icon: "root"}, States: []*Card{state}, Transitions: []Transition{{ID: 3, From: -1, To: 1, Label: "start"}}})
	paint := func(zoom float32, highlights map[int]Highlight) []byte {
		img := image.NewRGBA(image.Rect(0, 0, 600, 200))
		p.Paint(img, s, View{Offset: Point{20, 40}, Zoom: zoom}, Dark(), Marks{Highlights: highlights})
		return img.Pix
	}
	for zoom, ids := range map[float32][]int{1: {1, 2, 3}, detailZoom / 2: {1, 3}} {
		for _, id := range ids {
			if bytes.Equal(paint(zoom, nil), paint(zoom, map[int]Highlight{id: {Tone: Red, Icon: "close"}})) {
				t.Errorf("at zoom %v the highlight of item %d is not painted", zoom, id)
			}
		}
	}
}
