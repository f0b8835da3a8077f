//go:build e2e

package e2e

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/exported"
	"github.com/espalier-bt/espalier/testdata/shared"
)

var laptop = image.Pt(1366, 768)

// startExample starts the editor for the first time, and returns the folder of the copy that it opens.
func startExample(t *testing.T) (*user, string) {
	t.Helper()
	s := newScreen(t, laptop, "en_US")
	u := s.launch()
	u.see("card:guard")
	return u, filepath.Join(s.home, ".config", "espalier", "example")
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// take finds a class in the palette, by a word that is not its whole title, and returns where to grab it.
func (u *user) take(search, title string) image.Point {
	u.t.Helper()
	u.press("ctrl+f", "ctrl+a")
	u.write(search)
	return middle(u.see(title))
}

func topEdge(card image.Rectangle) image.Point { return image.Pt(middle(card).X, card.Min.Y+2) }

// addAssignment drags an Assign in before a card, sets it, and undoes and redoes both steps.
func addAssignment(u *user, before, variable, value string) {
	u.t.Helper()
	u.carry(u.take("assignm", "Assign"), topEdge(u.see("card:"+before)))
	u.see("Before " + before)
	u.letGo()
	u.see("card:Assign")
	u.see("Close (not saved)")
	u.click("Problems (*")
	u.see("Assign: *")

	u.clickAt(u.field("Variable"))
	u.choose(variable)
	u.see("card:" + variable + " = 0")
	u.fill("Value", "1,5")
	u.see("*has a comma*")
	u.fill("Value", value)
	done := "card:" + variable + " = " + value
	u.see(done)
	u.seeNo("*has a comma*")

	u.press("ctrl+z")
	u.seeNo(done)
	u.press("ctrl+z", "ctrl+z")
	u.seeNo("card:Assign")
	u.seeNo("Close (not saved)")
	u.press("ctrl+y", "ctrl+y")
	u.click("Redo: *")
	u.see(done)
}

func saveAndExport(u *user, source, edit string, trees int) {
	u.t.Helper()
	if strings.Contains(read(u.t, source), edit) {
		u.t.Fatal("the edit is in the file before it is saved")
	}
	u.press("ctrl+s")
	u.see("Saved *")
	u.seeNo("Close (not saved)")
	if !strings.Contains(read(u.t, source), edit) {
		u.t.Fatalf("the saved file lacks %s", edit)
	}
	u.click("Export")
	u.see(fmt.Sprintf("Exported %d trees to *", trees))
}

// A game runs one agent on exported trees, and notes the methods that it calls.
type game struct {
	t     *testing.T
	world *runtime.World
	agent *runtime.Agent
	calls []string
	// answer is what every method returns; the zero Value means success.
	answer meta.Value
}

func loadExport(t *testing.T, metaFile, dir string, format exported.Format, tree string) *game {
	t.Helper()
	types, err := meta.Load(metaFile)
	if err != nil {
		t.Fatal(err)
	}
	library, err := runtime.NewLibrary(types, runtime.Files(os.DirFS(dir), format))
	if err != nil {
		t.Fatal(err)
	}
	g := &game{t: t}
	g.world = library.NewWorld(runtime.Options{Stub: func(call runtime.Call) (meta.Value, error) {
		g.calls = append(g.calls, call.String())
		return g.answer, nil
	}})
	if g.agent, err = g.world.SpawnStub("", tree); err != nil {
		t.Fatal(err)
	}
	return g
}

func (g *game) tick(after time.Duration) {
	g.t.Helper()
	g.world.Advance(after)
	if _, err := g.agent.Tick(); err != nil {
		g.t.Fatal(err)
	}
}

// runExport ticks an exported tree once, and returns the methods that it called and its agent.
func runExport(t *testing.T, metaFile, dir string, format exported.Format, tree string) (calls []string, agent *runtime.Agent) {
	t.Helper()
	g := loadExport(t, metaFile, dir, format, tree)
	g.tick(time.Millisecond)
	return g.calls, g.agent
}

func valueOf(t *testing.T, agent *runtime.Agent, name string) int64 {
	t.Helper()
	value, err := agent.Get(name)
	if err != nil {
		t.Fatal(err)
	}
	return value.Int()
}

// The tree sets p1 to 6 and says hello only if p1 > 8, so it never does until it is edited.
func TestEditPreviewAndExportATutorial(t *testing.T) {
	dir := shared.Copy(t, "behaviac/corpus/tutorials/tutorial_2")
	source := filepath.Join(dir, "workspace", "behaviors")
	metaFile, exports := filepath.Join(source, "behaviac_meta", "tutorial_2_cpp.meta.xml"), filepath.Join(dir, "cpp", "exported")
	if calls, _ := runExport(t, metaFile, exports, exported.XML, "SequenceBT"); len(calls) > 0 {
		t.Fatalf("the tutorial already calls %v", calls)
	}
	u := newScreen(t, laptop, "en_US").launch(filepath.Join(dir, "workspace", "tutorial_2_cpp.workspace.xml"), "SequenceBT")
	u.click("Step")
	u.see("failure:p1 > 8")

	addAssignment(u, "p1 > 8", "p1", "42")
	u.click("Step")
	u.see("success:p1 > 8")
	u.see("success:SayHello()")
	u.click("Log")
	u.see("SayHello()")
	saveAndExport(u, filepath.Join(source, "SequenceBT.xml"), `Opr="const int 42"`, 3)

	for _, format := range []exported.Format{exported.XML, exported.BehaviacBSON} {
		calls, agent := runExport(t, metaFile, exports, format, "SequenceBT")
		if !slices.Equal(calls, []string{"SayHello()"}) || valueOf(t, agent, "p1") != 42 {
			t.Errorf("the %s export calls %v, with p1 at %d", format, calls, valueOf(t, agent, "p1"))
		}
	}
}

func TestEditPreviewAndExportTheExample(t *testing.T) {
	u, dir := startExample(t)
	addAssignment(u, "Move to Gate", "health", "42")

	u.click("Step")
	u.see("success:health = 42")
	u.see("running:Move to Gate")
	u.see("failure:stamina < 30")
	u.see("Move to(Gate) → Running")
	u.click("Play")
	u.see("success:Look around()")
	u.click("Pause")
	u.see("Play")
	u.click("Reset")
	u.see("guard · tick 0 *")
	u.seeNo("success:*")
	u.click("stamina")
	u.write("5")
	u.press("Return", "F6")
	u.see("running:Move to Barracks")
	saveAndExport(u, filepath.Join(dir, "behaviors", "guard.xml"), `Opr="const int 42"`, 16)

	for _, format := range []exported.Format{exported.XML, exported.BSON} {
		_, agent := runExport(t, filepath.Join(dir, "behaviors", "behaviac_meta", "castle.meta.xml"), filepath.Join(dir, "exported"), format, "guard")
		if health := valueOf(t, agent, "health"); health != 42 {
			t.Errorf("the %s export leaves health at %d", format, health)
		}
	}
}
