package desk

import (
	"slices"

	"github.com/espalier-bt/espalier/workspace"
)

// Refresh takes up what other programs have done to the workspace's files.
func (d *Desk) Refresh() workspace.News {
	news := d.workspace.Refresh()
	if news.Any() {
		d.Recheck()
	}
	return news
}

// followFiles closes the tabs of what is gone, and finds the selection again in documents that were read anew.
func (d *Desk) followFiles() {
	for doc, selected := range d.selection {
		var kept []*workspace.Node
		for _, n := range selected {
			if !n.Outlived() {
				kept = append(kept, n)
			} else if successor := doc.Node(n.ID()); successor != nil {
				kept = append(kept, successor)
			}
		}
		d.selection[doc] = kept
	}
	// Panels must not see a desk that has lost only some of them.
	onChange := d.OnChange
	d.OnChange = func() {}
	for _, doc := range slices.Clone(d.tabs) {
		if doc.Gone() {
			d.Close(doc)
		}
	}
	for _, s := range slices.Clone(d.sheets) {
		if d.isLost(s) {
			d.CloseSheet(s)
		}
	}
	d.OnChange = onChange
}

// isLost reports whether a sheet's blackboard is gone, with no step of history that could bring it back.
func (d *Desk) isLost(s *Sheet) bool {
	_, canUndo := d.Types().UndoTitle()
	_, canRedo := d.Types().RedoTitle()
	return !s.browser && !canUndo && !canRedo && d.workspace.Meta().Blackboard(s.Name()) == nil
}
