package suite_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/assets"
	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/editor/internal/suite"
	"github.com/espalier-bt/espalier/editor/preview"
	"github.com/espalier-bt/espalier/runtime/coverage"
	"github.com/espalier-bt/espalier/runtime/scenario"
	"github.com/espalier-bt/espalier/workspace"
)

// Nodes of the example's guard.
const (
	challenge  = 6
	isTired    = 10
	goToRest   = 12
	walkToGate = 18
)

var check = desktest.Check

// rig has a test of the guard, whose stamina is set to 40 before the fifth of twelve ticks.
type rig struct {
	*suite.Suite
	t     *testing.T
	guard *workspace.Document
	test  *suite.Test
}

func castle(t *testing.T) *workspace.Workspace {
	t.Helper()
	w, err := workspace.CreateFrom(t.TempDir(), assets.Example())
	check(t, err)
	return w
}

func newRig(t *testing.T) *rig {
	t.Helper()
	w := castle(t)
	run, problems := preview.Start(w, "guard", preview.Options{Setup: preview.NewSetup()})
	check(t, problems.Err())
	for run.Ticks() < 12 {
		if run.Step(); run.Ticks() == 4 {
			check(t, run.Set("stamina", "40"))
		}
	}
	r := &rig{Suite: suite.New(w, nil), t: t}
	var err error
	r.test, _, err = r.Record(run, run.Ticks())
	check(t, err)
	r.guard, err = w.Tree("guard")
	check(t, err)
	r.failsAt(0)
	return r
}

func (r *rig) set(node int, field, text string) {
	r.t.Helper()
	check(r.t, r.guard.Set(r.guard.Node(node), field, text))
}

// failsAt runs the test, which must pass if the tick is 0.
func (r *rig) failsAt(tick int) {
	r.t.Helper()
	r.Run(r.test)
	differences, err := r.test.Failure()
	if check(r.t, err); (&scenario.Result{Differences: differences}).Tick() != tick {
		r.t.Fatalf("the differences are %v, and should begin at tick %d", differences, tick)
	}
}

func (r *rig) accept() *suite.Acceptance {
	r.t.Helper()
	a, err := r.Accept(r.test)
	check(r.t, err)
	check(r.t, a.Keep())
	r.failsAt(0)
	return a
}

func TestAnUnsavedEditFailsATestWhichOpensThereAndIsAccepted(t *testing.T) {
	r := newRig(t)
	if r.test.Name != "guard_1" || r.Outdated(r.test) {
		t.Errorf("the new test is %s, outdated: %v", r.test.Name, r.Outdated(r.test))
	}
	if r.set(isTired, "Opr", "const int 50"); !r.Outdated(r.test) {
		t.Error("the edit does not outdate the result")
	}
	r.failsAt(5)
	replay, err := r.Replay(r.test)
	check(t, err)
	if frames := replay.Poll().Frames; replay.Tick != 5 || replay.Place.Node != goToRest || len(frames) != 12 {
		t.Errorf("the replay has %d frames, and opens at tick %d on %v", len(frames), replay.Tick, replay.Place)
	}
	if cause := replay.Cause.String(); cause != "MoveTo(Barracks) was called instead of LookAround()" {
		t.Errorf("the cause is %q", cause)
	}
	r.accept()
	check(t, r.guard.Undo())
	r.failsAt(5)
}

func TestALoosenedTestSurvivesAHarmlessEditButNotAHarmfulOne(t *testing.T) {
	r := newRig(t)
	check(t, r.SetExact(r.test, false))
	claims := r.test.Claims()
	at := slices.IndexFunc(claims, func(c suite.Claim) bool { return c.Check.ID != nil && *c.Check.ID == walkToGate })
	check(t, r.Add(r.test, claims[at].Suggestion))
	neverExhausted := scenario.Suggestion{Check: scenario.Check{Variable: "stamina", Op: "<", Value: scenario.Value("0"), When: scenario.Never}}
	check(t, r.Add(r.test, neverExhausted))
	if r.test.Exact() || len(r.test.Claims()) != len(claims)+1 {
		t.Errorf("it is exact, or claims %v", r.test.Claims())
	}

	r.set(walkToGate, "Method", "Self.Guard::MoveTo(Tower)")
	r.failsAt(0)
	r.set(walkToGate+1, "Opr2", "const int 500")
	r.failsAt(4)
	if a := r.accept(); len(a.Dropped) != 1 || a.Dropped[0].Variable != "stamina" {
		t.Errorf("accepting drops %v", a.Dropped)
	}
	if spare := r.test.Claims()[slices.IndexFunc(r.test.Claims(), func(c suite.Claim) bool { return c.Check.When == scenario.Never })]; spare.Made {
		t.Error("the dropped check is still made")
	}
	check(t, r.Add(r.test, neverExhausted))
	r.failsAt(4)
	check(t, r.Remove(r.test, neverExhausted))
	check(t, r.SetExact(r.test, true))
	check(t, r.guard.Undo())
	r.failsAt(4)
}

