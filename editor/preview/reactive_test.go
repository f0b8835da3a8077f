package preview_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/editor/preview"
	"github.com/espalier-bt/espalier/meta"
)

func variable(t *testing.T, s *preview.Session, name string) preview.Variable {
	t.Helper()
	at := slices.IndexFunc(s.Variables(), func(v preview.Variable) bool { return v.Name == name })
	if at < 0 {
		t.Fatalf("%s is not listed", name)
	}
	return s.Variables()[at]
}

func TestGuardsScoresAndCommandsCanBeWatched(t *testing.T) {
	d := desktest.New(t)
	guard, hungry := desktest.Reactive(t, d)
	s := start(t, d.Workspace(), "main", 1)
	if score, _ := s.Score("main", hungry.ID()); score != 3 || s.Node("main", hungry.ID()).Result != preview.Running {
		t.Errorf("the service has not left the key alone, or the best child does not run: its score is %v", score)
	}
	if s.Node("main", guard.ID()).Result != preview.Failure || len(s.Commands()) != 1 {
		t.Errorf("the guard is not seen to refuse, or the queue holds %v", s.Commands())
	}

	desktest.Check(t, s.Flip(variable(t, s, "prey")))
	s.Step()
	aborts := slices.DeleteFunc(slices.Clone(s.Log()), func(e preview.Entry) bool { return e.Kind != preview.Interrupted })
	if len(aborts) != 1 || aborts[0].Place.Class != "Wait" || aborts[0].Cause.Node != guard.ID() {
		t.Errorf("the aborts are logged as %v", aborts)
	}
	if !s.Interrupts("main", guard.ID()) || s.Node("main", guard.ID()).Result != preview.Idle {
		t.Error("the guard is not marked as the cause, or still as refusing")
	}
	desktest.Check(t, s.Flip(variable(t, s, "prey")))
	if s.Step(); s.Node("main", guard.Parent().ID()).Result == preview.Running {
		t.Error("the chase goes on with no prey")
	}
}

func TestTheAgentIsWhereItHasMovedTo(t *testing.T) {
	d := desktest.New(t)
	doc := d.Active()
	top := desktest.Add(t, doc.Root(), "Selector")
	there, move := desktest.Add(t, top, "Wait"), desktest.Add(t, top, "MoveTo")
	guard, err := doc.Attach(there, meta.ClassNamed("LocationGuard"))
	const place = "const espalier::Vector {x=1;y=0;z=0;}"
	desktest.Check(t, errors.Join(err, doc.Set(guard, "Target", place), doc.Set(move, "Target", place)))
	for ticks, running := range map[int]int{3: move.ID(), 5: there.ID()} {
		if got := start(t, d.Workspace(), "main", ticks).RunningPath()[0].Node; got != running {
			t.Errorf("after %d ticks #%d runs, not #%d", ticks, got, running)
		}
	}
}
