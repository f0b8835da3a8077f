package preview

import (
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
)

// Question is a call whose stub asks the designer. The run waits before its tick.
type Question struct {
	// Stub is the name in the set-up, and Call the call as a card words it.
	Stub, Call string
	// Agent is the name of the one that calls, or empty if it is alone.
	Agent  string
	Place  runtime.Place
	Result *meta.Type
	// Before is the answer that was given before a rewind, if any.
	Before string

	occasion occasion
}

// occasion tells a call from all others.
type occasion struct {
	tick   int64
	caller caller
	nth    uint64
}

// Question returns the one for which the run waits, or nil.
func (s *Session) Question() *Question { return s.question }

// Answer makes the tick that was waiting, which may come to another question.
func (s *Session) Answer(literal string) error {
	if s.question == nil {
		return diag.Say("nothing has been asked")
	} else if _, err := Parse(s.question.Result, literal); err != nil {
		return err
	}
	if s.history.answers == nil {
		s.history.answers = map[occasion]string{}
	}
	s.history.answers[s.question.occasion], s.question = literal, nil
	s.step()
	return nil
}

// ask cannot wait, so without an answer it lets the tick run to its end, to be taken back.
func (s *Session) ask(o occasion, call runtime.Call) (meta.Value, error) {
	if literal, answered := s.history.answers[o]; answered {
		return Parse(call.Method.Result, literal)
	}
	if s.question == nil {
		s.question = &Question{
			Stub: o.caller.stub, Call: phrase(call), Place: call.Place, Result: call.Method.Result, Before: s.history.given[o], occasion: o,
		}
		if len(s.cast) > 1 {
			s.question.Agent = s.actor(o.caller.agent).name
		}
	}
	return meta.Value{}, nil
}

// takeBack undoes the tick that has come to a question.
func (s *Session) takeBack() {
	question := s.question
	if s.goBack(s.world.Frame()-1) == nil { // or else the news says that the run has ended
		s.repeatInputs()
	}
	s.question = question
}
