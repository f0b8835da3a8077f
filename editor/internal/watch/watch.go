// Package watch tells when the files in some folders have changed. It needs no window.
package watch

import (
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/espalier-bt/espalier/editor/internal/crash"
)

// quiet is how long the folders must be left alone, so that a file is not read half-written.
const quiet = 200 * time.Millisecond

// A Watcher watches folders rather than files, which an atomic write replaces.
type Watcher struct{ events *fsnotify.Watcher }

// New makes a watcher that calls changed, on a goroutine of its own, after each burst of changes.
func New(changed func()) (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	go func() {
		defer crash.Guard()
		var settled <-chan time.Time
		for open := true; open; {
			select {
			case _, open = <-events.Events:
				settled = time.After(quiet)
			case _, open = <-events.Errors: // events were lost, so anything may have changed
				settled = time.After(quiet)
			case <-settled:
				changed()
			}
		}
	}()
	return &Watcher{events}, nil
}

// Watch replaces the folders. One that does not exist is left out until the next call.
func (w *Watcher) Watch(dirs []string) {
	for _, old := range w.events.WatchList() {
		if !slices.Contains(dirs, old) {
			_ = w.events.Remove(old) // it fails only if the folder is gone, and its watch with it
		}
	}
	for _, dir := range dirs {
		_ = w.events.Add(dir)
	}
}

// Close ends the watching.
func (w *Watcher) Close() error { return w.events.Close() }
