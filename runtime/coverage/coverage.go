// Package coverage says what a set of runs has left untried in trees.
package coverage

import (
	"maps"
	"slices"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/internal/engine"
	"github.com/espalier-bt/espalier/runtime/internal/outline"
)

// Set gathers what runs have reached. The zero Set is empty. It is for one goroutine at a time.
type Set struct{ trees map[string]map[int]seen }

type seen uint8

const (
	entered seen = 1 << iota
	held
	failed
	testedTrue
	testedFalse
	taken
)

// Add notes a step of a run. It can be given to [runtime.Agent.Profile].
func (s *Set) Add(t runtime.Trace) {
	var what seen
	switch passed := t.Status == runtime.Success; {
	case t.Kind == runtime.Entered, t.Kind == runtime.Served:
		what = entered
	case t.Kind == runtime.Fired:
		what = taken
	case t.Kind == runtime.Tested && passed:
		what = testedTrue
	case t.Kind == runtime.Tested:
		what = testedFalse
	case t.Kind == runtime.Exited && passed:
		what = held
	case t.Kind == runtime.Exited:
		what = failed
	default:
		return
	}
	s.note(t.Place.Tree, t.Place.Node, what)
}

func (s *Set) note(tree string, node int, what seen) {
	if s.trees == nil {
		s.trees = map[string]map[int]seen{}
	}
	if s.trees[tree] == nil {
		s.trees[tree] = map[int]seen{}
	}
	s.trees[tree][node] |= what
}

// Merge adds the runs of another set.
func (s *Set) Merge(other *Set) {
	for tree, nodes := range other.trees {
		for node, what := range nodes {
			s.note(tree, node, what)
		}
	}
}

// Trees lists, sorted, those that the runs have entered, and those that these name.
func (s *Set) Trees(library *runtime.Library) (found []string) {
	known := map[string]bool{}
	for names := slices.Sorted(maps.Keys(s.trees)); len(names) > 0; names = names[1:] {
		if known[outline.Key(names[0])] {
			continue
		}
		known[outline.Key(names[0])] = true
		if t, err := outline.Of(library, names[0], nil); err == nil && !engine.IsMade(t.Name) {
			found, names = append(found, t.Name), append(names, t.Named()...)
		}
	}
	slices.Sort(found)
	return found
}

// in returns what was seen of a tree under any spelling of its name.
func (s *Set) in(tree string) map[int]seen {
	all := map[int]seen{}
	for name, nodes := range s.trees {
		if outline.Key(name) == outline.Key(tree) {
			for node, what := range nodes {
				all[node] |= what
			}
		}
	}
	return all
}
