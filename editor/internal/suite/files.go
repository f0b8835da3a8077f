package suite

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/espalier-bt/espalier/editor/preview"
	"github.com/espalier-bt/espalier/meta/atomicfile"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/dirlock"
	"github.com/espalier-bt/espalier/meta/limit"
	"github.com/espalier-bt/espalier/runtime/scenario"
)

// Record saves the first ticks of a preview as a new test, named after its tree, and runs that. See [preview.Session.Scenario].
func (s *Suite) Record(run *preview.Session, ticks int) (t *Test, shortfall diag.Text, err error) {
	made, shortfall, err := run.Scenario(ticks)
	if err != nil {
		return nil, shortfall, err
	}
	err = dirlock.With(s.workspace.Dir(), func() error {
		for n := 1; made.Path == "" || exists(made.Path); n++ {
			made.Path = filepath.Join(s.workspace.Dir(), folder, filepath.FromSlash(made.Tree)+"_"+strconv.Itoa(n)+scenario.Suffix)
		}
		if err := limit.Inside(filepath.Join(s.workspace.Dir(), folder), made.Path); err != nil {
			return err
		}
		return made.Save()
	})
	if err == nil {
		t, err = s.at(made.Path)
	}
	if err == nil {
		s.Run(t)
	}
	return t, shortfall, err
}

// Rename moves a test's file. A slash in the name makes a folder.
func (s *Suite) Rename(t *Test, name string) error {
	name = strings.TrimSuffix(strings.TrimSpace(name), scenario.Suffix)
	isOdd := func(part string) bool { return part == "" || part[0] == '.' || strings.ContainsAny(part, `<>:"\|?*`) }
	if slices.ContainsFunc(strings.Split(name, "/"), isOdd) || !filepath.IsLocal(name) {
		return diag.Say("%q cannot be the name of a file", name)
	}
	target := filepath.Join(s.base(t.Path), filepath.FromSlash(name)+scenario.Suffix)
	if err := cmp.Or(s.settled(t), limit.Inside(s.base(t.Path), target)); err != nil || target == t.Path {
		return err
	}
	err := dirlock.With(s.workspace.Dir(), func() error {
		if exists(target) && !isOtherCase(t.Path, target) {
			return diag.Say("there is already a test named %s", path.Clean(name))
		}
		err := os.MkdirAll(filepath.Dir(target), 0o755)
		if err == nil {
			err = os.Rename(t.Path, target)
		}
		return atomicfile.Failure(t.Path, err)
	})
	if err != nil {
		return err
	}
	t.Path, t.Name, t.data = target, s.nameOf(target), nil
	return s.Scan()
}

// isOtherCase reports whether two paths are one file, as on a disk that ignores case.
func isOtherCase(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// Delete removes a test's file.
func (s *Suite) Delete(t *Test) error {
	if err := s.settled(t); err != nil {
		return err
	}
	if err := os.Remove(t.Path); err != nil {
		return diag.From(err, t.Path)
	}
	return s.Scan()
}

// settled refuses a change of a file that the workspace is going to write too.
func (s *Suite) settled(t *Test) error {
	if _, unsaved := s.workspace.UnsavedScenario(t.Path); unsaved {
		return diag.Say("a rename has changed the test %s; save all or undo that first", t.Name)
	}
	return nil
}

// draft returns a copy of a test as its file now is, to be changed and given to [Suite.keep].
func (s *Suite) draft(t *Test) (*scenario.Scenario, error) {
	if s.read(t); t.unread != nil {
		return nil, t.unread
	}
	return t.Scenario.Clone(), s.settled(t)
}

// keep saves a draft and runs it, unless the file has changed since the draft was made from was.
func (s *Suite) keep(t *Test, was, draft *scenario.Scenario) error {
	err := dirlock.With(s.workspace.Dir(), func() error {
		if s.read(t); t.Scenario != was {
			return diag.Say("the test %s has changed on disk meanwhile", t.Name)
		}
		atomicfile.Sweep(filepath.Dir(t.Path), time.Minute)
		return draft.Save()
	})
	if err != nil {
		return err
	}
	s.read(t)
	s.Run(t)
	return nil
}
