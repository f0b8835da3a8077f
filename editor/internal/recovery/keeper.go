// Package recovery keeps a workspace's unsaved edits in the user's configuration folder, and brings
// them back after the editor has been killed or has crashed. It needs no window.
//
// Edits are copied when they are made, and written on another goroutine. So an edit never waits for
// the disk, and a rescue never has to look at a workspace that a panic has left half changed.
package recovery

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/espalier-bt/espalier/editor/internal/crash"
	"github.com/espalier-bt/espalier/editor/internal/prefs"
	"github.com/espalier-bt/espalier/editor/internal/slot"
	"github.com/espalier-bt/espalier/meta/atomicfile"
	"github.com/espalier-bt/espalier/workspace"
)

const (
	dataSuffix = ".zip"
	// rest is the least time between two writes.
	rest = 250 * time.Millisecond
)

// A Keeper has one editor's recovery data for one workspace. Only [Keeper.Flush] is for other goroutines.
type Keeper struct {
	// Elsewhere is set if another editor had the workspace open when this one came.
	Elsewhere bool
	// Waiting counts the other editors that have left edits, which later openings bring back.
	Waiting int

	path   string // of the workspace file
	slot   slot.Slot
	latest atomic.Pointer[workspace.Snapshot]
	wake   chan struct{}

	writing sync.Mutex
	written *workspace.Snapshot
	closed  bool
}

// Open takes over what the last editor to die has left of a workspace, if any has: see [Keeper.Restore].
// failed is called on another goroutine when writing stops working.
func Open(workspaceFile string, failed func(error)) (*Keeper, error) {
	dir, err := folderOf(workspaceFile)
	if err != nil {
		return nil, err
	}
	free, held, err := slot.TakeFree(dir)
	if err != nil {
		return nil, err
	}
	k := &Keeper{Elsewhere: held > 0, path: workspaceFile, slot: free[0], wake: make(chan struct{}, 1)}
	var newest time.Time
	left := 0
	for _, s := range free {
		if info, err := os.Stat(s.Path(dataSuffix)); err == nil {
			if left++; left == 1 || info.ModTime().After(newest) {
				k.slot, newest = s, info.ModTime()
			}
		}
	}
	k.Waiting = max(0, left-1)
	for _, s := range free {
		if s != k.slot {
			slot.Release(s)
		}
	}
	go k.work(failed)
	return k, nil
}

// folderOf gives all paths to one workspace file the same folder.
func folderOf(workspaceFile string) (string, error) {
	path, err := filepath.Abs(workspaceFile)
	if err == nil {
		path, err = filepath.EvalSymlinks(path)
	}
	if err != nil {
		return "", err
	}
	sum := sha256.Sum256([]byte(path))
	return prefs.Path(filepath.Join("recovery", fmt.Sprintf("%.40s-%x", filepath.Base(filepath.Dir(path)), sum[:8])))
}

// Path returns where the recovery data is, while there is any.
func (k *Keeper) Path() string { return k.slot.Path(dataSuffix) }

// Note has the workspace's unsaved edits written soon, or the data removed if there are none.
func (k *Keeper) Note(w *workspace.Workspace) {
	earlier := k.latest.Load()
	if now := w.Snapshot(earlier); now != earlier {
		k.latest.Store(now)
		k.wakeUp()
	}
}

func (k *Keeper) wakeUp() {
	select {
	case k.wake <- struct{}{}:
	default:
	}
}

func (k *Keeper) work(failed func(error)) {
	defer crash.Guard()
	working := true
	for range k.wake {
		start := time.Now()
		_, err := k.Flush()
		if err != nil && working {
			failed(err)
		}
		working = err == nil
		time.Sleep(max(rest, time.Since(start))) // so that a huge rename does not keep a core busy
	}
}

// Flush writes what was last noted, and reports whether that is any edits.
func (k *Keeper) Flush() (kept bool, err error) {
	k.writing.Lock()
	defer k.writing.Unlock()
	if latest := k.latest.Load(); latest != k.written && !k.closed {
		if err := k.write(latest); err != nil {
			return false, err
		}
		k.written = latest
	}
	return k.written != nil, nil
}

func (k *Keeper) write(s *workspace.Snapshot) error {
	if s == nil {
		return remove(k.Path())
	}
	data, err := s.Bytes()
	if err != nil {
		return err
	}
	return atomicfile.Write(k.Path(), data)
}

// Close is for when the user has saved or given up the edits. It removes the data that has been noted.
func (k *Keeper) Close() error {
	k.latest.Store(nil)
	_, err := k.Flush()
	k.Survived()
	k.release()
	return err
}

func (k *Keeper) release() {
	k.writing.Lock()
	defer k.writing.Unlock()
	k.closed = true
	close(k.wake)
	slot.Release(k.slot)
}

func remove(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
