package preview

import (
	"hash/fnv"
	"maps"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
)

// memory is the state of the stubs.
type memory struct {
	calls map[caller]uint64
	// began holds the time of the first call of each timed stub that is Running.
	began map[errand]time.Duration
	// at holds the place to which each agent has last moved.
	at map[uint64]string
}

type caller struct {
	agent uint64
	stub  string
}

type errand struct {
	agent uint64
	place runtime.Place
}

func newMemory() memory {
	return memory{map[caller]uint64{}, map[errand]time.Duration{}, map[uint64]string{}}
}

func (m memory) clone() memory {
	return memory{maps.Clone(m.calls), maps.Clone(m.began), maps.Clone(m.at)}
}

// stubName returns the name under which the set-up has the stub for a call.
func stubName(call runtime.Call) string {
	name := call.Method.Name
	switch {
	case call.Method.Owner != nil:
		return call.Method.FullName()
	case !isGameCall(call):
		return customPrefix + name
	case name == "CustomTask", name == "Serve":
		return name + " " + call.Args[0].Text()
	}
	return name
}

const customPrefix = "Custom."

func isGameCall(call runtime.Call) bool {
	return call.Method.Owner == nil && meta.IsGameCall(call.Method.Name) && call.Place.Class != customPrefix+call.Method.Name
}

// answer is the world's stub. It notes each call in the frame, as a line of the log.
func (s *Session) answer(call runtime.Call) (result meta.Value, err error) {
	name := stubName(call)
	if stub := s.settings.stubs[name]; stub.Mode == Automatic || call.Method.Result.Kind == meta.KindVoid {
		result = s.guess(call)
	} else if result, err = s.play(stub, name, call); err != nil {
		return result, diag.Say("the stub of %s: %s", name, diag.Because(err))
	}
	if isGameCall(call) && call.Method.Name == "MoveTo" {
		if delete(s.memory.at, call.Agent.ID()); result.Int() == int64(runtime.Success) {
			s.memory.at[call.Agent.ID()] = call.Args[0].Exact()
		}
	}
	note := runtime.Trace{Kind: runtime.Logged, Place: call.Place, Name: phrase(call), Left: call.String()}
	if call.Method.Result.Kind != meta.KindVoid && result.Type() != nil {
		note.Right = result.Phrase()
		note.Name += " → " + note.Right
	}
	if call.Method.Result.Same(meta.Status) {
		note.Status = runtime.Status(result.Int())
	}
	s.actor(call.Agent.ID()).recorder.Note(note)
	s.tape.answered(call, result)
	return result, nil
}

// phrase words a call as a card does.
func phrase(call runtime.Call) string {
	args := make([]string, len(call.Args))
	for i, arg := range call.Args {
		args[i] = arg.Phrase()
	}
	return call.Method.Phrase() + "(" + strings.Join(args, ", ") + ")"
}

// guess answers for the stage or, failing that, for a game in which actions succeed after a while, the agent
// is where its last Move To has brought it, and a service leaves its key as the designer has set it.
func (s *Session) guess(call runtime.Call) meta.Value {
	if result, handled := s.stage.Answer(call); handled {
		return result
	}
	class := s.settings.edition.types.Class(call.Place.Class)
	switch name := call.Method.Name; {
	case isGameCall(call) && name == "IsAtLocation":
		return meta.BoolValue(s.memory.at[call.Agent.ID()] == call.Args[0].Exact())
	case isGameCall(call) && name == "Serve":
		return meta.Value{}
	case !call.Method.Result.Same(meta.Status):
		return meta.Zero(call.Method.Result)
	case class != nil && class.Role() == string(meta.ActionNode) && s.isBusy(call, usualAction):
		return statusValue(runtime.Running)
	}
	return statusValue(runtime.Success)
}

func (s *Session) play(stub Stub, name string, call runtime.Call) (meta.Value, error) {
	spans, err := stub.spans(call.Method.Result)
	if err != nil {
		return meta.Value{}, err
	}
	who := caller{call.Agent.ID(), name}
	nth := s.memory.calls[who]
	s.memory.calls[who]++
	switch {
	case stub.Mode == Ask:
		return s.ask(occasion{s.world.Frame(), who, nth}, call)
	case stub.Mode == Timed && s.isBusy(call, stub):
		return statusValue(runtime.Running), nil
	case stub.Mode == Random:
		// Each stub has a stream of its own, so that setting one changes no other choice.
		stream := fnv.New64a()
		stream.Write([]byte(name))
		random := rand.New(rand.NewPCG(s.seed*0x9e3779b97f4a7c15+who.agent, stream.Sum64()+nth*0xbf58476d1ce4e5b9))
		return spans[random.IntN(len(spans))].draw(random), nil
	}
	return spans[nth%uint64(len(spans))].least, nil
}

// isBusy reports whether a timed stub's time has yet to pass.
func (s *Session) isBusy(call runtime.Call, stub Stub) bool {
	e := errand{call.Agent.ID(), call.Place}
	if _, begun := s.memory.began[e]; !begun || s.actor(e.agent).hasEntered(call) {
		s.memory.began[e] = s.world.Now()
	}
	if (s.world.Now() - s.memory.began[e]).Milliseconds() < int64(stub.Milliseconds) {
		return true
	}
	delete(s.memory.began, e)
	return false
}
