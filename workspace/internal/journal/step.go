package journal

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/espalier-bt/espalier/meta/atomicfile"
	"github.com/espalier-bt/espalier/meta/limit"
)

// A step replaces or makes one file, which it may first move.
type step struct {
	// Folder names one of the [Folders], and Path and From lead from there.
	Folder string `json:"folder"`
	Path   string `json:"path"`
	From   string `json:"from,omitempty"`
	// Old and New are digests of the contents. Old is empty if there was no file.
	Old string `json:"old,omitempty"`
	New string `json:"new"`
	// NewFolders counts those that have to be made for Path.
	NewFolders int `json:"newFolders,omitempty"`

	path, from string
	stem       string // of the names of its own two files
	held, data []byte // known only to the process that planned it
}

// location returns where the file is now.
func (s *step) location() string {
	if s.from != "" && exists(s.from) {
		return s.from
	}
	return s.path
}

// target returns the file to replace. A link stays one, unless it moves to a folder from where it may lead nowhere.
func (s *step) target() string {
	if s.from != "" && filepath.Dir(s.from) != filepath.Dir(s.path) {
		return s.path
	}
	if info, err := os.Lstat(s.location()); err == nil && info.Mode()&fs.ModeSymlink != 0 {
		if real, err := filepath.EvalSymlinks(s.location()); err == nil {
			return real
		}
	}
	return s.path
}

func (s *step) staged() string { return filepath.Join(filepath.Dir(s.target()), s.stem+".new") }
func (s *step) kept() string   { return filepath.Join(filepath.Dir(s.target()), s.stem+".old") }

// placed reports whether the new content has left its staged file.
func (s *step) placed() bool { return !exists(s.staged()) }

// obstructed reports whether another file is where this one is to move. Where case is ignored, it may be there itself.
func (s *step) obstructed() bool {
	from, err := os.Lstat(s.from)
	to, other := os.Lstat(s.path)
	return err == nil && other == nil && !os.SameFile(from, to)
}

// undisturbed reports whether the file is as the change found it.
func (s *step) undisturbed() bool { return !s.obstructed() && digestAt(s.location()) == s.Old }

func (s *step) stage(keepOld bool) error {
	like, _ := os.Stat(s.location()) // a new file has none
	if err := atomicfile.Stage(s.staged(), s.data, like); err != nil || !keepOld || s.Old == "" {
		return err
	}
	if real, err := filepath.EvalSymlinks(s.location()); err == nil && os.Link(real, s.kept()) == nil {
		return nil
	}
	return atomicfile.Stage(s.kept(), s.held, like) // not every disk has hard links
}

func (s *step) place() error {
	if now := s.location(); now == s.from {
		if err := os.Rename(now, s.path); err != nil {
			return err
		}
	}
	return os.Rename(s.staged(), s.target())
}

// restore takes the step back as far as it has got, unless the file holds something that is not the change's.
func (s *step) restore() (restored bool, err error) {
	if s.placed() && digestAt(s.path) == s.New {
		if s.Old == "" {
			err = os.Remove(s.path)
		} else if digestAt(s.kept()) == s.Old {
			err = os.Rename(s.kept(), s.target())
		}
	}
	if err == nil && s.from != "" && digestAt(s.path) == s.Old {
		if !s.obstructed() {
			err = os.Rename(s.path, s.from)
		} else if s.placed() && digestAt(s.from) == s.Old { // version control has brought it back
			err = os.Remove(s.path)
		}
	}
	return s.undisturbed(), err
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// digestAt is empty if there is no file, and matches no content if it cannot be read.
func digestAt(path string) string {
	if data, err := limit.ReadFile(path); err == nil {
		return digest(data)
	} else if errors.Is(err, fs.ErrNotExist) {
		return ""
	}
	return "unreadable"
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func remove(path string) error {
	if !exists(path) {
		return nil
	}
	return os.Remove(path)
}

func missingFolders(path string) (count int) {
	for dir := filepath.Dir(path); !exists(dir) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		count++
	}
	return count
}

// prune removes up to count of the folders around a file, as far as they are empty.
func prune(path string, count int) {
	for range count {
		path = filepath.Dir(path)
		if info, err := os.Lstat(path); err == nil && (!info.IsDir() || os.Remove(path) != nil) {
			return
		}
	}
}

// flush writes folders' lists of names through to the disk, on the systems that can.
func flush(dirs ...string) {
	for _, dir := range dirs {
		if file, err := os.Open(dir); err == nil {
			_, _ = file.Sync(), file.Close()
		}
	}
}
