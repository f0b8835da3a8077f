package arena

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta/diag"
)

const (
	farthest   = 1e6
	mostThings = 200
	// usualLength is how many seconds an animation or custom task takes unless its agent says otherwise.
	usualLength = 1
)

// A Kind is a sort of thing.
type Kind string

// The kinds. Only an agent runs a tree; the others stay where the designer puts them.
const (
	Agent  Kind = "agent"
	Player Kind = "player"
	Marker Kind = "marker"
)

// A Pose is where a thing stands and where it looks.
type Pose struct {
	Point
	Heading float64 `json:"heading,omitempty"`
}

// Rounded returns the pose to a tenth of a unit and a whole degree.
func (p Pose) Rounded() Pose {
	return Pose{Point{math.Round(p.X*10) / 10, math.Round(p.Y*10) / 10}, math.Round(p.Heading)}
}

// A Thing is an agent, player or marker as it is set up. All after its pose is an agent's.
type Thing struct {
	Name string `json:"name"`
	Kind Kind   `json:"kind"`
	Pose
	// Tree is empty for the tree that is played.
	Tree string `json:"tree,omitempty"`
	// Speed is in units and TurnRate in degrees, a second.
	Speed    float64 `json:"speed,omitempty"`
	TurnRate float64 `json:"turn_rate,omitempty"`
	// Lengths holds the seconds that animations and custom tasks take, by name.
	Lengths map[string]float64 `json:"lengths,omitempty"`
	Sensors []Sensor           `json:"sensors,omitempty"`
}

// NewThing returns a thing with the usual settings.
func NewThing(kind Kind, name string, at Point) Thing {
	t := Thing{Name: name, Kind: kind, Pose: Pose{Point: at}}
	if kind == Agent {
		t.Speed, t.TurnRate = 3, 270
	}
	return t
}

// Length returns how many seconds an animation or custom task takes.
func (t *Thing) Length(name string) float64 { return cmp.Or(t.Lengths[name], usualLength) }

func positive(n float64) bool { return n > 0 && n <= farthest }

func (t *Thing) check() error {
	switch {
	case strings.TrimSpace(t.Name) == "":
		return diag.Say("it needs a name")
	case t.Kind != Agent && t.Kind != Player && t.Kind != Marker:
		return diag.Say("its kind must be agent, player or marker")
	case !t.valid() || math.IsNaN(t.Heading) || math.IsInf(t.Heading, 0):
		return diag.Say("its place and facing must be numbers, within a million units of the middle")
	case t.Kind == Agent && !(positive(t.Speed) && positive(t.TurnRate)):
		return diag.Say("its speed and turn rate must be above 0")
	}
	for _, seconds := range t.Lengths {
		if !positive(seconds) {
			return diag.Say("the length of an animation or task must be above 0")
		}
	}
	for _, sensor := range t.Sensors {
		if err := sensor.check(); err != nil {
			return err
		}
	}
	return nil
}

// A Setup is what stands in an arena at the start. Its first agent is the one that the preview plays.
// Its methods return changed copies, so that the scenes of earlier ticks can share it.
type Setup []Thing

// Find returns the thing of a name, or nil.
func (s Setup) Find(name string) *Thing {
	if at := s.index(name); at >= 0 {
		return &s[at]
	}
	return nil
}

func (s Setup) index(name string) int {
	return slices.IndexFunc(s, func(t Thing) bool { return t.Name == name })
}

// Lead returns the name of the agent that the preview plays, or "" if the arena is empty.
func (s Setup) Lead() string {
	if at := slices.IndexFunc(s, func(t Thing) bool { return t.Kind == Agent }); at >= 0 {
		return s[at].Name
	}
	return ""
}

// FreeName returns a name, with a number if it is taken.
func (s Setup) FreeName(name string) string {
	free := name
	for i := 2; s.Find(free) != nil; i++ {
		free = fmt.Sprint(name, " ", i)
	}
	return free
}

// With puts a thing in the place of the named one, or else at the end. Sensors follow a change of name.
func (s Setup) With(name string, t Thing) Setup {
	at := s.index(name)
	if at < 0 {
		return append(slices.Clone(s), t)
	}
	changed := slices.Clone(s)
	changed[at] = t
	for i := range changed {
		changed[i].Sensors = slices.Clone(changed[i].Sensors)
		for j, sensor := range changed[i].Sensors {
			if sensor.Of == name {
				changed[i].Sensors[j].Of = t.Name
			}
		}
	}
	return changed
}

// Without leaves out a thing, and the sensors that read it.
func (s Setup) Without(name string) (rest Setup) {
	for _, t := range s {
		if t.Name != name {
			t.Sensors = slices.DeleteFunc(slices.Clone(t.Sensors), func(sensor Sensor) bool { return sensor.Of == name })
			rest = append(rest, t)
		}
	}
	return rest
}

// check returns the first reason why the set-up cannot be used.
func (s Setup) check() error {
	if len(s) > mostThings {
		return diag.Say("an arena holds at most %d things", mostThings)
	} else if len(s) > 0 && s.Lead() == "" {
		return diag.Say("an arena needs an agent")
	}
	for i := range s {
		err := s[i].check()
		if s.index(s[i].Name) != i {
			err = diag.Say("another thing has that name")
		}
		for _, sensor := range s[i].Sensors {
			if sensor.Of != "" && s.Find(sensor.Of) == nil {
				err = diag.Say("a sensor reads %s, which is not in the arena", sensor.Of)
			}
		}
		if err != nil {
			return diag.Say("%q in the arena: %s", s[i].Name, diag.Because(err))
		}
	}
	return nil
}
