package preview

import (
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
)

// A Stage is a make-believe game around the agents, such as the arena. All that it does must follow
// from its saved state, since ticks are made again for rewinding; see [Session.Act] for the rest.
// A rewind makes a new world, so a stage knows agents by their ids.
type Stage interface {
	// Populate puts the stage in its first state for a run of a tree, and spawns its agents.
	// The first of them to have that tree is watched. If none has, the session adds one.
	Populate(tree string, spawn func(name, tree string) (*runtime.Agent, error)) error
	// BeforeTick is called once the clock has moved. Its error goes into the log.
	BeforeTick(world *runtime.World) error
	// Answer is offered each call for which the designer has set no stub.
	Answer(call runtime.Call) (answer meta.Value, handled bool)
	Save() []byte
	Restore(saved []byte) error
}

// bareStage is the stage of a tree that plays alone.
type bareStage struct{}

func (bareStage) Populate(string, func(string, string) (*runtime.Agent, error)) error { return nil }
func (bareStage) BeforeTick(*runtime.World) error                                     { return nil }
func (bareStage) Answer(runtime.Call) (meta.Value, bool)                              { return meta.Value{}, false }
func (bareStage) Save() []byte                                                        { return nil }
func (bareStage) Restore([]byte) error                                                { return nil }
