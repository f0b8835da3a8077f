package engine

// freeze does work that game code must not interfere with: what the agents are
// asked to do meanwhile is deferred, and carried out afterwards.
func (w *World) freeze(why error, agents []*Agent, work func()) {
	w.frozen = why
	for _, a := range agents {
		a.state = acting
	}
	defer func() {
		w.frozen = nil
		for _, a := range agents {
			if a.state == acting {
				a.state = resting
			}
		}
		for _, a := range agents {
			if a.state == resting && a.rare != nil && len(a.rare.deferred) > 0 {
				a.report(a.begin().end())
			}
		}
	}()
	work()
}

// whileFrozen runs an agent's nodes, and leaves what that defers for later.
func (a *Agent) whileFrozen(action func(*run)) {
	r := a.begin()
	r.guarded(action)
	a.report(r.free())
}

// report keeps an error that has no caller to go to, for the agent's next tick.
func (a *Agent) report(err error) {
	if err != nil && a.state != gone {
		a.rarely().deferred = append(a.rarely().deferred, func(r *run) { r.errors = append(r.errors, err) })
	}
}
