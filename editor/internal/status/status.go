// Package status is the bar along the bottom of the window.
package status

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/meta/diag"
)

// A Bar says what just happened, and how the workspace stands.
type Bar struct {
	*fyne.Container
	desk    *desk.Desk
	message *kit.Label
	summary *kit.Text
	zoom    *kit.Text
	version int
	checks  int

	task     *fyne.Container
	progress *kit.Progress
	cancel   *kit.Button
}

// New makes the bar.
func New(host *kit.Host, d *desk.Desk) *Bar {
	b := &Bar{desk: d, message: host.NewLabel(), summary: kit.NewText("", look.Muted), zoom: kit.NewText("", look.Muted)}
	b.summary.Whole = true
	b.progress, b.cancel = kit.NewProgress(), host.NewButton(kit.Face{Icon: "close", Label: tr.T("Cancel")}, nil)
	b.task = kit.Across(8, b.progress.Container, kit.Inset(-3, 0, b.cancel))
	b.task.Hide()
	line := container.NewBorder(nil, nil, nil, kit.Across(16, b.task, b.summary, kit.AtLeast(38, 0, b.zoom)), b.message)
	b.Container = container.NewStack(kit.NewFill(theme.ColorNameHeaderBackground, 0), kit.Inset(3, 10, line))
	return b
}

// Say shows a message until the next edit.
func (b *Bar) Say(text string) { b.show(text, theme.ColorNameForeground) }

// Praise shows that something went well, until the next edit.
func (b *Bar) Praise(text string) { b.show(text, theme.ColorNameSuccess) }

// Complain shows why something was not done, until the next edit.
func (b *Bar) Complain(text string) { b.show(text, theme.ColorNameError) }

func (b *Bar) show(text string, ink fyne.ThemeColorName) {
	b.version = b.desk.Version()
	b.message.Set(text, ink)
}

// ShowProgress shows how far some work has got, with a button that cancels it.
func (b *Bar) ShowProgress(done, total int, cancel func()) {
	b.cancel.OnTap = cancel
	if b.progress.Set(done, total); b.task.Hidden {
		b.task.Show()
		b.Refresh()
	}
}

// HideProgress is for when the work is over.
func (b *Bar) HideProgress() {
	b.task.Hide()
	b.Refresh()
}

// SetZoom shows the canvas's scale.
func (b *Bar) SetZoom(zoom float32) { b.zoom.Set(fmt.Sprintf("%.0f%%", zoom*100), look.Muted) }

// Update follows the desk.
func (b *Bar) Update() {
	if b.version != b.desk.Version() {
		b.Say("")
	}
	if b.checks == b.desk.Checks() {
		return
	}
	b.checks = b.desk.Checks()
	problems := b.desk.Problems()
	b.summary.Set(tr.N("%d tree", "%d trees", len(b.desk.Workspace().Trees()))+" · "+
		tr.N("%d error", "%d errors", problems.Count(diag.Error))+" · "+
		tr.N("%d warning", "%d warnings", problems.Count(diag.Warning)), look.Muted)
	b.Refresh()
}
