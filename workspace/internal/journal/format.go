package journal

import (
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/espalier-bt/espalier/meta/atomicfile"
	"github.com/espalier-bt/espalier/meta/diag"
)

const version = 1

// A stage ends the name of the journal.
type stage string

const (
	staging stage = "staging"
	placing stage = "placing"
	done    stage = "done"
)

// Folders are the only places that a change can reach. The journal lies in Workspace.
type Folders struct{ Workspace, Trees, Prefabs, Meta string }

func (f Folders) journal(s stage) string {
	return filepath.Join(f.Workspace, ".espalier-journal."+string(s))
}

type folder struct{ name, dir string }

func (f Folders) named() []folder {
	return []folder{{"trees", f.Trees}, {"prefabs", f.Prefabs}, {"meta", f.Meta}, {"workspace", f.Workspace}}
}

type journal struct {
	Version int     `json:"version"`
	ID      string  `json:"id"`
	Steps   []*step `json:"steps"`

	folders Folders
	stage   stage
}

func (j *journal) file() string { return j.folders.journal(j.stage) }

func (j *journal) stem(index int) string { return fmt.Sprintf(".espalier-%s-%d", j.ID, index) }

// add appends a step, with its paths as the journal has them.
func (j *journal) add(s *step) error {
	for _, f := range j.folders.named() {
		s.Folder, s.Path, s.From = f.name, relative(f.dir, s.path), relative(f.dir, s.from)
		if confined(f.dir, s.Path) && (s.from == "" || confined(f.dir, s.From)) {
			s.stem, s.NewFolders = j.stem(len(j.Steps)), min(s.NewFolders, depth(s.Path))
			j.Steps = append(j.Steps, s)
			return nil
		}
	}
	return atomicfile.Failure(s.path, diag.Say("it lies outside the workspace's folders"))
}

func relative(dir, path string) string {
	below, err := filepath.Rel(dir, path)
	if err != nil || path == "" {
		return ""
	}
	return filepath.ToSlash(below)
}

func depth(name string) int { return strings.Count(name, "/") }

// confined reports whether a name leads to a place in dir, through no link and no hidden folder such as git's.
func confined(dir, name string) bool {
	if dir == "" || name == "." || path.Clean(name) != name || !filepath.IsLocal(name) || filepath.ToSlash(name) != name {
		return false
	}
	for _, part := range strings.Split(name, "/")[:depth(name)] {
		dir = filepath.Join(dir, part)
		if info, err := os.Lstat(dir); strings.HasPrefix(part, ".") || err == nil && !info.IsDir() {
			return false
		}
	}
	return true
}

// begin writes the journal before anything is staged, so that it accounts for all that a kill can leave.
func (j *journal) begin() error {
	j.stage = staging
	if err := atomicfile.Writable(j.file()); err != nil {
		return diag.Diagnostic{Code: "write-failed", File: j.folders.Workspace, Message: diag.Say("the workspace's folder is read-only")}
	}
	data, err := json.MarshalIndent(j, "", "  ")
	if err == nil && j.several() {
		err = atomicfile.Stage(j.file(), data, nil)
	} else if err == nil {
		err = os.WriteFile(j.file(), data, 0o666) // one file is safe without waiting for the disk
	}
	var problems diag.List
	for _, s := range j.Steps {
		problems = append(problems, diag.From(atomicfile.Failure(s.location(), err), "")...)
	}
	return problems.Err()
}

var isID = regexp.MustCompile(`^[A-Z0-9]{1,64}$`).MatchString

// decode takes a journal's content, which may have come from anywhere along with the workspace.
func (j *journal) decode(data []byte) error {
	err := json.Unmarshal(data, j)
	if j.Version > version {
		return diag.Say("its journal is that of a newer Espalier")
	}
	if err != nil || j.Version != version || !isID(j.ID) || len(j.Steps) == 0 {
		return diag.Say("its journal is damaged")
	}
	for i, s := range j.Steps {
		if s == nil || s.New == "" || s.From != "" && s.Old == "" || s.NewFolders > depth(s.Path) {
			return diag.Say("its journal is damaged")
		}
		for _, f := range j.folders.named() {
			if f.name == s.Folder && confined(f.dir, s.Path) && (s.From == "" || confined(f.dir, s.From)) {
				if s.path, s.stem = filepath.Join(f.dir, s.Path), j.stem(i); s.From != "" {
					s.from = filepath.Join(f.dir, s.From)
				}
			}
		}
		if s.path == "" {
			return diag.Say("its journal leads outside the workspace's folders")
		}
	}
	return nil
}
