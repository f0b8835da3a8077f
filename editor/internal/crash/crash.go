// Package crash saves what can be saved when the editor panics, and leaves a report for the next start to mention.
//
// Each editor has a log, which begins with its version and system. A guarded goroutine's panic is added to it,
// and so is whatever the Go runtime says of a fatal error. A log with more than its heading becomes a report.
package crash

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/espalier-bt/espalier/editor/internal/prefs"
	"github.com/espalier-bt/espalier/editor/internal/slot"
	"github.com/espalier-bt/espalier/meta/atomicfile"
)

const (
	folder    = "crashes"
	logSuffix = ".log"
	// noteName is the file that names the report which has yet to be mentioned.
	noteName = "unmentioned"
	// patience bounds a rescue, which may wait for something that the panic has broken.
	patience = 10 * time.Second
	// panicStatus is the exit status, as for any Go program.
	panicStatus = 2
)

type watcher struct {
	heading string
	rescue  func()
	log     *os.File  // nil if there is nowhere to keep one
	slot    slot.Slot // must stay reachable, or its file is closed
	dying   sync.Mutex
}

// A panic ends the process, so this is the process's.
var current atomic.Pointer[watcher]

// Watch makes [Guard] call rescue, and turns what earlier editors have logged into reports.
// After an error, which is about the log, panics are still rescued.
func Watch(version string, rescue func()) error {
	w := &watcher{rescue: rescue, heading: "Espalier " + version + "\n\n"}
	defer current.Store(w)
	dir, err := prefs.Path(folder)
	if err != nil {
		return err
	}
	free, _, err := slot.TakeFree(dir)
	if err != nil {
		return err
	}
	defer slot.Release(free[1:]...)
	w.slot = free[0]
	for _, s := range free {
		if _, err := report(s.Path(logSuffix)); err != nil {
			return err
		}
	}
	log, err := os.Create(w.slot.Path(logSuffix))
	if err != nil {
		return err
	}
	if _, err := log.WriteString(w.heading); err != nil {
		return err
	}
	w.log = log
	return debug.SetCrashOutput(log, debug.CrashOptions{})
}

// Guard is deferred first in every goroutine. If that panics, it writes a report,
// rescues what it can and ends the process. Before [Watch] it leaves a panic alone.
func Guard() {
	if w := current.Load(); w != nil {
		if cause := recover(); cause != nil {
			w.die(fmt.Sprintf("panic: %v\n\n%s", cause, debug.Stack()))
		}
	}
}

func (w *watcher) die(story string) {
	w.dying.Lock() // the first panic is the cause of any others
	fmt.Fprint(os.Stderr, story)
	if w.log != nil {
		_, _ = w.log.WriteString(story) // it has been printed
		if path, err := report(w.log.Name()); err == nil && path != "" {
			fmt.Fprintf(os.Stderr, "\nEspalier has crashed. The report is in %s\n", path)
		}
	}
	time.AfterFunc(patience, func() { os.Exit(panicStatus) })
	defer os.Exit(panicStatus) // also if the rescue panics
	w.rescue()
}

// report moves the story in a log, if it has one, to a file of its own, and returns that path.
func report(log string) (path string, err error) {
	info, err := os.Stat(log)
	if err != nil {
		return "", nil
	}
	text, err := os.ReadFile(log)
	if _, story, _ := bytes.Cut(text, []byte("\n\n")); len(story) == 0 {
		return "", err
	}
	dir := filepath.Dir(log)
	name := "crash-" + info.ModTime().Format("2006-01-02-150405.000") + ".txt"
	path = filepath.Join(dir, name)
	if err := atomicfile.Write(path, text); err != nil {
		return "", err
	}
	if err := atomicfile.Write(filepath.Join(dir, noteName), []byte(name)); err != nil {
		return "", err
	}
	return path, os.Truncate(log, 0)
}

// Mention returns the path of the latest report, once; or "".
func Mention() string {
	dir, err := prefs.Path(folder)
	if err != nil {
		return ""
	}
	note := filepath.Join(dir, noteName)
	name, err := os.ReadFile(note)
	if err != nil || os.Remove(note) != nil {
		return ""
	}
	return filepath.Join(dir, string(name))
}
