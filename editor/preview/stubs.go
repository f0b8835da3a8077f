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
	if call.Method.Owner == nil && meta.IsGameCall(call.Method.Name) {
		result = s.playGame(call, result)
	}
	s.logCall(call, result)
	return result, nil
}

// playGame stands in for a game in which the agent is where its last Move To has
// brought it, and in which a service leaves its key as the designer has set it.
func (s *Session) playGame(call runtime.Call, usual meta.Value) meta.Value {
	switch call.Method.Name {
	case "MoveTo":
		if s.at = ""; usual.Int() == int64(runtime.Success) {
			s.at = call.Args[0].Exact()
		}
	case "IsAtLocation":
		return meta.BoolValue(s.at == call.Args[0].Exact())
	case "Serve":
		return meta.Value{}
	}
	return usual
}

// isAction reports whether a node is an Action or a game's own action.
func (s *Session) isAction(place runtime.Place) bool {
	class := s.types.Class(place.Class)
	return class != nil && class.Role() == string(meta.ActionNode)
}
