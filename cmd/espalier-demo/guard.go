package main

import (
	"math"

	"github.com/espalier-bt/espalier/runtime"
)

// Place is somewhere along the wall.
type Place int

var places = []struct {
	name string
	at   float64
}{{"Gate", 0}, {"Tower", 20}, {"Barracks", 8}}

// Guard is the struct behind the workspace's type of that name.
type Guard struct {
	Health int
	name   string
	at     float64
	castle *castle
}

func (g *Guard) tell(format string, args ...any) { g.castle.tell(g.name, format, args...) }

func (g *Guard) Say(line string)    { g.tell("says %q", line) }
func (g *Guard) OpenGate()          { g.tell("opens the gate") }
func (g *Guard) CloseGate()         { g.tell("closes the gate") }
func (g *Guard) SeesIntruder() bool { return g.castle.hasIntruder() }

func (g *Guard) LookAround() runtime.Status {
	g.tell("looks around")
	return runtime.Success
}

// walk is the life cycle of MoveTo.
type walk struct{ Place Place }

func (w *walk) Ready(*Guard, runtime.Node) bool { return w.Place >= 0 && int(w.Place) < len(places) }

func (w *walk) Enter(g *Guard, _ runtime.Node) { g.tell("sets off for the %s", places[w.Place].name) }

func (w *walk) Execute(g *Guard, _ runtime.Node) runtime.Status {
	const stride = 0.8
	way := places[w.Place].at - g.at
	if math.Abs(way) <= stride {
		g.at += way
		return runtime.Success
	}
	g.at += math.Copysign(stride, way)
	return runtime.Running
}

func (w *walk) Exit(g *Guard, _ runtime.Node, _ runtime.Status, aborted bool) {
	if aborted {
		g.tell("stops short")
	}
}

// search is the life cycle of Search.
type search struct {
	Speed  float32
	combed float64
}

func (s *search) Enter(g *Guard, _ runtime.Node) {
	s.combed = 0
	g.tell("searches the yard")
}

func (s *search) Execute(*Guard, runtime.Node) runtime.Status {
	const yard = 3 // metres
	if s.combed += float64(s.Speed) * frameLength.Seconds(); s.combed < yard {
		return runtime.Running
	}
	return runtime.Success
}
