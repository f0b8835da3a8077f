package runtime

// Tick makes one frame's ticks and joins their errors. It takes the agents whose
// turn it is by priority, highest first, and then in the order of spawning.
func (w *World) Tick() error { return w.core().Tick() }

// SetBudget limits the agent-ticks in each Tick; 0 lifts the limit. Agents that
// have been deferred longest go first, whatever their priority, so that none starves.
func (w *World) SetBudget(agentTicks int) { w.core().SetBudget(agentTicks) }

// SetGoroutines says on how many goroutines independent agents tick. The results are the same for any count.
func (w *World) SetGoroutines(count int) { w.core().SetGoroutines(count) }

// SetPriority moves the agent in the order of World.Tick, from the next one on. The default is 0.
func (a *Agent) SetPriority(priority int) { a.core().SetPriority(priority) }

// Priority returns what SetPriority was given.
func (a *Agent) Priority() int { return a.core().Priority() }

// SetInterval has World.Tick tick the agent once in so many frames, from 1 to 10,000.
// Agents with the same interval are spread evenly over its frames.
func (a *Agent) SetInterval(frames int) { a.core().SetInterval(frames) }

// Interval returns the number of frames from one of the agent's ticks to the next.
func (a *Agent) Interval() int { return a.core().Interval() }

// SetIndependent promises that the game code that the agent's tick calls writes
// only to that agent, and reads nothing that another's tick writes. World.Tick may then
// run it at the same time as others of its priority, before those that are not independent.
//
// Anything else goes in [Agent.Later]. The runtime keeps its own side of the
// promise: an agent whose trees write statics or synced keys, or use other agents, ticks alone.
func (a *Agent) SetIndependent(independent bool) { a.core().SetIndependent(independent) }

// Later calls do once the agent's tick is over and no other is under way, on the
// goroutine that ticks the world, in the order of the agents. Outside a tick it calls do at once.
func (a *Agent) Later(do func()) error { return a.core().Later(do) }
