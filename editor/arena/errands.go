package arena

import (
	"math"

	"github.com/espalier-bt/espalier/editor/preview"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
)

const (
	tickSeconds = float64(preview.TickLength) / 1e9
	// slack forgives rounding when a body has gone exactly as far as it had to.
	slack = 1e-6
	// walkRadius is how near a method that walks must come.
	walkRadius = 0.5
)

var failure = meta.IntValue(meta.Status, int64(runtime.Failure))

// stops gives the errand that each of the runtime's calls cuts short.
var stops = map[string]Errand{"StopMoving": Moving, "StopRotating": Turning, "StopAnimation": Animating, "StopTask": Working}

// play does what a game task asks of a body in a tick. It reports whether the call was one.
func (s Scene) play(b *Body, call runtime.Call, tick int64) (answer meta.Value, played bool, err error) {
	name := call.Method.Name
	if errand, stop := stops[name]; stop {
		if len(call.Args) == 0 || call.Args[0].Text() == b.Doing[errand].Name {
			b.Doing[errand] = Activity{}
		}
		return meta.Value{}, true, nil
	}
	switch name {
	case "PlayAnimation":
		return status(b.perform(Animating, call.Args[0].Text(), call.Args[1].Bool(), tick)), true, nil
	case "CustomTask":
		return status(b.perform(Working, call.Args[0].Text(), false, tick)), true, nil
	case "MoveTo", "RotateTo", "IsAtLocation":
	default:
		return meta.Value{}, false, nil
	}
	goal, err := s.locate(b, call.Args[0])
	switch margin := max(call.Args[1].Float(), 0) + slack; {
	case err != nil:
		return meta.Value{}, true, err
	case name == "MoveTo":
		return status(b.move(goal, margin, tick)), true, nil
	case name == "RotateTo":
		return status(b.rotate(goal, margin, tick)), true, nil
	default:
		return meta.BoolValue(b.Distance(goal.Goal) <= margin), true, nil
	}
}

// walk makes a method move a body: to what its sensor names, else to what its first argument does, else to the nearest player.
func (s Scene) walk(b *Body, sensor Sensor, args []meta.Value, tick int64) meta.Value {
	if sensor.Of == "" && len(args) > 0 {
		if goal, err := s.locate(b, args[0]); err == nil {
			return status(b.move(goal, walkRadius, tick))
		}
	}
	if other := s.Sensed(b, sensor); other != nil {
		return status(b.move(Activity{Name: other.Thing.Name, Goal: other.Point}, walkRadius, tick))
	}
	return failure
}

func status(over bool) meta.Value {
	if over {
		return meta.IntValue(meta.Status, int64(runtime.Success))
	}
	return meta.IntValue(meta.Status, int64(runtime.Running))
}

// locate finds a task's target, which is a point or names a thing.
func (s Scene) locate(b *Body, target meta.Value) (Activity, error) {
	if kind := target.Type().Kind; kind.IsReference() || kind == meta.KindEnum || kind == meta.KindString {
		if other := s.Find(target.Text()); other != nil {
			return Activity{Name: other.Thing.Name, Goal: other.Point}, nil
		}
		return Activity{}, diag.Say("nothing in the arena is named %s", target.Text())
	}
	at, ok := pointOf(target)
	if !ok {
		return Activity{}, diag.Say("%s is no place in the arena", target.Phrase())
	}
	goal := Activity{Goal: at}
	if there := s.nearest(b, func(other *Body) bool { return other.Distance(at) < 0.01 }); there != nil {
		goal.Name = there.Thing.Name
	}
	return goal, nil
}

// pursue makes one step towards a goal, unless the body is there or has made its step in this tick.
func (b *Body) pursue(errand Errand, goal Activity, tick int64, there func() bool, step func()) bool {
	if goal.Last = b.Doing[errand].Last; !there() && goal.Last != tick {
		goal.Last = tick
		step()
	}
	goal.Busy = !there()
	b.Doing[errand] = goal
	return !goal.Busy
}

// move walks straight to a goal, and turns towards it meanwhile unless a Rotate To has the say.
func (b *Body) move(goal Activity, radius float64, tick int64) bool {
	return b.pursue(Moving, goal, tick, func() bool { return b.Distance(goal.Goal) <= radius }, func() {
		if !b.Doing[Turning].Busy {
			b.turn(goal.Goal)
		}
		b.Point = b.Ahead(b.bearing(goal.Goal), min(b.Thing.Speed*tickSeconds, b.Distance(goal.Goal)-radius+slack))
	})
}

func (b *Body) rotate(goal Activity, precision float64, tick int64) bool {
	return b.pursue(Turning, goal, tick, func() bool { return math.Abs(b.offBy(goal.Goal)) <= precision }, func() { b.turn(goal.Goal) })
}

func (b *Body) turn(to Point) {
	most := b.Thing.TurnRate * tickSeconds
	b.Heading = math.Remainder(b.Heading+max(-most, min(b.offBy(to), most)), 360)
}

// offBy returns the degrees by which a body must turn anticlockwise to face a point.
func (b *Body) offBy(p Point) float64 {
	if b.Distance(p) < slack {
		return 0
	}
	return math.Remainder(b.bearing(p)-b.Heading, 360)
}

// perform goes on with an animation or task, or starts it in the place of another.
func (b *Body) perform(errand Errand, name string, looping bool, tick int64) (over bool) {
	a := &b.Doing[errand]
	if !a.Busy || a.Name != name {
		*a = Activity{Name: name, Busy: true, Last: tick}
	} else if a.Last != tick {
		a.Ticks, a.Last = a.Ticks+1, tick
	}
	rounds := float64(a.Ticks)*tickSeconds/b.Thing.Length(name) + slack
	a.Progress, a.Busy = float32(math.Mod(rounds, 1)), looping || rounds < 1
	return !a.Busy
}
