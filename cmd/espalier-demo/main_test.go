package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/assets"
	"github.com/espalier-bt/espalier/editor/debugger/gogame"
	"github.com/espalier-bt/espalier/editor/debugger/recording"
	"github.com/espalier-bt/espalier/export"
	"github.com/espalier-bt/espalier/runtime/record"
	"github.com/espalier-bt/espalier/workspace"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func exportAll(t *testing.T, dir string) {
	t.Helper()
	w, err := workspace.Open(dir)
	must(t, err)
	job, err := export.Prepare(w, export.Options{})
	must(t, err)
	result, err := job.Write(t.Context(), nil)
	must(t, err)
	must(t, result.Problems.Err())
}

func TestTheGameRunsTheExampleAndTakesUpANewExport(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, assets.Example()))
	exportAll(t, dir)
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	output, console := io.Pipe()
	command := newCommand()
	command.SetOut(console)
	command.SetArgs([]string{filepath.Join(dir, "exported"), "--pause=1ms"})
	go func() { _ = console.CloseWithError(command.ExecuteContext(ctx)) }()
	lines := bufio.NewScanner(output)
	await := func(wanted string) {
		t.Helper()
		for lines.Scan() {
			if line := lines.Text(); strings.Contains(line, wanted) {
				return
			} else if strings.Contains(line, "agent ") {
				t.Errorf("an agent failed: %s", line)
			}
		}
		t.Fatalf("the game ended (%v) before %q", lines.Err(), wanted)
	}
	await("gatekeeper opens the gate")
	await(`says "Who goes there?"`)

	source := filepath.Join(dir, "behaviors", "guard.xml")
	data, err := os.ReadFile(source)
	must(t, err)
	must(t, os.WriteFile(source, bytes.ReplaceAll(data, []byte("Who goes there?"), []byte("站住！")), 0o644))
	exportAll(t, dir)
	await("Reloaded guard")
	await(`says "站住！"`)

	must(t, os.WriteFile(filepath.Join(dir, "exported", "guard.xml"), []byte("<behavior"), 0o644))
	await("Not reloaded")
	await(`says "站住！"`)
	stop()
	_, err = io.Copy(io.Discard, output)
	must(t, err)
}

func TestSentriesAndTheDogReactToTheGame(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, assets.Example()))
	exportAll(t, dir)
	var output strings.Builder
	must(t, serve(t.Context(), settings{exports: filepath.Join(dir, "exported"), guards: 1, frames: 300, seed: 1}, &output))
	const intruder = "an intruder climbs"
	for _, story := range [][]string{
		{"sentry 1 stops at 6.0, 0.0", intruder, `sentry 1 plays "attack"`, `sentry 1 plays "look_around"`, "sentry 1 stops at -"},
		{"sentry 2 stops at -6.0, 0.0", intruder, `sentry 2 plays "attack"`, `sentry 2 breaks off "attack"`, `sentry 2 plays "look_around"`},
		{"dog sniffs", "throws a ball", "dog stops at 8.0, -6.0", "dog grabs", "dog drops", "dog sits", "dog eats", "throws a ball", intruder, "dog stops", "dog barks"},
	} {
		rest := output.String()
		for _, line := range story {
			var found bool
			if _, rest, found = strings.Cut(rest, line); !found {
				t.Fatalf("%q is missing from %q in:\n%s", line, story, &output)
			}
		}
	}
	if strings.Contains(output.String(), "agent ") {
		t.Errorf("an agent failed:\n%s", &output)
	}
}

func TestAFolderWithoutExportsIsNamed(t *testing.T) {
	command := newCommand()
	command.SetArgs([]string{filepath.Join(t.TempDir(), "nowhere")})
	if err := command.Execute(); err == nil || !strings.Contains(err.Error(), "nowhere") {
		t.Errorf("got %v", err)
	}
}

func TestAGameThatIsInterruptedAtABreakpointEndsAndKeepsItsRecording(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, assets.Example()))
	exportAll(t, dir)
	ctx, interrupt := context.WithTimeout(t.Context(), time.Minute)
	defer interrupt()
	output, console := io.Pipe()
	command, file := newCommand(), filepath.Join(dir, "run.esrec")
	command.SetOut(console)
	command.SetArgs([]string{filepath.Join(dir, "exported"), "--pause=1ms", "--debug=127.0.0.1:0", "--token=secret", "--record", file})
	ended := make(chan error, 1)
	go func() { ended <- errors.Join(command.ExecuteContext(ctx), console.Close()) }()
	first, err := bufio.NewReader(output).ReadString('\n')
	must(t, err)
	go func() { _, _ = io.Copy(io.Discard, output) }()

	game, err := gogame.Dial(ctx, strings.TrimSpace(strings.TrimPrefix(first, "The editor can attach at")), "secret", nil)
	must(t, err)
	defer func() { must(t, game.Close()) }()
	game.SetBreakpoints([]record.Breakpoint{{ID: 1, On: record.OnChange, Variable: "stamina"}})
	game.Watch(1)
	news := game.Poll()
	for ; news.Hit.Breakpoint == 0; news = game.Poll() {
		must(t, news.Ended)
		time.Sleep(time.Millisecond)
	}
	interrupt()
	must(t, <-ended)

	played, err := recording.Open(file)
	must(t, err)
	defer func() { must(t, played.Close()) }()
	played.Watch(1)
	stop, recorded := news.Frames[len(news.Frames)-1], played.Poll()
	if len(recorded.Frames) < int(stop.Tick) || recorded.Agents[0].Name != "guard 1" {
		t.Fatalf("%d frames of %v are recorded", len(recorded.Frames), recorded.Agents)
	}
	if got, want := recorded.Frames[stop.Tick-1].Events[news.Hit.Event], stop.Events[news.Hit.Event]; got.Trace != want.Trace {
		t.Errorf("the debugger stopped at %+v, and the recording has %+v", want, got)
	}
}
