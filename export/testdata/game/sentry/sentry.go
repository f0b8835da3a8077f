// Package sentry is the agent of the worked cases of reactive trees, as a game would write it.
package sentry

import (
	"example.com/game/stubbed"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
)

type Sentry struct {
	sentryProperties
	stubs stubbed.Methods
}

func (s *Sentry) Do(what string) runtime.Status { return s.stubs.Status("Do", meta.StringValue(what)) }
func (s *Sentry) Sense() bool                   { return s.stubs.Call("Sense").Bool() }
func (s *Sentry) Rate() float32                 { return 0 }

func (s *Sentry) RunService(service runtime.Service) {
	serve := &meta.Method{About: meta.About{Name: "Serve"}, Result: meta.Bool}
	answer, err := s.stubs.Stub(runtime.Call{Method: serve, Args: []meta.Value{meta.StringValue(service.Name)}})
	if err == nil && answer.Type() != nil {
		err = service.Agent.Set(service.Key, answer)
	}
	if err != nil {
		panic(err)
	}
}
