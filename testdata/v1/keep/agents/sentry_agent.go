// Espalier started this file and never changes it again. It is yours to edit.

package agents

import (
	"github.com/espalier-bt/espalier/runtime"
)

// Sentry - 哨兵
type Sentry struct {
	sentryProperties
	game func(call string) runtime.Status
}

// NewSentry makes one whose properties have their first values.
func NewSentry(game func(call string) runtime.Status) *Sentry {
	s := &Sentry{game: game}
	sentryDefaults(s)
	return s
}

// sentryOptions adds to the binding of Sentry, with options such as Action and Hide.
func sentryOptions() []runtime.Option {
	return nil
}

// Walk is the method Walk.
func (s *Sentry) Walk(to Post) runtime.Status {
	return s.game("Walk " + to.String())
}

// Say is the method Say.
func (s *Sentry) Say(words string) {
	s.game("Say " + words)
}

// Whistle is the method Whistle.
func (s *Sentry) Whistle() {
	s.game("Whistle")
}
