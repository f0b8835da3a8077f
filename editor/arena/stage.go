package arena

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
)

// state is all that the coming ticks depend on.
type state struct {
	Tick int64
	// Edition says which of the set-ups applies, so that ticks which are made again come out the same.
	Edition int
	Scene   Scene
}

// Populate implements [preview.Stage].
func (a *Arena) Populate(tree string, spawn func(name, tree string) (*runtime.Agent, error)) error {
	a.now = state{Edition: len(a.editions) - 1, Scene: a.Setup().Scene()}
	for i := range a.now.Scene {
		if b := &a.now.Scene[i]; b.Thing.Kind == Agent {
			agent, err := spawn(b.Thing.Name, cmp.Or(b.Thing.Tree, tree))
			if err != nil {
				return err
			}
			b.ID = agent.ID()
		}
	}
	return nil
}

// BeforeTick implements [preview.Stage]. It films the tick that is over, and writes the sensors' variables.
func (a *Arena) BeforeTick(world *runtime.World) error {
	a.settle(world)
	a.film.keep(a.now.Tick, a.now.Scene)
	a.now.Tick = world.Frame()
	for _, agent := range world.Agents() {
		if b := a.bodyOf(agent); b != nil {
			for _, sensor := range b.Thing.Sensors {
				a.complain(b, a.write(agent, b, sensor))
			}
		}
	}
	untold := errors.Join(a.untold...)
	a.untold = nil
	return untold
}

func (a *Arena) write(agent *runtime.Agent, b *Body, sensor Sensor) error {
	if sensor.Variable == "" {
		return nil
	}
	old, err := agent.Get(sensor.Variable)
	if err != nil {
		return err
	}
	reading, err := a.now.Scene.read(b, sensor, old.Type())
	if reading.Type() == nil || reading.Equal(old) {
		return err
	}
	return agent.Set(sensor.Variable, reading)
}

// complain has an error logged with the next tick. A bad sensor would otherwise be told of ten times a second.
func (a *Arena) complain(b *Body, err error) {
	if err == nil {
		return
	}
	if said := diag.Say("%q in the arena: %s", b.Thing.Name, diag.Because(err)); !a.told[said.String()] {
		a.told[said.String()], a.untold = true, append(a.untold, said)
	}
}

func (a *Arena) bodyOf(agent *runtime.Agent) *Body {
	return a.now.Scene.first(func(b Body) bool { return b.Thing.Kind == Agent && b.ID == agent.ID() })
}

// settle notes where the last tick has left each agent, and ends the errands that its tree has not gone on with.
func (a *Arena) settle(world *runtime.World) {
	for _, agent := range world.Agents() {
		b := a.bodyOf(agent)
		if b == nil {
			continue
		}
		b.Running = Step{}
		if path := agent.Running(); len(path) > 0 {
			b.Running = Step{path[0].Tree, path[0].Node}
		}
		for errand, activity := range b.Doing {
			if !activity.Busy || activity.Last != a.now.Tick {
				b.Doing[errand] = Activity{}
			}
		}
	}
}

// Answer implements [preview.Stage].
func (a *Arena) Answer(call runtime.Call) (meta.Value, bool) {
	b := a.bodyOf(call.Agent)
	if b == nil {
		return meta.Value{}, false
	}
	outlet := Outlet{Method: call.Method.Name}
	if call.Method.Owner == nil && meta.IsGameCall(call.Method.Name) {
		answer, played, err := a.now.Scene.play(b, call, a.now.Tick)
		if a.complain(b, err); err != nil && call.Method.Result.Same(meta.Status) {
			answer = failure
		}
		if played {
			return answer, true
		}
		outlet = Outlet{Service: call.Args[0].Text()}
	}
	at := slices.IndexFunc(b.Thing.Sensors, func(s Sensor) bool { return s.Outlet == outlet })
	if at < 0 {
		return meta.Value{}, false
	}
	sensor := b.Thing.Sensors[at]
	if sensor.Sense == Walk && Walk.fits(call.Method.Result) {
		return a.now.Scene.walk(b, sensor, call.Args, a.now.Tick), true
	}
	reading, err := a.now.Scene.read(b, sensor, call.Method.Result)
	a.complain(b, err)
	return reading, reading.Type() != nil
}

// Save implements [preview.Stage].
func (a *Arena) Save() []byte {
	saved, _ := json.Marshal(a.now) // only a number that is not finite could fail, and none gets in
	return saved
}

// Restore implements [preview.Stage].
func (a *Arena) Restore(saved []byte) error {
	var then state
	if err := json.Unmarshal(saved, &then); err != nil {
		return err
	}
	for i := range then.Scene {
		then.Scene[i].Thing = &a.editions[then.Edition][i]
	}
	a.now = then
	return nil
}
