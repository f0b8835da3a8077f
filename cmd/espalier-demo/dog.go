package main

import (
	"errors"
	"time"

	"github.com/espalier-bt/espalier/runtime"
)

const (
	fetchTree = "dog/fetch"
	// orderPriority is above the dog's whims and below its barking.
	orderPriority = 1
)

// Dog decides with the tree dog/dog, and acts through its command queue.
type Dog struct {
	body
	Hunger, Tiredness float32
	doing             string
}

func (c *castle) addDog() (err error) {
	c.dog = &Dog{body: body{name: "the dog", castle: c, speed: 5}}
	if c.dog.agent, err = c.world.Spawn(c.dog, "dog/dog"); err != nil {
		return err
	}
	c.dog.agent.SetInterval(2)
	c.keys.master.Set(c.dog.agent, &thing{at: runtime.Vector{Y: -2}})
	return nil
}

// update also plays the master, who throws a ball every twelve seconds and wants the dog to sit afterwards.
func (d *Dog) update() error {
	d.Hunger, d.Tiredness = min(d.Hunger+0.3, 100), min(d.Tiredness+0.2, 100)
	d.castle.keys.stranger.Set(d.agent, d.castle.intruder)
	if d.castle.world.Now()%(12*time.Second) != 4*time.Second {
		return nil
	}
	d.castle.tell("the master", "throws a ball")
	_, fetchErr := d.agent.Queue().Push(fetchTree, orderPriority, &thing{at: runtime.Vector{X: 8, Y: -6}})
	_, sitErr := d.agent.Queue().Push("Sit", orderPriority)
	return errors.Join(fetchErr, sitErr)
}

func (d *Dog) Sniff() runtime.Status { return d.spend("sniffs about") }
func (d *Dog) Sit() runtime.Status   { return d.spend("sits") }
func (d *Dog) Bark() runtime.Status  { return d.spend("barks") }

func (d *Dog) Eat() runtime.Status {
	d.Hunger = max(d.Hunger-5, 0)
	return d.spend("eats")
}

func (d *Dog) Nap() runtime.Status {
	d.Tiredness = max(d.Tiredness-5, 0)
	return d.spend("naps")
}

// spend runs for two seconds. A method is not told when it is aborted; for that, give it a life cycle, as walk has.
func (d *Dog) spend(doing string) runtime.Status {
	now := d.castle.world.Now()
	if d.doing != doing {
		d.tell("%s", doing)
		d.doing, d.busyUntil = doing, now+2*time.Second
	}
	if now < d.busyUntil {
		return runtime.Running
	}
	d.doing = ""
	return runtime.Success
}

// RunTask carries out the Custom Tasks of dog/fetch.
func (d *Dog) RunTask(name, _ string, _ bool) runtime.Status {
	switch name {
	case "Grab":
		d.tell("grabs the ball")
	case "Drop":
		d.tell("drops the ball")
	default:
		return runtime.Failure
	}
	return runtime.Success
}

// StopTask has nothing to stop, since both tasks end at once.
func (d *Dog) StopTask(string) {}
