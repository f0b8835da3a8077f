package editor

import (
	"fmt"
	"os"
	"sync/atomic"

	"github.com/espalier-bt/espalier/editor/internal/crash"
	"github.com/espalier-bt/espalier/editor/internal/recovery"
)

// rescuable is the window's keeper, for signals and panics, which belong to the process.
var rescuable atomic.Pointer[recovery.Keeper]

// Protect runs the program. If it panics, here or on another of the editor's goroutines, the process
// ends with the unsaved edits kept and a report written. version describes the build in that report.
func Protect(version string, run func() error) error {
	if err := crash.Watch(version, Rescue); err != nil {
		fmt.Fprintln(os.Stderr, "No crash report can be kept:", err)
	}
	defer crash.Guard()
	err := run()
	if k := rescuable.Load(); k != nil {
		k.Survived()
	}
	Rescue()
	return err
}

// Rescue writes the unsaved edits to the recovery data at once, and says where that is.
// It is for a process that is about to end, and works on any goroutine even if the window hangs.
func Rescue() {
	if k := rescuable.Load(); k != nil {
		if kept, err := k.Flush(); err != nil {
			fmt.Fprintln(os.Stderr, "Unsaved edits could not be kept:", err)
		} else if kept && lastRescued.Swap(k) != k {
			fmt.Fprintf(os.Stderr, "Unsaved edits are kept in %s, and come back when the workspace is next opened.\n", k.Path())
		}
	}
}

// lastRescued keeps [Rescue] from repeating itself.
var lastRescued atomic.Pointer[recovery.Keeper]
