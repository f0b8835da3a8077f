package editor

import (
	"errors"
	"os"
	"testing"

	"fyne.io/fyne/v2/test"

	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/testdata/shared"
	"github.com/espalier-bt/espalier/workspace"
)

func openEditor(t testing.TB, w *workspace.Workspace) *editor {
	t.Helper()
	desktest.NewUser(t)
	e, err := newEditor(test.NewTempApp(t), Start{workspace: w})
	desktest.Check(t, err)
	return e
}

// The window must fit a small laptop whatever is open, since Fyne grows a window to suit its content.
func TestNoRealTreeWidensTheWindow(t *testing.T) {
	w, err := workspace.Open(shared.Path(t, "behaviac/corpus/test/btunittest/BehaviacData"))
	desktest.Check(t, err)
	e := openEditor(t, w)
	seen := map[string]bool{}
	for _, doc := range w.Documents() {
		e.desk.Open(doc)
		for n := range doc.Root().All() {
			if !seen[n.Class().Name] {
				seen[n.Class().Name] = true
				e.desk.Select(n)
			}
		}
		if size := e.window.Content().MinSize(); size.Width > 1000 || size.Height > 500 {
			t.Fatalf("with %s open the window needs %v", doc.Name(), size)
		}
	}
}

func TestAFailedSaveKeepsTheTabAndItsEdits(t *testing.T) {
	d := desktest.New(t)
	doc, e := d.Active(), openEditor(t, d.Workspace())
	e.desk.Open(doc)
	desktest.Add(t, doc.Root(), "Noop")
	desktest.Check(t, errors.Join(os.Remove(doc.Path()), os.Mkdir(doc.Path(), 0o755)))
	e.save(e.desk.Unsaved(), func() { t.Error("it went on as if the file were saved") })
	if !doc.Modified() || !e.host.Busy() {
		t.Error("the edits are gone, or nothing says that they are not saved")
	}
}
