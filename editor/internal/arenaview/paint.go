package arenaview

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"github.com/espalier-bt/espalier/editor/arena"
	"github.com/espalier-bt/espalier/export/graph"
)

const (
	bodyRadius = 10
	// closestLines is how near the lines of the grid may be on the screen.
	closestLines = 14
	crowded      = 64
	// wordsAway is how far an agent's first line of words is from its middle.
	wordsAway = bodyRadius + 21

	above, below = -1, 1
)

var agentTones = [...]graph.Tone{graph.Blue, graph.Violet, graph.Teal, graph.Pink, graph.Cyan, graph.Indigo}

// A picture is what the field shows.
type picture struct {
	scene arena.Scene
	// earlier holds the scenes of the last few ticks, latest first, for footprints.
	earlier []arena.Scene
	// actions words what each agent does, by name.
	actions map[string]string
	watched uint64
}

// A painting is one paint of a picture in progress.
type painting struct {
	brush
	picture
	camera  camera
	palette graph.Palette
	hovered string
}

func (p painting) paint() {
	p.ground()
	layers := []func(*arena.Body, color.NRGBA){p.sight, p.tracks, p.words, p.figure}
	for _, layer := range layers {
		for _, kind := range []arena.Kind{arena.Marker, arena.Agent, arena.Player} {
			count := 0
			for i := range p.scene {
				if b := &p.scene[i]; b.Thing.Kind == kind {
					layer(b, p.ink(kind, count))
					count++
				}
			}
		}
	}
}

func (p painting) ink(kind arena.Kind, nth int) color.NRGBA {
	switch kind {
	case arena.Player:
		return p.palette.Success
	case arena.Marker:
		return p.palette.Tones[graph.Orange]
	}
	return p.palette.Tones[agentTones[nth%len(agentTones)]]
}

func (p painting) ground() {
	bounds := p.img.Rect
	draw.Draw(p.img, bounds, image.NewUniform(p.palette.Canvas), image.Point{}, draw.Src)
	units := math.Pow(5, math.Ceil(math.Log(closestLines/p.camera.scale)/math.Log(5)))
	step, origin := units*p.camera.scale*float64(p.density), p.camera.toScreen(arena.Point{}).Mul(p.density)
	rule := func(origin float32, extent int, line func(at int) image.Rectangle) {
		for n := math.Ceil(-float64(origin) / step); float64(origin)+n*step < float64(extent); n++ {
			ink := p.palette.Grid
			if math.Mod(n, 5) != 0 {
				ink.A = 0x58
			}
			draw.Draw(p.img, line(int(float64(origin)+n*step)), image.NewUniform(ink), image.Point{}, draw.Over)
		}
	}
	rule(origin.X, bounds.Dx(), func(x int) image.Rectangle { return image.Rect(x, 0, x+1, bounds.Dy()) })
	rule(origin.Y, bounds.Dy(), func(y int) image.Rectangle { return image.Rect(0, y, bounds.Dx(), y+1) })
}

// sight draws an agent's cones, in red while they hold what they look for.
func (p painting) sight(b *arena.Body, ink color.NRGBA) {
	var drawn []arena.Sensor
	for _, sensor := range b.Thing.Sensors {
		if sensor.Outlet = (arena.Outlet{}); sensor.Sense != arena.InSight || slices.Contains(drawn, sensor) {
			continue
		}
		drawn = append(drawn, sensor)
		tint := ink
		if p.scene.Sensed(b, sensor) != nil {
			tint = p.palette.Error
		}
		p.cone(p.camera.toScreen(b.Point), direction(b.Heading), float32(sensor.Range*p.camera.scale), sensor.Angle, tint)
	}
}

// tracks draws where an agent has been, and where it is going.
func (p painting) tracks(b *arena.Body, ink color.NRGBA) {
	last := b.Point
	for age, scene := range p.earlier {
		if then := scene.Find(b.Thing.Name); then != nil && b.Thing.Kind == arena.Agent && then.Distance(last) > 0.01 {
			p.disc(p.camera.toScreen(then.Point), 2, ink, 0.6*(1-float32(age)/float32(len(p.earlier))))
			last = then.Point
		}
	}
	if way := b.Doing[arena.Moving]; way.Busy {
		p.dashes(p.camera.toScreen(b.Point), p.camera.toScreen(way.Goal), ink)
		p.arc(p.camera.toScreen(way.Goal), 4, 1.5, 1, ink, 0.8)
	}
}

