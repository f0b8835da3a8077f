package debugview

import (
	"time"

	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/workspace"
)

// readingTime is how long an answer stays while the run goes on.
const readingTime = 500 * time.Millisecond

// Why is the page that explains the selected node.
type Why struct {
	*fyne.Container
	View
	list *kit.List
	// subject stays while the designer follows its reasons into other trees, where current is another node.
	subject, current *workspace.Node
	following        bool
	answered         time.Time
}

// NewWhy makes the page.
func (v View) NewWhy() *Why {
	list := v.Host.NewList(tr.T("Select a node to learn why it has run, failed or been aborted, or why it has not run."))
	return &Why{Container: list.Container, View: v, list: list}
}

// Update follows the selection and the cursor.
func (w *Why) Update() {
	if n := w.Desk.Current(); n != w.current {
		if w.current = n; !w.following {
			w.subject = n
		}
	} else if w.Debugger.Playing() && time.Since(w.answered) < readingTime {
		return
	}
	w.answered = time.Now()
	var items []kit.Item
	if n := w.subject; n != nil && n.ID() != workspace.RootID && n.Document().Holds(n) && !n.Document().IsPrefab() {
		for _, reason := range w.Debugger.Why(n) {
			item := kit.Item{Text: reason.Text, Indent: reason.Depth, OnTap: func() {
				w.following = true
				w.Reveal(reason.Node)
				w.following = false
			}}
			if item.Icon, item.IconInk = glyph(reason.Result); reason.Dated {
				item.Tip, item.OnDoubleTap = tr.T("Double-click to go back to that moment."), func() { w.Debugger.Seek(reason.At) }
			}
			items = append(items, item)
		}
	}
	w.list.SetItems(items)
}
