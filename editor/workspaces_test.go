package editor

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/editor/internal/prefs"
	"github.com/espalier-bt/espalier/editor/internal/recent"
	"github.com/espalier-bt/espalier/editor/internal/welcome"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/workspace"
)

func TestAWorkspaceComesBackAsItWasLeft(t *testing.T) {
	e, guard := openGuard(t)
	w, view := guard.Workspace(), graph.View{Offset: graph.Point{X: 12, Y: -30}, Zoom: 1.5}
	e.desk.OpenNamed(w.Prefab, "shoot")
	e.desk.OpenNamed(w.Tree, "gatekeeper")
	e.desk.OpenBlackboard("Yard")
	e.desk.Open(guard)
	e.stage.Camera(guard).Hold(view)
	e.splits["body"].SetOffset(0.3)
	e.window.Resize(fyne.NewSize(1100, 640))

	desktest.Check(t, e.openPath(desktest.New(t).Workspace().Dir()))
	e.splits["body"].SetOffset(0.2)
	desktest.Check(t, os.Remove(filepath.Join(w.SourceDir(), "gatekeeper.xml")))
	if e.otherWorkspaces()[0].OnTap(); e.firstSize() != fyne.NewSize(1100, 640) {
		t.Errorf("the next window would be %v", e.firstSize())
	}
	for _, language := range []string{"zh-Hans", "en"} {
		e.prefer(func(p *prefs.Preferences) { p.Language = language })
		got, _ := e.stage.Camera(e.desk.Active()).Held()
		if len(e.desk.Tabs()) != 2 || len(e.desk.Sheets()) != 1 || e.desk.Active().Name() != "guard" || got != view || e.splits["body"].Offset != 0.3 {
			t.Errorf("in %s it is %+v", language, e.arrangement())
		}
	}
}

func TestEachExampleOpensOnItsTreeAndAnOldCopyIsKept(t *testing.T) {
	e, _ := openGuard(t)
	for _, link := range welcome.Examples(func(tree string) {
		if e.openExample(tree); !recent.IsExample(e.desk.Workspace()) || e.desk.Active().Name() != tree {
			t.Errorf("%s did not open", tree)
		}
	}) {
		link.Do()
	}
	dog, err := e.desk.Workspace().Tree("dog/dog")
	desktest.Check(t, errors.Join(err, e.desk.Workspace().Delete(dog.Entry())))
	if e.openExample("dog/dog"); !e.host.Busy() {
		t.Error("no fresh copy is offered")
	}
	e.switchTo(recent.FreshExample, "dog/dog")
	if _, err := os.Stat(filepath.Join(e.desk.Workspace().Dir()+"-old", ".trash")); err != nil || e.desk.Active().Name() != "dog/dog" {
		t.Errorf("the old copy is lost, or the new one not open: %v", err)
	}
}

func TestASaveExportsWhatIsSaved(t *testing.T) {
	e, guard := openGuard(t)
	w := guard.Workspace()
	s := w.Settings()
	s.ExportOnSave = true
	other, err := w.Tree("gatekeeper")
	desktest.Check(t, errors.Join(err, e.configure(s), other.SetComment(other.Root(), workspace.Comment{Text: "unsaved"})))
	desktest.Check(t, guard.SetComment(guard.Root(), workspace.Comment{Text: "saved"}))
	e.save([]desk.File{guard}, nil)
	e.writing.Wait()
	if _, err := os.Stat(filepath.Join(w.ExportDir(), "gatekeeper.xml")); err == nil || !strings.Contains(textOf(t, filepath.Join(w.ExportDir(), "guard.xml")), "<behavior") {
		t.Error("the export is not of what is saved")
	}
}

func TestACancelledExportWritesNoMore(t *testing.T) {
	e, guard := openGuard(t)
	earlier := make(chan struct{}) // an export that is still writing holds this one up
	e.exports.ended = earlier
	e.export()
	e.cancelExport()
	close(earlier)
	e.writing.Wait()
	if _, err := os.Stat(guard.Workspace().ExportDir()); err == nil || e.exporting() {
		t.Error("it went on")
	}
}

func TestPastedPaths(t *testing.T) {
	home := desktest.NewUser(t)
	for text, want := range map[string]string{
		` "/a b/c" `: "/a b/c", "file:///a%20b/%E5%9F%8E\r\n": filepath.FromSlash("/a b/城"), "~/ai": home + "/ai", "~ai": "~ai", "100%": "100%",
	} {
		if got := pasted(text); got != want {
			t.Errorf("%q is %q, want %q", text, got, want)
		}
	}
}

func TestTheSheetHasEveryShortcutAndNoneTwice(t *testing.T) {
	e, _ := openGuard(t)
	listed := slices.Concat(flowed(e.shortcutGroups(), 4)...)
	for cmd := range e.controls.items {
		other := func(line sheetLine) bool { return line.keys != keyNames(cmd.shortcut) }
		if lines := slices.DeleteFunc(slices.Clone(listed), other); cmd.shortcut != nil && len(lines) != 1 {
			t.Errorf("the keys of %s are those of %v", cmd.label, lines)
		}
	}
}
