package preview

import (
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
)

// stubTicks is how many calls an action takes, so that there is something to watch.
const stubTicks = 4

// stubs counts the calls that each node has made since it was entered.
type stubs map[runtime.Place]int

// answer makes a method that returns a status run for a few ticks and then
// succeed. Any other method returns its type's zero value.
func (s *Session) answer(call runtime.Call) (meta.Value, error) {
	result := meta.Zero(call.Method.Result)
	if call.Method.Result.Same(meta.Status) {
		status := runtime.Success
		if s.stubs[call.Place]++; s.isAction(call.Place) && s.stubs[call.Place] < stubTicks {
			status = runtime.Running
		}
		result = meta.IntValue(meta.Status, int64(status))
	}
	s.logCall(call, result)
	return result, nil
}

// isAction reports whether a node is an Action or a game's own action.
func (s *Session) isAction(place runtime.Place) bool {
	class := s.types.Class(place.Class)
	return class != nil && class.Role() == string(meta.ActionNode)
}
