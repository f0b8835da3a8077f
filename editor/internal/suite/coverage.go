package suite

import (
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime/coverage"
	"github.com/espalier-bt/espalier/workspace"
)

// measured is the last coverage that was asked for, with what it was worked out from.
type measured struct {
	tree     stamp
	types    *meta.Meta
	outcomes []*outcome
	coverage coverage.Tree
}

// Coverage says what the last runs of the tests, passed or not, have left untried in a tree.
func (s *Suite) Coverage(doc *workspace.Document) coverage.Tree {
	now := measured{tree: stamp{doc, doc.Revision()}, types: s.workspace.Meta()}
	for _, t := range s.tests {
		if t.last != nil && t.unread == nil {
			now.outcomes = append(now.outcomes, t.last)
		}
	}
	if was := s.measured; was.tree == now.tree && was.types == now.types && slices.Equal(was.outcomes, now.outcomes) {
		return was.coverage
	}
	var reached coverage.Set
	for _, o := range now.outcomes {
		reached.Merge(&o.reached)
	}
	if library, options, err := s.atOnce(); err != nil {
		now.coverage = coverage.Tree{Name: doc.Name(), Err: err}
	} else {
		now.coverage = reached.Report(library, []string{doc.Name()}, options.Names).Trees[0]
	}
	s.measured = now
	return now.coverage
}
