// Package slot gives each running editor a place of its own in a folder that they share.
// The system frees a slot when its process ends, however it does, so what lies in a free one was left behind.
package slot

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"github.com/gofrs/flock"
)

const lockSuffix = ".lock"

// A Slot is held until it is released. Lock files are never removed, since another process may have one open.
type Slot struct {
	stem string
	lock *flock.Flock
}

// TakeFree takes all of a folder's free slots, or a new one if there are none, and counts those that others hold.
func TakeFree(dir string) (free []Slot, held int, err error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, 0, err
	}
	for number := 1; ; number++ {
		stem := filepath.Join(dir, strconv.Itoa(number))
		if _, err := os.Stat(stem + lockSuffix); len(free) > 0 && errors.Is(err, fs.ErrNotExist) {
			return free, held, nil
		}
		lock := flock.New(stem + lockSuffix)
		switch taken, err := lock.TryLock(); {
		case err != nil:
			Release(free...)
			return nil, 0, err
		case taken:
			free = append(free, Slot{stem, lock})
		default:
			held++
		}
	}
}

// Path returns that of the slot's file with a suffix.
func (s Slot) Path(suffix string) string { return s.stem + suffix }

// Release frees slots.
func Release(slots ...Slot) {
	for _, s := range slots {
		_ = s.lock.Unlock() // at worst it is held until the process ends
	}
}
