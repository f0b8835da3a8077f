package main

import (
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/espalier-bt/espalier/runtime"
)

func bindings() []runtime.Binding {
	return []runtime.Binding{
		runtime.Bind[Guard]("Guard", runtime.Action[walk, *Guard]("MoveTo"), runtime.Action[search, *Guard]("Search")),
		runtime.Bind[Sentry]("Sentry"),
		runtime.Bind[Dog]("Dog"),
	}
}

// castle is the game: guards on a wall, and two sentries and a dog in the yard below.
type castle struct {
	world    *runtime.World
	log      *log.Logger
	keys     keys
	sentries []*Sentry
	dog      *Dog
	intruder *thing
}

// keys are the game's handles on the blackboards. They are made once, and serve all agents.
type keys struct {
	target, master, stranger runtime.Key[*thing]
	lastSeen                 runtime.Key[runtime.Vector]
	alarm                    runtime.Key[bool]
}

func (c *castle) findKeys(library *runtime.Library) error {
	var errs [5]error
	c.keys.target, errs[0] = runtime.NewKey[*thing](library, "Watch", "target")
	c.keys.lastSeen, errs[1] = runtime.NewKey[runtime.Vector](library, "Watch", "lastSeen")
	c.keys.alarm, errs[2] = runtime.NewKey[bool](library, "Watch", "alarm")
	c.keys.master, errs[3] = runtime.NewKey[*thing](library, "Yard", "master")
	c.keys.stranger, errs[4] = runtime.NewKey[*thing](library, "Yard", "stranger")
	return errors.Join(errs[:]...)
}

func (c *castle) populate(guards int) error {
	for i := range guards {
		if _, err := c.world.Spawn(&Guard{Health: 100, name: fmt.Sprint("guard ", i+1), at: float64(3 * i % 20), castle: c}, "guard"); err != nil {
			return err
		}
	}
	_, err := c.world.Spawn(&Guard{Health: 100, name: "gatekeeper", castle: c}, "gatekeeper")
	return errors.Join(err,
		c.addSentry("sentry 1", "sentry/observers", runtime.Vector{X: -6}),
		c.addSentry("sentry 2", "sentry/conditional_aborts", runtime.Vector{X: 6}),
		c.addDog())
}

// hasIntruder is true for three seconds in every twenty.
func (c *castle) hasIntruder() bool { return c.world.Now()%(20*time.Second) >= 17*time.Second }

// update is the game's own part of a frame, before the agents tick.
func (c *castle) update() error {
	if !c.hasIntruder() {
		c.intruder = nil
	} else if c.intruder == nil {
		c.intruder = &thing{at: runtime.Vector{Y: 3}}
		c.tell("an intruder", "climbs into the yard")
	}
	for _, s := range c.sentries {
		s.update()
	}
	return c.dog.update()
}

func (c *castle) tell(who, format string, args ...any) {
	c.log.Printf("%6.1f s  %s %s", c.world.Now().Seconds(), who, fmt.Sprintf(format, args...))
}
