package stage

import (
	"maps"

	"github.com/espalier-bt/espalier/export/graph"
)

// A Layer is a source of highlights. Where several mark one item, the last is painted, and its tooltip has them all.
type Layer int

// The layers.
const (
	CoverageLayer Layer = iota
	ReviewLayer
	layerCount
)

// Highlight marks the active document's cards, strips and transitions by id, until the layer is set again.
// Call it on every update, with nil for none.
func (p *Panel) Highlight(layer Layer, highlights map[int]graph.Highlight) {
	if maps.Equal(p.layers[layer], highlights) {
		return
	}
	p.layers[layer] = maps.Clone(highlights)
	all := map[int]graph.Highlight{}
	for _, marked := range p.layers {
		maps.Copy(all, marked)
	}
	p.Board.SetHighlights(all)
}

func (p *Panel) highlightTips(id int) (tips []string) {
	for _, marked := range p.layers {
		tips = append(tips, marked[id].Tip)
	}
	return tips
}
