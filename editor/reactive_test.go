package editor

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/editor/internal/form"
)

func TestTheFirstReactiveNodeOffersTidyExits(t *testing.T) {
	d := desktest.New(t)
	doc, e := d.Active(), openEditor(t, d.Workspace())
	e.desk.Open(doc)
	desktest.Check(t, doc.Set(doc.Root(), "TidyExits", "false"))
	top := desktest.Add(t, doc.Root(), "Sequence")
	if e.host.Busy() {
		t.Fatal("it asks before they are needed")
	}
	if desktest.Add(t, top, "RandomWait"); !e.host.Busy() {
		t.Fatal("it does not ask")
	}
	e.window.Canvas().Focused().TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	if doc.Check().HasErrors() {
		t.Error(doc.Check())
	}
	if desktest.Check(t, doc.Undo()); e.host.Busy() {
		t.Error("it asks again after an undo")
	}
}

func TestASheetFollowsARenameAndItsUndo(t *testing.T) {
	d := desktest.New(t)
	desktest.Reactive(t, d)
	doc, e := d.Active(), openEditor(t, d.Workspace())
	e.save(e.desk.SavedWith(doc), nil)
	e.desk.OpenBlackboard("Hunt")
	rows := form.SheetRows(e.desk)
	desktest.Check(t, rows[slices.IndexFunc(rows, func(row form.Row) bool { return row.Key == form.NameKey })].Set("Chase"))
	if sheet := e.desk.Sheet(); sheet.Name() != "Chase" || len(e.desk.SavedWith(e.desk.Types())) != 2 {
		t.Errorf("the tab is %s, and the tree is not saved with it", sheet.Name())
	}
	desktest.Check(t, e.desk.ActiveFile().Undo())
	if sheet := e.desk.Sheet(); sheet.Name() != "Hunt" || len(e.desk.Unsaved()) > 0 {
		t.Errorf("the tab is %s, and %s is unsaved", sheet.Name(), names(e.desk.Unsaved()))
	}
	e.desk.SelectMember(e.desk.Workspace().Meta().Blackboard("Hunt").Key("hunger"))
	if e.desk.DeleteSelection(); e.desk.Types().Modified() {
		t.Error("an inherited key was deleted")
	}
}
