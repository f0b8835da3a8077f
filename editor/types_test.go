package editor

import (
	"testing"

	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/internal/declared"
	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/testdata/shared"
	"github.com/espalier-bt/espalier/workspace"
)

func TestGoingToAFieldGivesItTheKeyboard(t *testing.T) {
	d := desktest.New(t)
	wait := desktest.Add(t, d.Active().Root(), "Wait")
	e := openEditor(t, d.Workspace())
	e.desk.OpenTypes()
	e.desk.GoTo(wait, "Time")
	entry, ok := e.window.Canvas().Focused().(*kit.Entry)
	if !ok {
		t.Fatalf("%T has the keyboard", e.window.Canvas().Focused())
	}
	entry.TypedRune('7')
	entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyDown})
	if got := wait.Settings().Text("Time"); got != "const float 7" || e.window.Canvas().Focused() == entry {
		t.Errorf("the time is %s, or the keyboard has not moved on", got)
	}
}

func corpusBrowser(t testing.TB) *editor {
	w, err := workspace.Open(shared.Path(t, "behaviac/corpus/test/btunittest/BehaviacData"))
	desktest.Check(t, err)
	e := openEditor(t, w)
	e.desk.OpenTypes()
	return e
}

func TestNoRealTypeWidensTheWindow(t *testing.T) {
	e := corpusBrowser(t)
	for _, top := range declared.Tops(e.desk.Workspace().Meta()) {
		e.desk.Show(top)
		if size := e.window.Content().MinSize(); size.Width > 1000 || size.Height > 500 {
			t.Fatalf("with %s shown the window needs %v", declared.Name(top), size)
		}
	}
}

// What the browser does to behaviac's largest workspace, with every panel following.
func BenchmarkBrowser(b *testing.B) {
	e := corpusBrowser(b)
	member := func() *meta.Member { return e.desk.Workspace().Meta().Agent("AgentNodeTest").Member("testVar_0") }
	b.Run("select", func(b *testing.B) {
		for b.Loop() {
			e.desk.Show(member())
		}
	})
	b.Run("usages", func(b *testing.B) {
		for b.Loop() {
			e.desk.FindUsages(member())
		}
	})
	b.Run("rename and undo", func(b *testing.B) {
		for b.Loop() {
			desktest.Check(b, e.desk.Edit(diag.Text{}, member(), func(p declared.Place) { p.Info().Name = "renamed" }))
			desktest.Check(b, e.desk.Types().Undo())
		}
	})
}
