package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"strings"
	"time"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/debug"
	"github.com/espalier-bt/espalier/runtime/record"
	"github.com/espalier-bt/espalier/runtime/watch"
)

// frameLength is the game time that each frame stands for.
const frameLength = 100 * time.Millisecond

// serve is the game's main loop.
func serve(ctx context.Context, s settings, out io.Writer) (err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	library, err := runtime.Open(os.DirFS(s.exports), bindings()...)
	if err != nil {
		return fmt.Errorf("%s: %w", s.exports, err)
	}
	c := &castle{world: library.NewWorld(runtime.Options{Seed: s.seed}), log: log.New(out, "", 0)}
	if err := errors.Join(c.findKeys(library), library.Load(fetchTree)); err != nil {
		return err
	}
	if err := c.populate(s.guards); err != nil {
		return err
	}
	err = watch.Exports(ctx, s.exports, library, func(changes runtime.Changes, err error) {
		if changes.Meta {
			c.log.Print("Reloaded the types")
		}
		if len(changes.Trees) > 0 {
			c.log.Print("Reloaded ", strings.Join(changes.Trees, ", "))
		}
		if err != nil {
			c.log.Print("Not reloaded:\n", err)
		}
	})
	if err != nil {
		return err
	}
	if s.record != "" {
		recording, failure := record.Create(s.record, c.world, record.Options{Name: nameOf, Timed: true})
		if failure != nil {
			return failure
		}
		defer func() { err = errors.Join(err, recording.Close()) }()
	}
	if s.debug != "" {
		server, err := debug.Serve(debug.Options{Address: s.debug, Token: s.token, Name: nameOf}, c.world)
		if err != nil {
			return err
		}
		defer server.Close()
		context.AfterFunc(ctx, server.Close) // so that Ctrl+C ends a game that waits at a breakpoint
		c.log.Print("The editor can attach at ", server.Address())
	}
	c.log.Printf("Running %s. Export again to change the game; Ctrl+C stops it.", s.exports)
	for ctx.Err() == nil && (s.frames == 0 || c.world.Frame() < s.frames) {
		c.world.Advance(frameLength)
		if err := errors.Join(c.update(), c.world.Tick()); err != nil {
			c.log.Print(err) // the other agents have gone on
		}
		time.Sleep(s.pause)
	}
	return nil
}

func nameOf(agent *runtime.Agent) string {
	switch who := agent.Object().(type) {
	case *Guard:
		return who.name
	case *Sentry:
		return who.name
	case *Dog:
		return who.name
	}
	return ""
}
