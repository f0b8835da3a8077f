package stage

import "github.com/espalier-bt/espalier/export/graph"

// SetFlow lays trees out in a direction. When that changes, each is fitted to the window again.
func (p *Panel) SetFlow(flow graph.Flow) {
	if flow == p.flow {
		return
	}
	clear(p.cameras)
	if p.flow = flow; p.shown != nil {
		p.display(p.shown)
		p.Update()
	}
}
