package engine

import (
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// Load compiles trees for every bound struct that can run them, or for a stub
// if none can, and lists each of their problems once.
func (l *Library) Load(trees []string) error {
	var all diag.List
	e := l.newest.Load()
	for _, name := range trees {
		classes, err := e.runners(name)
		problems := diag.From(err, name)
		for _, class := range classes {
			_, err := e.load(name, class)
			problems = append(problems, diag.From(err, name)...)
		}
		all = append(all, problems...)
	}
	return distinct(all).Err()
}

func (e *edition) runners(name string) ([]*host.Class, error) {
	agent, err := e.ownAgent(name)
	if err != nil {
		return nil, err
	}
	if bound := e.types.BoundBelow(agent); len(bound) > 0 {
		return bound, nil
	}
	return []*host.Class{e.types.Stub(agent)}, nil
}
