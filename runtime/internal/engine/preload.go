package engine

import (
	"slices"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// Load compiles trees for every bound struct that can run them, or for a stub
// if none can, and lists each of their problems once.
func (l *Library) Load(trees []string) error {
	var all diag.List
	for _, name := range trees {
		classes, err := l.runners(name)
		problems := diag.From(err, name)
		for _, class := range classes {
			_, err := l.load(name, class)
			problems = append(problems, diag.From(err, name)...)
		}
		for _, problem := range problems {
			if !slices.ContainsFunc(all, func(listed diag.Diagnostic) bool { return listed.Error() == problem.Error() }) {
				all = append(all, problem)
			}
		}
	}
	return all.Err()
}

func (l *Library) runners(name string) ([]*host.Class, error) {
	tree, err := l.read(name)
	if err != nil {
		return nil, err
	}
	agent, err := l.agentOf(tree)
	if err != nil {
		return nil, err
	}
	if bound := l.types.BoundBelow(agent); len(bound) > 0 {
		return bound, nil
	}
	return []*host.Class{l.types.Stub(agent)}, nil
}
