package main

import "github.com/espalier-bt/espalier/runtime"

// Sentry is the struct behind both sentry trees.
type Sentry struct{ body }

func (c *castle) addSentry(name, tree string, at runtime.Vector) (err error) {
	s := &Sentry{body{thing: thing{at}, name: name, castle: c, speed: 3}}
	s.agent, err = c.world.Spawn(s, tree)
	c.sentries = append(c.sentries, s)
	return err
}

// update has the sentry think in every frame during an alarm, and in one frame of four otherwise.
func (s *Sentry) update() {
	interval := 4
	if s.castle.keys.alarm.Get(s.agent) {
		interval = 1
	}
	if s.agent.Interval() != interval {
		s.agent.SetInterval(interval)
	}
}

// RunService carries out the Game Services of sentry/observers.
func (s *Sentry) RunService(service runtime.Service) {
	switch keys := s.castle.keys; service.Name {
	case "Sight":
		keys.target.Set(service.Agent, s.Intruder())
	case "Track":
		if s.SeesIntruder() {
			keys.lastSeen.Set(service.Agent, s.IntruderPosition())
		}
	}
}

// SeesIntruder and the two methods after it are what sentry/conditional_aborts asks instead.
func (s *Sentry) SeesIntruder() bool { return s.Intruder() != nil }

func (s *Sentry) Intruder() *thing {
	const sight = 7 // metres
	if intruder := s.castle.intruder; intruder != nil {
		if distance, _ := s.wayTo(intruder.at); distance <= sight {
			return intruder
		}
	}
	return nil
}

func (s *Sentry) IntruderPosition() runtime.Vector {
	if intruder := s.Intruder(); intruder != nil {
		return intruder.at
	}
	return s.at
}
