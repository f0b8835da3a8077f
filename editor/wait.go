package editor

import (
	"context"
	"time"

	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/internal/crash"
	"github.com/espalier-bt/espalier/editor/internal/kit"
)

// instant is how long work may take before it gets a dialog, which would only flash.
const instant = 60 * time.Millisecond

// wait does work on another goroutine, while the user can only watch or cancel. Unless they cancel, it then calls done.
func (e *editor) wait(title string, work func(ctx context.Context, progress func(done, total int)) error, done func(error)) {
	if e.desk.Chores == nil {
		done(work(context.Background(), func(int, int) {}))
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	bar, result := kit.NewProgress(), make(chan error, 1)
	go func() {
		defer crash.Guard()
		result <- work(ctx, throttled(bar.Set))
	}()
	select {
	case err := <-result:
		cancel()
		done(err)
		return
	case <-time.After(instant):
	}
	stop := kit.Cancel()
	e.host.Ask(kit.Dialog{Title: title, Body: bar.Container, Answers: []kit.Answer{answer(stop.Label, cancel)}})
	overlays := e.window.Canvas().Overlays()
	dialog := overlays.Top()
	go func() {
		defer crash.Guard()
		defer cancel()
		err := <-result
		fyne.Do(func() {
			if overlays.Top() == dialog { // else it was cancelled, or gave way to quitting
				e.host.Dismiss()
				done(err)
			}
		})
	}()
}

// throttled passes progress from another goroutine to the interface, no more often than that can show it.
func throttled(show func(done, total int)) func(done, total int) {
	const interval = 50 * time.Millisecond
	last := time.Now()
	return func(done, total int) {
		if time.Since(last) >= interval {
			last = time.Now()
			fyne.Do(func() { show(done, total) })
		}
	}
}
