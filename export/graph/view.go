package graph

const (
	minZoom   = 0.02
	maxZoom   = 3
	fitMargin = 20
)

// A View maps scene coordinates to a viewport's: viewport = scene*Zoom + Offset.
type View struct {
	Offset Point
	Zoom   float32
}

// ToScene converts a point of the viewport.
func (v View) ToScene(p Point) Point { return p.Sub(v.Offset).Mul(1 / v.Zoom) }

// ToViewport converts a rectangle of the scene.
func (v View) ToViewport(r Rect) Rect {
	at := v.point(r.Corner())
	return Rect{at.X, at.Y, r.W * v.Zoom, r.H * v.Zoom}
}

func (v View) point(p Point) Point { return p.Mul(v.Zoom).Add(v.Offset) }

// Scaled returns the same view for a viewport with k times as many pixels across.
func (v View) Scaled(k float32) View { return View{v.Offset.Mul(k), v.Zoom * k} }

// Panned returns the view with its content moved.
func (v View) Panned(by Point) View { return View{v.Offset.Add(by), v.Zoom} }

// ZoomedAt multiplies the zoom, within its limits, and keeps the content under pivot in place.
func (v View) ZoomedAt(pivot Point, factor float32) View {
	zoom := clamp(v.Zoom*factor, minZoom, maxZoom)
	return View{pivot.Sub(v.ToScene(pivot).Mul(zoom)), zoom}
}

// Fit centres r in a viewport of the given size, at no more than its natural size.
func Fit(r Rect, size Point) View {
	zoom := clamp(min((size.X-2*fitMargin)/max(r.W, 1), (size.Y-2*fitMargin)/max(r.H, 1)), minZoom, 1)
	return View{size.Mul(0.5).Sub(r.Center().Mul(zoom)), zoom}
}

// Revealing pans as little as it takes to bring r into a viewport of the given size.
func (v View) Revealing(r Rect, size Point) View {
	seen := v.ToViewport(r).grown(fitMargin / 2)
	return v.Panned(Point{
		X: max(-seen.X, min(0, size.X-seen.right())),
		Y: max(-seen.Y, min(0, size.Y-seen.bottom())),
	})
}

// Shows reports whether all of r is in a viewport of the given size, clear of its edges.
func (v View) Shows(r Rect, size Point) bool { return v.Revealing(r, size) == v }

// Keeping centres r if it has left the viewport but would fit, and keeps the zoom.
func (v View) Keeping(r Rect, size Point) View {
	if centred := (View{size.Mul(0.5).Sub(r.Center().Mul(v.Zoom)), v.Zoom}); !v.Shows(r, size) && centred.Shows(r, size) {
		return centred
	}
	return v
}
