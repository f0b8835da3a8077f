package record

import (
	"maps"
	"time"

	"github.com/espalier-bt/espalier/runtime"
)

// Describe names an agent. name, which gives the game's own name for it, may be nil.
func Describe(agent *runtime.Agent, name func(*runtime.Agent) string) Agent {
	described := Agent{ID: agent.ID(), Type: agent.Type().Name, Tree: agent.Tree()}
	if name != nil {
		described.Name = name(agent)
	}
	return described
}

// Feed collects the frames of an agent in a game, which may tick it on another goroutine
// or twice in a frame, or restore its world. It is used between frames.
type Feed struct {
	recorder *Recorder
	frame    Frame
	ticked   bool
	// taken is the world's frame at the last Take.
	taken int64
}

// Follow starts a feed. With timed, its events say how long they took.
func Follow(world *runtime.World, agent *runtime.Agent, timed bool) *Feed {
	f := &Feed{taken: world.Frame()}
	if f.recorder = Start(world, agent, f.add); timed {
		f.recorder.Stopwatch = time.Now
	}
	return f
}

func (f *Feed) add(frame Frame) {
	if f.ticked {
		frame.Events = append(f.frame.Events, frame.Events...)
		if f.frame.Hashes != nil {
			maps.Copy(f.frame.Hashes, frame.Hashes)
			frame.Hashes = f.frame.Hashes
		}
	}
	f.frame, f.ticked = frame, true
}

// Take returns all that the agent has done since the last call as one frame, if it has ticked.
func (f *Feed) Take() (frame Frame, ticked bool) {
	frame, ticked = f.frame, f.ticked
	f.frame, f.ticked = Frame{}, false
	now := f.recorder.world.Frame()
	if now < f.taken {
		f.recorder.Resync()
	}
	f.taken = now
	return frame, ticked
}

// IsGone reports whether the agent has left its world.
func (f *Feed) IsGone() bool {
	return f.recorder.world.Agent(f.recorder.agent.ID()) != f.recorder.agent
}

// Stop ends the feed.
func (f *Feed) Stop() { f.recorder.Stop() }
