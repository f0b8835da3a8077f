package suite

import (
	"slices"

	"github.com/espalier-bt/espalier/editor/internal/crash"
	"github.com/espalier-bt/espalier/editor/internal/timeline"
	"github.com/espalier-bt/espalier/editor/preview"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/coverage"
	"github.com/espalier-bt/espalier/runtime/exported"
	"github.com/espalier-bt/espalier/runtime/scenario"
	"github.com/espalier-bt/espalier/workspace"
)

// Verdict is how a test has gone.
type Verdict uint8

// The verdicts. A test that cannot be read or played has Failed.
const (
	NotRun Verdict = iota
	Passed
	Failed
)

// An outcome is one run of a test, with all that it depends on.
type outcome struct {
	scenario *scenario.Scenario
	types    *meta.Meta
	trees    map[string]stamp

	result  *scenario.Result
	offers  []scenario.Suggestion
	reached coverage.Set
}

type stamp struct {
	document *workspace.Document
	revision int
}

func (s *Suite) stampOf(tree string) stamp {
	if doc, err := s.workspace.Tree(tree); err == nil {
		return stamp{doc, doc.Revision()}
	}
	return stamp{}
}

// Verdict returns that of its last run.
func (t *Test) Verdict() Verdict {
	switch {
	case t.unread != nil, t.last != nil && !t.last.result.Passed():
		return Failed
	case t.last == nil:
		return NotRun
	}
	return Passed
}

// Failure says why a test has failed: it cannot be played at all, or some things differ in a tick.
func (t *Test) Failure() (differences []scenario.Difference, unplayable error) {
	if t.unread != nil || t.last == nil {
		return nil, t.unread
	}
	return t.last.result.Differences, t.last.result.Err
}

// Outdated reports whether the test, the types or a tree that it has read has changed since its last run.
func (s *Suite) Outdated(t *Test) bool {
	if t.last == nil || t.unread != nil {
		return false
	}
	for tree, was := range t.last.trees {
		if s.stampOf(tree) != was {
			return true
		}
	}
	return t.last.scenario != t.Scenario || t.last.types != s.workspace.Meta()
}

// Waiting reports whether a test is playing, or is going to.
func (s *Suite) Waiting(t *Test) bool { return s.playing == t || slices.Contains(s.queue, t) }

// Busy reports whether any is.
func (s *Suite) Busy() bool { return s.playing != nil }

// Run plays tests, one after another, on the trees with their unsaved edits.
func (s *Suite) Run(tests ...*Test) {
	for _, t := range tests {
		if !slices.Contains(s.queue, t) {
			s.queue = append(s.queue, t)
		}
	}
	s.playNext()
}

// Stop drops the tests that have yet to start.
func (s *Suite) Stop() {
	s.queue = nil
	s.OnChange()
}

// CatchUp runs the tests that have no result for the workspace as it is.
func (s *Suite) CatchUp() {
	due := slices.DeleteFunc(slices.Clone(s.tests), func(t *Test) bool { return t.Verdict() != NotRun && !s.Outdated(t) || s.Waiting(t) })
	if len(due) > 0 {
		s.Run(due...)
	}
}

func (s *Suite) playNext() {
	for s.playing == nil && len(s.queue) > 0 {
		t := s.queue[0]
		if s.queue = s.queue[1:]; t.Scenario == nil {
			continue
		}
		o := &outcome{scenario: t.Scenario, types: s.workspace.Meta(), trees: map[string]stamp{}}
		switch {
		case !s.workspace.HasMeta():
			o.result = &scenario.Result{Err: s.workspace.Problems()}
			t.take(o)
		case s.home == nil:
			s.play(o)
			t.take(o)
		default:
			s.playing = t
			go func() {
				defer crash.Guard()
				s.play(o)
				s.home(func() {
					t.take(o)
					s.playing = nil
					s.playNext()
				})
			}()
		}
	}
	s.OnChange()
}

func (t *Test) take(o *outcome) {
	if t.last = o; o.result.Passed() {
		t.offers = o.offers
	}
}

// atHome does something with the workspace for a test that is playing, and waits for it.
func (s *Suite) atHome(do func()) {
	if s.home == nil {
		do()
		return
	}
	done := make(chan struct{})
	s.home(func() {
		defer close(done)
		do()
	})
	<-done
}

// play may be on any goroutine. It fetches only the trees that the test comes to, so that a large workspace costs no more.
func (s *Suite) play(o *outcome) {
	names := map[string]map[int]string{}
	library, err := runtime.NewLibrary(o.types, func(tree string) (t *exported.Tree, err error) {
		s.atHome(func() {
			o.trees[tree] = s.stampOf(tree)
			names[fold(tree)] = namesIn(o.trees[tree].document)
			t, err = preview.Export(s.workspace, tree)
		})
		return t, err
	})
	if err != nil {
		o.result = &scenario.Result{Err: diag.From(err, o.scenario.Path)}
		return
	}
	options := scenario.Options{Names: func(tree string, node int) string { return names[fold(tree)][node] }, Coverage: &o.reached}
	if o.result = o.scenario.Play(library, options); o.result.Passed() {
		options.Coverage = nil
		o.offers, _ = o.scenario.Suggest(library, options) // it has just played through
	}
}

func fold(tree string) string { return timeline.KeyOf(tree, 0).Tree }

func namesIn(doc *workspace.Document) map[int]string {
	if doc == nil {
		return nil
	}
	names, nameOf := map[int]string{}, preview.Names(doc.Workspace())
	for n := range doc.Root().All() {
		names[n.ID()] = nameOf(doc.Name(), n.ID())
	}
	return names
}

// atOnce readies a run on the workspace's own goroutine, for what the designer waits for anyway.
func (s *Suite) atOnce() (*runtime.Library, scenario.Options, error) {
	library, err := preview.Library(s.workspace)
	return library, scenario.Options{Names: preview.Names(s.workspace)}, err
}
