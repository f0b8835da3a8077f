package journal

import (
	"encoding/json"
	"slices"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/limit"
)

const interrupted = "interrupted-save"

// Pending reports whether a change is under way, or has been left unfinished.
func Pending(folders Folders) bool { return find(folders) != nil }

func find(folders Folders) *journal {
	for _, s := range []stage{staging, placing, done} {
		if exists(folders.journal(s)) {
			return &journal{folders: folders, stage: s}
		}
	}
	return nil
}

// Settle finishes or undoes a change whose process has died, and returns warnings that say what it did.
// The caller holds the lock on the workspace's folder.
func Settle(folders Folders) (notices diag.List, err error) {
	j := find(folders)
	if j == nil {
		return nil, nil
	}
	if notices, err = j.settle(); err != nil {
		problem := diag.From(err, "")[0]
		failure := diag.Diagnostic{
			Code: interrupted, File: j.file(),
			Message: diag.Say("an interrupted save can be neither finished nor undone: %s", problem.Message),
			Fix:     diag.Say("check the workspace, and then delete this file"),
		}
		if problem.File != "" {
			failure.File, failure.Fix = problem.File, diag.Say("make it writable, and open the workspace again")
		}
		return nil, failure
	}
	return notices, nil
}

func (j *journal) settle() (diag.List, error) {
	data, err := limit.ReadFile(j.file())
	if err != nil {
		return nil, diag.Say("its journal is damaged")
	}
	if j.stage == staging && !json.Valid(data) { // cut short, before anything else was written
		return j.notice(false, nil), j.tidy()
	}
	if err := j.decode(data); err != nil {
		return nil, err
	}
	if j.stage != placing {
		return j.notice(j.stage == done, nil), j.tidy()
	}
	if j.canFinish() && j.finish() == nil {
		return j.notice(true, nil), j.close(done)
	}
	left, err := j.undo()
	return j.notice(false, left), err
}

// canFinish is false if a file that is yet to be written has been changed, or one that was written
// has been put back, by an undo that was itself interrupted or by version control.
func (j *journal) canFinish() bool {
	return !slices.ContainsFunc(j.Steps, func(s *step) bool { return s.lost() || !s.placed() && !s.undisturbed() })
}

// lost reports whether the staged file is gone, and yet the file is as it was before.
func (s *step) lost() bool {
	return s.placed() && digestAt(s.location()) == s.Old && (s.from == "" || s.Old != s.New || s.obstructed() || !exists(s.path))
}

func (j *journal) notice(finished bool, left []string) diag.List {
	message := diag.Say("a save was interrupted, and has now been undone")
	if finished {
		message = diag.Say("a save was interrupted, and has now been finished")
	}
	notices := diag.List{{Severity: diag.Warning, Code: interrupted, File: j.folders.Workspace, Message: message}}
	for _, path := range left {
		notices = append(notices, diag.Diagnostic{
			Severity: diag.Warning, Code: interrupted, File: path, Message: diag.Say("the file has been changed since, and is left as it is"),
		})
	}
	return notices
}
