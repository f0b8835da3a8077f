package board

import "github.com/espalier-bt/espalier/export/graph"

// Held returns the view, and whether the user chose it.
func (c *Camera) Held() (graph.View, bool) { return c.view, c.held }

// Hold sets the view as if the user had chosen it, within the limits of the zoom.
func (c *Camera) Hold(view graph.View) { c.view, c.held = view.ZoomedAt(graph.Point{}, 1), true }
