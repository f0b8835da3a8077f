package main

import (
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/espalier-bt/espalier/editor"
)

// exitOnSignal keeps the unsaved edits and ends the process when the system asks for that.
func exitOnSignal() {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		<-signals
		editor.Rescue()
		exitSoon()
	}()
}

// exitSoon ends the process if Fyne does not. Version 2.7.1 passes over SIGHUP, and now
// and then waits for ever on an event that it queued while it was shutting down.
func exitSoon() {
	time.AfterFunc(time.Second, func() {
		editor.Rescue()
		os.Exit(0)
	})
}
