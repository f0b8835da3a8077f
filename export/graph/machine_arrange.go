package graph

import (
	"cmp"
	"math"
	"slices"
)

// arrangedView is the size of canvas that an arrangement should fit if it can.
var arrangedView = Point{840, 520}

// Arrange returns a tidy place for each card of a machine, by id. States stand in layers by how many transitions
// they are from the start. Of several directions and spacings it takes that whose arrows are clearest for its size.
// The places depend on nothing but the cards and transitions, so arranging twice changes nothing.
func (p *Painter) Arrange(m Model) (best map[int]Point) {
	sizes, widest := map[int]Point{}, float32(0)
	for _, card := range m.Cards() {
		r := newBox(card, p.fonts).Rect
		sizes[card.ID] = Point{r.W, r.H}
	}
	for _, t := range m.Transitions {
		widest = max(widest, measureArrow(t, p.fonts).Label.W)
	}
	layers, least := layersOf(m), float32(math.MaxFloat32)
	for _, room := range [...]float32{1, 1.4, 2} {
		gap := Point{widest + 2*stateGap, 3 * stateGap}.Mul(room)
		for _, plan := range [...]plan{{len(layers), false}, {len(layers), true}, {4, false}, {3, false}} {
			places := plan.spread(layers, sizes, gap)
			s := p.Layout(m.placed(places))
			overflow := max(s.Bounds.W/arrangedView.X, s.Bounds.H/arrangedView.Y, 1)
			if cost := float32(s.clutter)/float32(len(s.Arrows)+1) + 6*overflow; cost < least {
				best, least = places, cost
			}
		}
	}
	return best
}

// placed returns a copy of the model with its cards elsewhere.
func (m Model) placed(places map[int]Point) Model {
	all := m.Cards()
	for i, card := range all {
		moved := *card
		moved.At = places[card.ID]
		all[i] = &moved
	}
	m.Root, m.States = all[0], all[1:]
	return m
}

// layersOf searches breadth first from the root, and then from each state that nothing has led to.
func layersOf(m Model) (layers [][]int) {
	depths, next := map[int]int{}, map[int][]int{}
	neighbors := map[int][]int{}
	for _, t := range m.Transitions {
		next[t.From] = append(next[t.From], t.To)
		neighbors[t.From], neighbors[t.To] = append(neighbors[t.From], t.To), append(neighbors[t.To], t.From)
	}
	var queue []int
	reach := func(id, depth int) {
		if _, reached := depths[id]; reached {
			return
		}
		if depth == len(layers) {
			layers = append(layers, nil)
		}
		depths[id], layers[depth], queue = depth, append(layers[depth], id), append(queue, id)
	}
	for i, card := range m.Cards() {
		for reach(card.ID, min(i, 1)); len(queue) > 0; queue = queue[1:] {
			for _, to := range next[queue[0]] {
				reach(to, depths[queue[0]]+1)
			}
		}
	}
	untangle(layers, neighbors)
	return layers
}

// untangle moves each state towards the mean place of its neighbours, which takes out most crossings.
func untangle(layers [][]int, neighbors map[int][]int) {
	const sweeps = 4
	places, pulls := map[int]float32{}, map[int]float32{}
	for sweep := range sweeps {
		for _, layer := range layers {
			for _, id := range layer {
				pulls[id] = places[id]
				for _, other := range neighbors[id] {
					pulls[id] += places[other]
				}
				pulls[id] /= float32(len(neighbors[id]) + 1)
			}
			if sweep > 0 {
				slices.SortStableFunc(layer, func(a, b int) int { return cmp.Compare(pulls[a], pulls[b]) })
			}
			for i, id := range layer {
				places[id] = float32(i) - float32(len(layer)-1)/2
			}
		}
	}
}

// A plan lays layers out as columns, or downward as rows. After so many of them it turns and runs back beside itself.
type plan struct {
	columns  int
	downward bool
}

// cell returns the column and the band of a layer.
func (p plan) cell(depth int) (column, band int) {
	if column, band = depth%p.columns, depth/p.columns; band%2 == 1 {
		column = p.columns - 1 - column
	}
	return column, band
}

func (p plan) turn(v Point) Point {
	if p.downward {
		return Point{v.Y, v.X}
	}
	return v
}

func (p plan) spread(layers [][]int, sizes map[int]Point, gap Point) map[int]Point {
	gap = p.turn(gap)
	widths, heights, lengths := make([]float32, p.columns), make([]float32, len(layers)), make([]float32, len(layers))
	for depth, layer := range layers {
		column, band := p.cell(depth)
		for _, id := range layer {
			size := p.turn(sizes[id]).Add(gap)
			widths[column], lengths[depth] = max(widths[column], size.X), lengths[depth]+size.Y
		}
		heights[band] = max(heights[band], lengths[depth])
	}
	places := map[int]Point{}
	for depth, layer := range layers {
		column, band := p.cell(depth)
		y := middleOf(heights, band) - lengths[depth]/2
		for _, id := range layer {
			size := p.turn(sizes[id])
			places[id] = p.turn(Point{float32(round(middleOf(widths, column) - size.X/2)), float32(round(y))})
			y += size.Y + gap.Y
		}
	}
	return places
}

// middleOf returns where the middle of one of some lengths lies, when they are laid end to end.
func middleOf(lengths []float32, index int) float32 {
	middle := lengths[index] / 2
	for _, length := range lengths[:index] {
		middle += length
	}
	return middle
}
