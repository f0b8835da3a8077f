package arena

import (
	"path"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/workspace"
)

// NewSensor returns the sensor that an outlet most likely wants.
func NewSensor(offer Offer) Sensor {
	switch {
	case Walk.fits(offer.Type):
		return Sensor{Outlet: offer.Outlet, Sense: Walk}
	case Distance.fits(offer.Type):
		return Sensor{Outlet: offer.Outlet, Sense: Distance}
	case offer.Type.Kind == meta.KindStruct && offer.Service == "":
		return Sensor{Outlet: offer.Outlet, Sense: Position}
	}
	return Sensor{Outlet: offer.Outlet}.Sensing(InSight)
}

// Sensing returns the sensor with another sense, and with the usual cone if it needs one.
func (s Sensor) Sensing(sense Sense) Sensor {
	if s.Sense == sense {
		return s
	}
	if s.Sense, s.Range, s.Angle = sense, 0, 0; sense == InSight {
		s.Range, s.Angle = 6, 90
	}
	return s
}

// Suggest returns a first arena for a tree: its agent, a player, a sensor
// for each Game Service, and a marker for each key that starts at a place.
func Suggest(tree *workspace.Document, player string) Setup {
	setup := Setup{NewThing(Agent, path.Base(tree.Name()), Point{})}
	setup = append(setup, NewThing(Player, setup.FreeName(player), Point{Y: -8}))
	for _, offer := range NeedsOf(tree).Offers {
		if offer.Service != "" {
			setup[0].Sensors = append(setup[0].Sensors, NewSensor(offer))
		}
		if _, name, isKey := strings.Cut(offer.Variable, "::"); isKey {
			if at, ok := startOf(tree.Scope().Blackboard.Key(name)); ok {
				marker := NewThing(Marker, setup.FreeName(name), at)
				setup[0].Sensors = append(setup[0].Sensors, Sensor{Outlet: offer.Outlet, Sense: Position, Of: marker.Name})
				setup = append(setup, marker)
			}
		}
	}
	return setup
}

func startOf(key *meta.Key) (Point, bool) {
	if key == nil || key.Default == "" {
		return Point{}, false
	}
	value, err := key.DefaultValue()
	if err != nil {
		return Point{}, false
	}
	return pointOf(value)
}
