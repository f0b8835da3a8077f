// Package watch reloads a library whenever its export folder changes.
package watch

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
)

// quiet is how long the folder must be still, so that the files of one export are swapped together.
const quiet = 100 * time.Millisecond

// longest bounds the wait in a folder that is never still.
const longest = 2 * time.Second

// Exports calls library.Reload after each change below dir, until ctx ends. The
// watching goes on in a goroutine of its own, which also calls report with what
// was swapped and why anything was not. The error says why watching could not start.
func Exports(ctx context.Context, dir string, library *runtime.Library, report func(runtime.Changes, error)) error {
	dir, err := filepath.Abs(dir)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	var notices *fsnotify.Watcher
	if err == nil {
		notices, err = fsnotify.NewWatcher()
	}
	if err != nil {
		return diag.From(err, dir)
	}
	w := &watcher{dir, notices, library, report}
	if err := w.addFolders(); err != nil {
		_ = notices.Close() // the first error is the one that matters
		return diag.From(err, dir)
	}
	_ = notices.Add(filepath.Dir(dir)) // only needed to notice the folder itself being replaced
	go w.run(ctx)
	return nil
}

type watcher struct {
	dir     string
	notices *fsnotify.Watcher
	library *runtime.Library
	report  func(runtime.Changes, error)
}

// addFolders is called after each change, since a watch does not extend to subfolders.
func (w *watcher) addFolders() error {
	return filepath.WalkDir(w.dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			err = w.notices.Add(path)
		}
		return err
	})
}

func (w *watcher) run(ctx context.Context) {
	defer func() { _ = w.notices.Close() }() // nobody is left to tell
	// The first reload catches what changed before the watch began.
	timer, latest := time.NewTimer(quiet), time.Time{}
	defer timer.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-timer.C:
			latest = time.Time{}
			w.reload()
			continue
		case err := <-w.notices.Errors:
			if !errors.Is(err, fsnotify.ErrEventOverflow) && w.report != nil { // after an overflow the reload is remedy enough
				w.report(runtime.Changes{}, err)
			}
		case event := <-w.notices.Events:
			if event.Op == fsnotify.Chmod || !strings.HasPrefix(event.Name+string(filepath.Separator), w.dir+string(filepath.Separator)) {
				continue
			}
		}
		if latest.IsZero() {
			latest = time.Now().Add(longest)
		}
		timer.Reset(min(quiet, time.Until(latest)))
	}
}

func (w *watcher) reload() {
	_ = w.addFolders() // a folder that has gone is reported by the reload, if a tree was in it
	if changes, err := w.library.Reload(); w.report != nil && (err != nil || changes.Meta || len(changes.Trees) > 0) {
		w.report(changes, err)
	}
}
