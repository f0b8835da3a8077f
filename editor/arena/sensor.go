package arena

import (
	"math"
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// A Sense is what a sensor measures.
type Sense string

// The senses.
const (
	Position Sense = "position"
	Distance Sense = "distance"
	InSight  Sense = "in_sight"
	// Walk is for trees with no game tasks: a method that returns a status moves the agent, and says how that goes.
	Walk Sense = "walk"
)

// Senses lists those that can be given as a type, or all for nil.
func Senses(t *meta.Type) []Sense {
	return slices.DeleteFunc([]Sense{Position, Distance, InSight, Walk}, func(s Sense) bool { return t != nil && !s.fits(t) })
}

// fits reports whether a sense can be given as a type.
func (s Sense) fits(t *meta.Type) bool {
	_, isPoint := t.Axes()
	switch s {
	case Walk:
		return t.Same(meta.Status)
	case Distance:
		return t.Kind.IsNumber()
	case InSight:
		return t.Kind == meta.KindBool || isPoint || t.Kind == meta.KindObject
	}
	return isPoint || t.Kind == meta.KindObject
}

// An Outlet is where a sensor's reading goes. One of its fields is set.
type Outlet struct {
	// Variable is a key or property, which is written before each tick.
	Variable string `json:"variable,omitempty"`
	// Method and Service are answered when the tree calls them.
	Method  string `json:"method,omitempty"`
	Service string `json:"service,omitempty"`
}

// Name returns the name of the variable, method or service.
func (o Outlet) Name() string { return o.Variable + o.Method + o.Service }

// A Sensor tells an agent's tree something about the scene.
type Sensor struct {
	Outlet
	Sense Sense `json:"sense"`
	// Of names the thing that is sensed. If it is empty, that is the nearest player.
	Of string `json:"of,omitempty"`
	// Range and Angle are the length and the whole width of the cone of sight.
	Range float64 `json:"range,omitempty"`
	Angle float64 `json:"angle,omitempty"`
}

func (s Sensor) check() error {
	switch name := s.Name(); {
	case name == "" || name != s.Variable && name != s.Method && name != s.Service:
		return diag.Say("a sensor needs one variable, method or service")
	case !slices.Contains(Senses(nil), s.Sense):
		return diag.Say("the sense of a sensor must be position, distance, in_sight or walk")
	case s.Sense == Walk && s.Method == "":
		return diag.Say("only a method can walk")
	case s.Sense == InSight && !(positive(s.Range) && s.Angle > 0 && s.Angle <= 360):
		return diag.Say("sight needs a range above 0, and an angle above 0 and up to 360")
	}
	return nil
}

// Sensed returns the body that a sensor of an agent finds, or nil.
func (s Scene) Sensed(agent *Body, sensor Sensor) *Body {
	if sensor.Of == agent.Thing.Name {
		return agent
	}
	return s.nearest(agent, func(b *Body) bool {
		meant := b.Thing.Name == sensor.Of || sensor.Of == "" && b.Thing.Kind == Player
		return meant && (sensor.Sense != InSight || agent.Distance(b.Point) <= sensor.Range && math.Abs(agent.offBy(b.Point)) <= sensor.Angle/2)
	})
}

// read returns a sensor's reading as a type. It is the zero Value for the place or distance of nothing.
func (s Scene) read(agent *Body, sensor Sensor, t *meta.Type) (meta.Value, error) {
	switch found := s.Sensed(agent, sensor); {
	case !sensor.Sense.fits(t):
		return meta.Value{}, diag.Say("the sensor for %s cannot give the type %s", sensor.Name(), t.Name)
	case t.Kind == meta.KindBool:
		return meta.BoolValue(found != nil), nil
	case t.Kind == meta.KindObject && found == nil:
		return meta.Zero(t), nil
	case t.Kind == meta.KindObject:
		return meta.ReferenceValue(t, found.Thing.Name), nil
	case found == nil:
		return meta.Value{}, nil
	case sensor.Sense == Distance:
		return number(t, agent.Distance(found.Point)), nil
	default:
		return found.as(t), nil
	}
}
