// Package journal changes several files as one.
//
// A change goes through three stages, and the name of its journal, a file in the workspace's folder, tells which:
//
//   - staging: each new content is written beside its file, and each old one is kept there. No file has changed.
//   - placing: the new contents are renamed into place. A step is done once its staged file is gone.
//   - done: the old contents are being removed.
//
// A writer holds the folder's lock throughout, so whoever has the lock and finds a journal knows that its writer
// is dead, and settles what that left. Settling can be killed in its turn. docs/formats.md has the format.
package journal

import (
	"bytes"
	"crypto/rand"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/espalier-bt/espalier/meta/atomicfile"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/limit"
)

// A Change is what is to become of one file.
type Change struct {
	Path string
	// From is where the file is now, if it is to move.
	From string
	// Was is what the file is believed to hold, and is nil for a new one. That it is gone is no obstacle.
	Was, Data []byte
	// Force has the file written whatever it holds.
	Force bool
}

// Apply makes all the changes or none. The error lists every file that is in the way.
// The caller holds the lock on the workspace's folder, and has called [Settle].
func Apply(folders Folders, changes []Change) error {
	j := &journal{folders: folders, Version: version, ID: rand.Text()}
	var problems diag.List
	for _, c := range changes {
		problems = append(problems, diag.From(j.plan(c), c.Path)...)
	}
	if len(problems) > 0 || len(j.Steps) == 0 {
		return problems.Err()
	}
	err := j.prepare()
	if err == nil {
		err = atomicfile.Failure(j.Steps[0].path, j.enter(placing))
	}
	if err != nil {
		_ = j.tidy() // what is left is cleared at the next start
		return err
	}
	if err := j.finish(); err != nil {
		_, stuck := j.undo()
		return append(diag.From(err, ""), diag.From(stuck, "")...)
	}
	_ = j.close(done) // the files are saved, and the next start clears what is left
	return nil
}

// plan adds the step for a change, if it needs one and nothing is seen to stand in its way.
func (j *journal) plan(c Change) error {
	s := &step{path: c.Path, data: c.Data, New: digest(c.Data), NewFolders: missingFolders(c.Path)}
	if c.From != "" && c.From != c.Path && exists(c.From) {
		s.from = c.From
	}
	now := s.location()
	held, err := limit.ReadFile(now)
	switch {
	case s.obstructed():
		return diag.Diagnostic{Code: "exists", File: c.Path, Message: diag.Say("the file exists already, and is left as it is")}
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return diag.From(err, now)
	case s.from == "" && bytes.Equal(held, c.Data):
		return nil
	case !c.Force && !bytes.Equal(held, c.Was) && !bytes.Equal(held, c.Data):
		return atomicfile.Changed(now)
	default:
		s.held, s.Old = held, digest(held)
	}
	for _, path := range []string{now, s.path} {
		if err := atomicfile.Writable(path); err != nil {
			return err
		}
	}
	return j.add(s)
}

// prepare writes the journal and stages every step, going on after a failure so as to name them all.
func (j *journal) prepare() error {
	if err := j.begin(); err != nil {
		return err
	}
	var problems diag.List
	for _, s := range j.Steps {
		problems = append(problems, diag.From(atomicfile.Failure(s.location(), s.stage(j.several())), "")...)
	}
	for _, dir := range j.dirs() {
		atomicfile.Sweep(dir, time.Minute) // a game writes the meta without the lock
	}
	return problems.Err()
}

// finish puts into place whatever is still staged.
func (j *journal) finish() error {
	for _, s := range j.Steps {
		if s.placed() {
			continue
		}
		if !s.undisturbed() { // by a program that does not take the lock
			return atomicfile.Changed(s.location())
		}
		if err := s.place(); err != nil {
			return atomicfile.Failure(s.path, err)
		}
	}
	return nil
}

// undo brings back the old files, and lists those that it leaves because someone has changed them.
func (j *journal) undo() (left []string, err error) {
	for _, s := range slices.Backward(j.Steps) {
		restored, err := s.restore()
		if err != nil {
			return nil, atomicfile.Failure(s.path, err)
		} else if !restored {
			left = append(left, s.location())
		}
	}
	return left, j.close(staging)
}

// close ends the placing, as done or as if it had never begun.
func (j *journal) close(as stage) error {
	if err := j.enter(as); err != nil {
		return atomicfile.Failure(j.file(), err)
	}
	return j.tidy()
}

// tidy removes the steps' own files, the folders that the change has emptied or made in vain, and last the journal.
func (j *journal) tidy() error {
	for _, s := range j.Steps {
		if err := errors.Join(remove(s.staged()), remove(s.kept())); err != nil {
			return atomicfile.Failure(s.path, err)
		}
	}
	for _, s := range j.Steps {
		if j.stage != done {
			prune(s.path, s.NewFolders)
		} else if s.from != "" {
			prune(s.from, depth(s.From))
		}
	}
	return atomicfile.Failure(j.file(), remove(j.file()))
}

// several reports whether the change takes more than the one rename that is atomic by itself.
func (j *journal) several() bool { return len(j.Steps) > 1 || j.Steps[0].from != "" }

func (j *journal) dirs() []string {
	dirs := map[string]bool{}
	for _, s := range j.Steps {
		if dirs[filepath.Dir(s.target())] = true; s.from != "" {
			dirs[filepath.Dir(s.from)] = true
		}
	}
	return slices.Sorted(maps.Keys(dirs))
}

// enter moves on to a stage. What came before reaches the disk first, in case the power fails.
func (j *journal) enter(next stage) error {
	if j.several() {
		flush(j.dirs()...)
		defer flush(j.folders.Workspace)
	}
	err := os.Rename(j.file(), j.folders.journal(next))
	if err == nil {
		j.stage = next
	}
	return err
}
