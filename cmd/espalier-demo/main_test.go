package main

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/assets"
	"github.com/espalier-bt/espalier/export"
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

func TestAFolderWithoutExportsIsNamed(t *testing.T) {
	command := newCommand()
	command.SetArgs([]string{filepath.Join(t.TempDir(), "nowhere")})
	if err := command.Execute(); err == nil || !strings.Contains(err.Error(), "nowhere") {
		t.Errorf("got %v", err)
	}
}