func (p painting) figure(b *arena.Body, ink color.NRGBA) {
	at := p.camera.toScreen(b.Point)
	if b.Thing.Name == p.hovered {
		p.disc(at, bodyRadius+7, ink, 0.22)
	}
	switch b.Thing.Kind {
	case arena.Marker:
		p.diamond(at, 9, ink)
		p.diamond(at, 6.5, p.palette.Canvas)
		p.diamond(at, 3.5, ink)
	case arena.Player:
		p.disc(at, bodyRadius+1.5, p.palette.Canvas, 1)
		p.disc(at, bodyRadius, ink, 1)
		p.disc(at.Sub(pt(0, 3)), 2.8, p.palette.Canvas, 1)
		p.box(at.Add(pt(0, 3.6)), pt(4.8, 2.4), 2.4, p.palette.Canvas, 1)
	case arena.Agent:
		p.agent(b, at, ink)
	}
}

func (p painting) agent(b *arena.Body, at graph.Point, ink color.NRGBA) {
	ahead := direction(b.Heading)
	if b.ID != 0 && b.ID == p.watched {
		p.arc(at, bodyRadius+3.5, 1.5, 1, p.palette.Text, 0.9)
	}
	for _, errand := range []arena.Errand{arena.Animating, arena.Working} {
		if a := b.Doing[errand]; a.Busy {
			p.arc(at, bodyRadius+8, 3, 1, p.palette.Running, 0.25)
			p.arc(at, bodyRadius+8, 3, a.Progress, p.palette.Running, 1)
		}
	}
	p.disc(at, bodyRadius+1.5, p.palette.Canvas, 1)
	p.pointer(at.Add(ahead.Mul(bodyRadius*1.75)), ahead, bodyRadius*1.4, ink)
	p.disc(at, bodyRadius, ink, 1)
	for _, side := range []float64{-42, 42} {
		p.disc(at.Add(direction(b.Heading+side).Mul(5.5)), 2.1, p.palette.Canvas, 1)
	}
}

func (p painting) words(b *arena.Body, _ color.NRGBA) {
	at, name := p.camera.toScreen(b.Point), b.Thing.Name
	switch b.Thing.Kind {
	case arena.Marker:
		p.markerName(b)
	case arena.Player:
		p.label(name, at.Add(pt(0, (bodyRadius+11)*p.freeSide(b, below))), true, p.palette.Text)
	case arena.Agent:
		side := p.freeSide(b, above)
		at.Y += wordsAway * side
		if action := p.actions[name]; action != "" {
			p.caption(action, at, p.palette.Text, p.palette.Running, p.palette.Card)
			at.Y += (captionDepth + 1) * side
		}
		p.label(name, at, true, p.palette.Text)
	}
}

// markerName gives way to the agents' words: it changes sides, or is left out until the marker is hovered.
func (p painting) markerName(b *arena.Body) {
	name, side := b.Thing.Name, p.freeSide(b, below)
	for _, side := range []float32{side, -side} {
		at := p.camera.toScreen(b.Point).Add(pt(0, 18*side))
		if name == p.hovered || !p.overprints(name, at) {
			p.label(name, at, false, p.palette.Muted)
			return
		}
	}
}

// overprints reports whether a label about a point would touch an agent's name or action.
func (p painting) overprints(text string, at graph.Point) bool {
	width := func(text string) float32 {
		_, width := p.letters.Measure(text, textSize, true, widestText)
		return width
	}
	for i := range p.scene {
		b := &p.scene[i]
		way := at.Sub(p.camera.toScreen(b.Point))
		if b.Thing.Kind != arena.Agent || abs(way.Y) > wordsAway+2*captionDepth {
			continue
		}
		if abs(way.X) < (width(text)+max(width(b.Thing.Name), width(p.actions[b.Thing.Name])))/2+8 && way.Y*p.freeSide(b, above) > wordsAway-captionDepth {
			return true
		}
	}
	return false
}

// freeSide puts a body's words on the side away from its nearest neighbour, if that is close enough to be in their way.
func (p painting) freeSide(b *arena.Body, usual float32) float32 {
	side, nearest := usual, float32(crowded)
	for _, other := range p.scene {
		way := p.camera.toScreen(other.Point).Sub(p.camera.toScreen(b.Point))
		if distance := way.Length(); distance < nearest && abs(way.Y) > 1 {
			side, nearest = -way.Y/abs(way.Y), distance
		}
	}
	return side
}
