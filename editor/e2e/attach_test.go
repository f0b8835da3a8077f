//go:build e2e

package e2e

import (
	"encoding/json"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/editor/internal/prefs"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
	"github.com/espalier-bt/espalier/testdata/replay"
	"github.com/espalier-bt/espalier/testdata/shared"
)

func TestAttachToABehaviacGameAndOpenItsLog(t *testing.T) {
	dir := shared.Copy(t, "behaviac/corpus/tutorials/tutorial_5/workspace")
	path := filepath.Join(dir, "tutorial_5_cpp.workspace.xml")
	// The capture's editor swaps breakpoints as it goes. This one has both from an earlier day.
	game := replay.Serve(t, slices.DeleteFunc(replay.Capture(t, "cpp-breakpoints"), func(turn replay.Turn) bool {
		return strings.HasPrefix(turn.Command, "[breakpoint]") || turn.Command == "[profiling] true"
	})...)
	s := newScreen(t, laptop, "en_US")
	remembered, err := json.Marshal(prefs.Preferences{Recent: []prefs.Workspace{{Path: path, Breakpoints: []record.Breakpoint{
		{On: record.OnEnter, Tree: "maintree", Node: 2, From: 2}, {On: record.OnExit, Tree: "subtree", Node: 2, Result: runtime.Success},
	}}}})
	desktest.Check(t, err)
	config := filepath.Join(s.home, ".config", "espalier")
	desktest.Check(t, os.MkdirAll(config, 0o755))
	desktest.Check(t, os.WriteFile(filepath.Join(config, "editor.json"), remembered, 0o644))
	u := s.launch(path)
	command := func(name string) {
		u.press("ctrl+shift+p")
		u.write(name)
		u.press("Return")
	}
	enter := func(text string) {
		u.press("ctrl+a")
		u.write(text)
		u.press("Return")
	}

	u.press("ctrl+F5")
	u.see("C++ / C# (behaviac)")
	enter(replay.Serve(t, replay.Say("no greeting")).Address)
	u.see("Cannot attach to *")
	enter(game.Address)
	u.see("Stopped at a breakpoint*")
	u.see("success:p1 = 1")
	u.clickAt(middle(u.see("Variables")).Add(image.Pt(0, 27))) // the first, since the inspector shows p1 too
	u.see("Change p1")
	enter("7")
	u.press("F5")
	u.see(`success:Say("Hello subtree!")`)
	u.press("F5")
	u.see("maintree · tick 4 *")

	command("Save Recording")
	enter("run")
	u.see("Saved *")
	command("Detach the Debugger")
	u.seeNo("timeline")
	want := []string{
		"[profiling] false", "[start]",
		"[breakpoint] add maintree.xml->Condition[2]:enter all Hit=2", "[breakpoint] add subtree.xml->Action[2]:exit success Hit=0",
		"[property] FirstAgent#FirstAgent_0_0 int p1->7", "[breakpoint] add maintree.xml->Condition[2]:enter all Hit=0",
		"[continue]", "[continue]", "[closeconnection]",
	}
	u.until("the game is left", func() bool { return slices.Contains(game.Received(), "[closeconnection]") })
	if got := game.Received(); !slices.Equal(got, want) {
		t.Errorf("the game got %q, want %q", got, want)
	}

	for file, title := range map[string]string{
		"run.esrec": "*Recording run.esrec*", shared.Path(t, replay.Captures+"csharp-breakpoints.log"): "*behaviac log csharp-breakpoints.log*",
	} {
		command("Open Recording")
		enter(file)
		u.see(title)
		u.see("maintree · tick 4 *")
	}
	u.press("ctrl+F5")
	u.see(game.Address)
}