func TestEverySubjectMakesACheckOrIsRefusedWithoutHarm(t *testing.T) {
	r := newRig(t)
	subjects := r.Subjects(r.test)
	if !slices.ContainsFunc(subjects, func(s suite.Subject) bool { return s.Check.Tree == "investigate" }) {
		t.Error("the subtree's nodes are not offered")
	}
	for _, s := range subjects {
		c, before := s.Check, r.test.Scenario
		if c.When = scenario.Eventually; s.Node != nil {
			c.Is = scenario.Entered
		} else if s.Type != nil {
			value, err := preview.Parse(s.Type, preview.NewStub(preview.Fixed, s.Type).Value)
			check(t, err)
			c.Value = scenario.ValueOf(value)
		}
		err := r.Add(r.test, scenario.Suggestion{Check: c})
		if isAttachment := s.Node != nil && s.Node.Class().IsAttachment(); err != nil && (!isAttachment || r.test.Scenario != before) {
			t.Errorf("%v: %v", c.Phrase(), err)
		}
	}
}

func TestAcceptingAnswersACallThatWasNeverRecorded(t *testing.T) {
	r := newRig(t)
	r.set(walkToGate, "Method", "Self.Guard::Search(1)")
	r.failsAt(1)
	if a := r.accept(); len(a.Guessed) != 1 || len(r.test.Scenario.Stubs["Search"]) != 1 {
		t.Errorf("it guesses %v, and has the stubs %v", a.Guessed, r.test.Scenario.Stubs)
	}
}

func TestCoverageIsThatOfTheTestsThatHaveRun(t *testing.T) {
	r := newRig(t)
	gapAt := func(node int) coverage.Kind {
		for _, gap := range r.Coverage(r.guard).Gaps {
			if gap.Place.Node == node {
				return gap.Kind
			}
		}
		return ""
	}
	if gapAt(challenge) != coverage.NeverEntered || gapAt(walkToGate) != "" {
		t.Errorf("one test leaves %v", r.Coverage(r.guard).Gaps)
	}
	if r.CatchUp(); gapAt(challenge) != "" {
		t.Errorf("all tests leave %v", r.Coverage(r.guard).Gaps)
	}
}

func TestFilesAreFollowedAndNeverOverwrittenUnseen(t *testing.T) {
	r := newRig(t)
	for _, name := range []string{"", "../out", "a//b", ".hidden", "what?", "guard_patrols"} {
		if r.Rename(r.test, name) == nil {
			t.Errorf("it can be renamed %q", name)
		}
	}
	check(t, r.Rename(r.test, "night/守卫"))
	if r.failsAt(0); !strings.HasSuffix(r.test.Path, filepath.FromSlash("scenarios/night/守卫.scenario.json")) || !slices.Contains(r.Folders(), filepath.Dir(r.test.Path)) {
		t.Errorf("it is at %s, and %v are watched", r.test.Path, r.Folders())
	}
	a, err := r.Accept(r.test)
	check(t, err)
	check(t, os.WriteFile(r.test.Path, []byte("{broken"), 0o644))
	if a.Keep() == nil || r.SetExact(r.test, false) == nil || r.test.Verdict() != suite.Failed {
		t.Error("a file that has changed on disk is overwritten, or passes")
	}
	check(t, r.Delete(r.test))
	if _, err := os.Stat(r.test.Path); err == nil || slices.Contains(r.Tests(), r.test) {
		t.Error("it is still there")
	}
}

func TestAnUnsavedRenameIsFollowed(t *testing.T) {
	r := newRig(t)
	check(t, r.guard.Rename("warden"))
	r.Follow()
	if r.failsAt(0); r.test.Scenario.Tree != "warden" || r.SetExact(r.test, false) == nil {
		t.Error("the test has its old tree, or is written behind the workspace's back")
	}
	check(t, r.guard.Undo())
	r.Follow()
	r.failsAt(0)
}

// With -race this shows that only the workspace's own goroutine touches it.
func TestTestsPlayInTheBackgroundWhileTreesAreEdited(t *testing.T) {
	w, calls := castle(t), make(chan func())
	s := suite.New(w, func(do func()) { calls <- do })
	check(t, s.Scan())
	guard, err := w.Tree("guard")
	check(t, err)
	if s.Run(s.Tests()...); !s.Busy() || s.Tests()[0].Verdict() != suite.NotRun {
		t.Fatal("Run has waited for a test")
	}
	for s.Busy() {
		check(t, guard.Set(guard.Node(isTired), "Opr", "const int 31"))
		check(t, guard.Undo())
		(<-calls)()
	}
	for _, test := range s.Tests() {
		if differences, err := test.Failure(); test.Verdict() != suite.Passed {
			t.Errorf("%s: %v %v", test.Name, differences, err)
		}
	}
}
