// Package debugview holds the debugger's timeline bar, its lists and its dialogs.
package debugview

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/espalier-bt/espalier/editor/debugger"
	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/timeline"
	"github.com/espalier-bt/espalier/workspace"
)

// A View is what all the parts work with.
type View struct {
	Host     *kit.Host
	Desk     *desk.Desk
	Debugger *debugger.Debugger
}

// Reveal brings a node into view, if there is one, and leaves the selection alone.
func (v View) Reveal(n *workspace.Node) {
	if n == nil || !n.Document().Holds(n) {
		return
	}
	if v.Desk.Active() != n.Document() {
		v.Desk.Open(n.Document())
	}
	v.Desk.OnReveal(n)
}

func (v View) goTo(n *workspace.Node) {
	if n != nil {
		v.Desk.GoTo(n, "")
	}
}

// glyph is that of a result on a card.
func glyph(result timeline.Result) (icon string, ink fyne.ThemeColorName) {
	switch result {
	case timeline.Running:
		return "running", look.Running
	case timeline.Success:
		return "success", theme.ColorNameSuccess
	case timeline.Failure:
		return "failure", theme.ColorNameError
	case timeline.Aborted:
		return "aborted", theme.ColorNameWarning
	}
	return "dot", look.Muted
}
