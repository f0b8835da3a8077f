package engine

import (
	"strconv"
)

// service does something at intervals while its node runs.
type service struct {
	place Place
	do    operation
	// delay is nil for a service that runs every tick.
	delay             func(*run) float64
	onStart, restarts bool

	// While ticking, the next run is at due. Otherwise left is one more than the
	// time that was left, or 0 if the timer has never run.
	ticking   slot[bool]
	due, left slot[int64]
}

func (b *builder) addService(a *attached) {
	s := &service{place: b.place(), onStart: b.Flag("TickOnStart"), restarts: b.Flag("RestartTimer")}
	if b.Class.Name == "GameService" {
		s.do = b.gameService()
	} else if b.Text("Opl") == "" {
		b.required("Opl", reads)
	} else {
		s.do = b.attachedOperation()
	}
	a.services = append(a.services, s)
	if b.Flag("EveryTick") {
		return
	}
	// What is left outlives the reset of a subtree, as it would in place.
	s.delay, s.ticking, s.due, s.left = b.randomDuration("Interval"), keep[bool](b.compiler), keep[int64](b.compiler), keep[int64](b.compiler)
	id := " " + strconv.Itoa(b.source.ID)
	b.node.addPart(part{name: "serving" + id, unit: flagUnit, offset: uintptr(s.ticking)})
	b.node.addPart(part{name: "due" + id, unit: timeUnit, offset: uintptr(s.due), matters: func(inst *instance) bool { return *s.ticking.in(inst) }})
	b.node.addPart(part{name: "left" + id, offset: uintptr(s.left)})
	a.leaving = append(a.leaving, func(r *run) { s.pause(r.instance(), int64(r.world.now)) })
}

func (s *service) run(r *run) {
	s.do(r)
	r.noteChanges(s.place)
	if r.tracer != nil {
		r.tracer(Trace{Kind: Served, Place: s.place})
	}
}

// start sets the timer going: afresh, or with the time that was left.
func (s *service) start(r *run, afresh bool) {
	delay := float64(*s.left.of(r) - 1)
	if afresh || delay < 0 {
		delay = s.delay(r)
	}
	*s.ticking.of(r), *s.due.of(r), *s.left.of(r) = true, later(int64(r.world.now), delay), 0
}

func (s *service) pause(inst *instance, now int64) {
	if s.delay != nil && *s.ticking.in(inst) {
		*s.ticking.in(inst), *s.left.in(inst) = false, later(1, float64(max(*s.due.in(inst)-now, 0)))
	}
}

// serveOnStart comes before the node's own entry rule, which may need what the services find out.
func (r *run) serveOnStart(a *attached) {
	for _, s := range a.services {
		if s.onStart {
			s.run(r)
		}
	}
}

func (r *run) startServices(a *attached) {
	for _, s := range a.services {
		if s.delay != nil {
			s.start(r, s.onStart || s.restarts)
		}
	}
}

// serve runs the services that are due at and below a running node, parent first.
func (r *run) serve(n *node) {
	if n.attached != nil {
		for _, s := range n.attached.services {
			if r.at = n.index; s.delay == nil {
				s.run(r)
				continue
			}
			if !*s.ticking.of(r) { // its tree was suspended
				s.start(r, false)
			}
			if int64(r.world.now) >= *s.due.of(r) {
				s.run(r)
				s.start(r, true)
			}
		}
	}
	r.eachRunningBelow(n, interest{serves: true}, (*run).serve)
}

// pauseServices stops the timers of a tree that will not be ticked for a while.
func (inst *instance) pauseServices(now int64) {
	if inst.root().interest.serves {
		inst.eachLive(inst.root(), func(inst *instance, n *node) {
			if n.attached != nil {
				for _, s := range n.attached.services {
					s.pause(inst, now)
				}
			}
		})
	}
}
