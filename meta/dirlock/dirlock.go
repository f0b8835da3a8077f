// Package dirlock makes Espalier's processes take turns at changing a folder, so that nothing comes between
// one's look at a file and its writing. The system lets go of a lock when its process ends, however that ends.
// It is apart from atomicfile so that games do not link it.
package dirlock

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gofrs/flock"

	"github.com/espalier-bt/espalier/meta/diag"
)

const (
	patience = 10 * time.Second
	retry    = 5 * time.Millisecond
)

// With calls do while no other caller, in any process, has the folder. Calls must not nest.
// It gives up after waiting for ten seconds.
func With(dir string, do func() error) error { return Within(patience, dir, do) }

// Within is like [With], and waits for the given time at most.
func Within(wait time.Duration, dir string, do func() error) error {
	lock := flock.New(dir, flock.SetFlag(os.O_RDONLY))
	if runtime.GOOS == "windows" { // it cannot lock a folder, but neither does it remove a file that another has open
		lock = flock.New(filepath.Join(dir, ".espalier.lock"))
		defer func() { _ = os.Remove(lock.Path()) }()
	}
	defer func() { _ = lock.Close() }() // closing lets go in any case
	ctx, cancel := context.WithTimeout(context.Background(), wait)
	defer cancel()
	// Other failures mean a folder that cannot be written, which do will find, or a disk without locks, which must stay usable.
	if _, err := lock.TryLockContext(ctx, retry); errors.Is(err, context.DeadlineExceeded) {
		return diag.Diagnostic{
			Code: "write-failed", File: dir,
			Message: diag.Say("another Espalier is still writing in this folder"), Fix: diag.Say("try again when it has finished"),
		}
	}
	return do()
}
