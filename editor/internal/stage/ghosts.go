package stage

import "github.com/espalier-bt/espalier/export/graph"

// Ghosts are cards, strips and transitions that the document does not hold. Their ids come from [graph.GhostID].
type Ghosts struct {
	// Add puts them into the active document's model. It is nil if there are none.
	Add func(*graph.Model)
	// Taps says, by id, what a click on one does.
	Taps map[int]func()
}

// SetGhosts takes effect with the next update.
func (p *Panel) SetGhosts(g Ghosts) {
	if p.ghosts.Add != nil || g.Add != nil {
		p.version = -1
	}
	p.ghosts = g
}
