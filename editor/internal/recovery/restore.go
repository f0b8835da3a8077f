package recovery

import (
	"errors"
	"io/fs"
	"os"
	"time"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

// trialSuffix marks recovery data from its restoring until the editor has proved to survive it.
const trialSuffix = ".trial"

// An Outcome is what became of the edits that an earlier editor left. It is zero if there were none.
type Outcome struct {
	// Workspace has the edits, and takes the place of the one that was opened without them.
	Workspace *workspace.Workspace
	// Copies are the files with those that no longer fit.
	Copies []string

	// Failure says why the edits are not back, and Aside where their data is now.
	Failure error
	Aside   string
	// Suspect is set if they were not tried, because the editor died when they last were. See [Keeper.Retry].
	Suspect bool
}

// Restore brings back the edits that were left. It comes before the first [Keeper.Note].
// If the process dies before [Keeper.Survived], the next Restore sets them aside.
func (k *Keeper) Restore() Outcome {
	_, err := os.Stat(k.Path())
	if errors.Is(err, fs.ErrNotExist) {
		k.Survived()
		return Outcome{}
	}
	if _, err := os.Stat(k.slot.Path(trialSuffix)); err == nil {
		o := k.setAside(diag.Say("the editor stopped right after it last brought them back"))
		o.Suspect = true
		return o
	}
	_ = os.WriteFile(k.slot.Path(trialSuffix), nil, 0o600) // a full disk is no reason to withhold them
	data, err := os.ReadFile(k.Path())
	if err != nil {
		return k.setAside(diag.From(err, ""))
	}
	w, copies, err := workspace.OpenSnapshot(k.path, data)
	if err != nil {
		return k.setAside(err)
	}
	k.writing.Lock()
	defer k.writing.Unlock()
	if k.written = w.Snapshot(nil); k.written == nil { // all had been saved
		_ = remove(k.Path()) // or the next start finds the same
	}
	k.latest.Store(k.written)
	return Outcome{Workspace: w, Copies: copies}
}

// Retry is like Restore, for data that was set aside. Nothing may be unsaved.
func (k *Keeper) Retry(aside string) Outcome {
	if err := os.Rename(aside, k.Path()); err != nil {
		return Outcome{Failure: err, Aside: aside}
	}
	return k.Restore()
}

// Survived says that the restored edits are not what ends the editor. Any goroutine may call it.
func (k *Keeper) Survived() {
	k.writing.Lock()
	defer k.writing.Unlock()
	if !k.closed {
		_ = remove(k.slot.Path(trialSuffix)) // at worst the next start asks first
	}
}

func (k *Keeper) setAside(why error) Outcome {
	aside := k.slot.Path("-set-aside-" + time.Now().Format("2006-01-02-150405.000") + dataSuffix)
	if err := os.Rename(k.Path(), aside); err != nil {
		return Outcome{Failure: why, Aside: k.Path()}
	}
	k.Survived()
	return Outcome{Failure: why, Aside: aside}
}
