package tabs

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
)

func TestNarrowingKeepsTheActiveTabInSight(t *testing.T) {
	app := test.NewTempApp(t)
	app.Settings().SetTheme(look.Dark())
	window := app.NewWindow("")
	s := New(kit.NewHost(window))
	window.SetContent(s.Container)
	window.Resize(fyne.NewSize(900, 40))
	s.Set([]Tab{{Name: "guard"}, {Name: "gatekeeper"}, {Name: "patrol"}, {Name: "keep_watch", Active: true}})
	window.Resize(fyne.NewSize(220, 40))
	active := s.row.Objects[3]
	if left := active.Position().X - s.scroll.Offset.X; left < 0 || left+active.Size().Width > s.Size().Width+0.5 {
		t.Errorf("the tab is at %v in a strip of %v", left, s.Size().Width)
	}
}
