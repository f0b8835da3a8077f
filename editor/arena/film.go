package arena

import "math"

// mostShots bounds a film to about 48 MB. A scene counts as one more, for its slice.
const mostShots = 2_000_000

// A shot is a body in one tick. What seldom changes is in a Body that shots share.
type shot struct {
	x, y, heading float32
	progress      [errands]uint8
	rest          *Body
}

// A film keeps the scenes of past ticks, for showing only.
type film struct {
	first  int64
	scenes [][]shot
	shots  int
}

// keep records a tick's scene, and forgets any later ones.
func (f *film) keep(tick int64, scene Scene) {
	kept := int(max(0, min(tick-f.first, int64(len(f.scenes)))))
	for _, dropped := range f.scenes[kept:] {
		f.shots -= 1 + len(dropped)
	}
	f.scenes, f.first = f.scenes[:kept], tick-int64(kept)
	shots := make([]shot, len(scene))
	for i, b := range scene {
		shots[i] = shot{x: float32(b.X), y: float32(b.Y), heading: float32(b.Heading)}
		for errand, a := range b.Doing {
			shots[i].progress[errand] = uint8(a.Progress * math.MaxUint8)
			b.Doing[errand] = Activity{Name: a.Name, Goal: a.Goal, Busy: a.Busy}
		}
		if b.Pose = (Pose{}); kept > 0 && i < len(f.scenes[kept-1]) && *f.scenes[kept-1][i].rest == b {
			shots[i].rest = f.scenes[kept-1][i].rest
		} else {
			changed := b
			shots[i].rest = &changed
		}
	}
	f.scenes, f.shots = append(f.scenes, shots), f.shots+1+len(shots)
	for f.shots > mostShots {
		f.shots -= 1 + len(f.scenes[0])
		f.scenes[0] = nil
		f.scenes, f.first = f.scenes[1:], f.first+1
	}
}

// at returns a tick's scene, or nil if it is not kept.
func (f *film) at(tick int64) (scene Scene) {
	if tick < f.first || tick-f.first >= int64(len(f.scenes)) {
		return nil
	}
	for _, s := range f.scenes[tick-f.first] {
		b := *s.rest
		b.Pose = Pose{Point{float64(s.x), float64(s.y)}, float64(s.heading)}
		for errand := range b.Doing {
			b.Doing[errand].Progress = float32(s.progress[errand]) / math.MaxUint8
		}
		scene = append(scene, b)
	}
	return scene
}
