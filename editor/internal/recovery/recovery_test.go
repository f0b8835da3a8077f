package recovery

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/workspace"
)

// A session stands for an editor.
type session struct {
	*Keeper
	Outcome
	t        *testing.T
	doc      *workspace.Document
	failures chan error
}

func newWorkspace(t *testing.T) string {
	desktest.NewUser(t)
	return desktest.New(t).Workspace().Path()
}

func begin(t *testing.T, path string) *session {
	t.Helper()
	s := &session{t: t, failures: make(chan error, 8)}
	var err error
	s.Keeper, err = Open(path, func(err error) { s.failures <- err })
	desktest.Check(t, err)
	t.Cleanup(func() {
		if !s.closed {
			s.release()
		}
	})
	s.Outcome = s.Restore()
	w := s.Workspace
	if w == nil {
		w, err = workspace.Open(path)
		desktest.Check(t, err)
	}
	s.doc, err = w.Tree("main")
	desktest.Check(t, err)
	return s
}

func (s *session) add(class string) *session {
	desktest.Add(s.t, s.doc.Root(), class)
	s.Note(s.doc.Workspace())
	return s
}

// awaitData waits for the keeper's own goroutine.
func (s *session) awaitData(wanted bool) {
	s.t.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(5 * time.Millisecond) {
		if _, err := os.Stat(s.Path()); (err == nil) == wanted {
			return
		} else if time.Now().After(deadline) {
			s.t.Fatalf("wanted recovery data: %v, but %v", wanted, err)
		}
	}
}

func (s *session) die() {
	s.awaitData(true)
	s.release()
}

func (s *session) expect(class string) {
	s.t.Helper()
	got := ""
	if top := s.doc.Root().Children(); len(top) > 0 && s.doc.Modified() {
		got = top[0].Class().Name
	}
	if got != class {
		s.t.Fatalf("the unsaved node is %q, want %q; %+v", got, class, s.Outcome)
	}
}

func TestDataLastsOnlyWhileThereAreEdits(t *testing.T) {
	s := begin(t, newWorkspace(t)).add("Noop")
	for i, step := range []func() error{s.doc.Undo, s.doc.Redo, s.doc.Save, s.doc.Undo, s.doc.Discard} {
		s.awaitData(i%2 == 0)
		desktest.Check(t, step())
		s.Note(s.doc.Workspace())
	}
	s.awaitData(false)
}

func TestEditsComeBackUntilTheyAreGivenUp(t *testing.T) {
	path := newWorkspace(t)
	begin(t, path).add("Noop").die()
	second := begin(t, path)
	second.expect("Noop")
	second.Survived()
	second.die()
	third := begin(t, path)
	third.expect("Noop")
	desktest.Check(t, third.Close())
	if last := begin(t, path); last.Workspace != nil || last.Failure != nil || last.Elsewhere {
		t.Errorf("after a clean end: %+v", last)
	}
}

func TestEachEditorHasItsOwnData(t *testing.T) {
	path := newWorkspace(t)
	first := begin(t, path).add("Noop")
	first.awaitData(true)
	link := filepath.Join(t.TempDir(), "link")
	if os.Symlink(filepath.Dir(path), link) != nil {
		link = filepath.Dir(path)
	}
	second := begin(t, filepath.Join(link, filepath.Base(path)))
	if second.expect(""); first.Elsewhere || !second.Elsewhere {
		t.Error("it is not the second editor that knows of the other")
	}
	second.add("Wait").die()
	first.die()
	desktest.Check(t, os.Chtimes(first.Path(), time.Time{}, time.Now().Add(-time.Hour)))

	third := begin(t, path)
	if third.expect("Wait"); third.Waiting != 1 || third.Elsewhere {
		t.Errorf("%d wait, and open elsewhere is %v", third.Waiting, third.Elsewhere)
	}
	desktest.Check(t, third.Close())
	begin(t, path).expect("Noop")
}

func TestDamagedDataIsSetAside(t *testing.T) {
	path := newWorkspace(t)
	first := begin(t, path).add("Noop")
	first.die()
	desktest.Check(t, os.Truncate(first.Path(), 100))
	second := begin(t, path)
	if info, err := os.Stat(second.Aside); err != nil || info.Size() != 100 || !strings.Contains(second.Failure.Error(), "damaged") {
		t.Fatalf("%v; %+v", err, second.Outcome)
	}
	second.add("Wait").die()
	begin(t, path).expect("Wait")
}

func TestDataThatEndedTheEditorIsOnlyTriedOnRequest(t *testing.T) {
	path := newWorkspace(t)
	begin(t, path).add("Noop").die()
	begin(t, path).die()
	third := begin(t, path)
	if third.expect(""); !third.Suspect {
		t.Fatalf("%+v", third.Outcome)
	}
	if o := third.Retry(third.Aside); o.Workspace == nil || len(o.Workspace.Unsaved()) != 1 {
		t.Errorf("%+v", o)
	}
}

func TestARescueDoesNotLookAtTheWorkspace(t *testing.T) {
	path := newWorkspace(t)
	s := begin(t, path).add("Noop")
	desktest.Check(t, s.doc.Delete(s.doc.Root().Children()[0])) // as far as an edit got before it panicked
	if kept, err := s.Flush(); !kept || err != nil {
		t.Fatal(kept, err)
	}
	s.release()
	begin(t, path).expect("Noop")
}

func TestAFailedWriteIsReportedAndTriedAgain(t *testing.T) {
	s := begin(t, newWorkspace(t))
	desktest.Check(t, os.Mkdir(s.Path(), 0o700))
	if err := <-s.add("Noop").failures; !strings.Contains(err.Error(), s.Path()) {
		t.Error(err)
	}
	desktest.Check(t, os.Remove(s.Path()))
	if kept, err := s.Flush(); !kept || err != nil {
		t.Error(kept, err)
	}
}
