package kit

import (
	"testing"

	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"

	"github.com/espalier-bt/espalier/editor/internal/look"
)

func TestAWidgetThatWasOutOfSightTakesUpANewTheme(t *testing.T) {
	app := test.NewTempApp(t)
	app.Settings().SetTheme(look.Dark())
	button := NewHost(app.NewWindow("")).NewButton(Face{Label: "Add"}, nil)
	button.Refresh()
	line := test.WidgetRenderer(button.label).Objects()[0].(*canvas.Text)
	app.Settings().SetTheme(look.Light())
	if button.Refresh(); line.Color != theme.Color(theme.ColorNameForeground) {
		t.Errorf("its text is still %v", line.Color)
	}
}
