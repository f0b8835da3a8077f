package editor

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/assets"
	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/workspace"
)

// openGuard opens the example in an editor that has no watcher.
func openGuard(t *testing.T) (*editor, *workspace.Document) {
	t.Helper()
	w, err := workspace.CreateFrom(t.TempDir(), assets.Example())
	desktest.Check(t, err)
	e := openEditor(t, w)
	e.desk.OpenNamed(w.Tree, "guard")
	return e, e.desk.Active()
}

func textOf(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	desktest.Check(t, err)
	return string(data)
}

func TestAnExportLooksAtTheDiskFirst(t *testing.T) {
	e, guard := openGuard(t)
	w, selected := guard.Workspace(), guard.Root().Children()[0]
	e.desk.Select(selected)
	pulled := []byte(strings.Replace(textOf(t, guard.Path()), "const float 800", "const float 987", 1))
	names := []string{"guard.xml", "gatekeeper.xml", "pulled.xml"}
	for _, name := range names {
		desktest.Check(t, os.WriteFile(filepath.Join(w.SourceDir(), name), pulled, 0o666))
	}
	e.export()
	e.writing.Wait()
	for _, name := range names {
		if !strings.Contains(textOf(t, filepath.Join(w.ExportDir(), name)), "const float 987") {
			t.Errorf("%s is stale", name)
		}
	}
	if e.desk.Current() != guard.Node(selected.ID()) {
		t.Error("the selection is lost")
	}
}

func TestARunOfATreeThatIsGoneClosesItsTab(t *testing.T) {
	e, guard := openGuard(t)
	desktest.Check(t, os.Remove(guard.Path()))
	e.inRun(e.debugger.StepTick)()
	if len(e.desk.Tabs()) > 0 || e.debugger.Source() != nil {
		t.Error("the tree is still there")
	}
}

func TestAConflictHoldsAnExportBack(t *testing.T) {
	e, guard := openGuard(t)
	desktest.Add(t, guard.Root().Children()[0], "Noop")
	desktest.Check(t, os.WriteFile(guard.Path(), []byte(textOf(t, guard.Path())+"\n"), 0o666))
	e.export()
	e.writing.Wait()
	if _, err := os.Stat(guard.Workspace().ExportDir()); err == nil || !e.host.Busy() || !guard.Modified() {
		t.Error("the designer was not asked")
	}
}
