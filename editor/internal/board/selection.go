package board

import "slices"

func setOf(ids []int) map[int]bool {
	set := make(map[int]bool, len(ids))
	for _, id := range ids {
		set[id] = true
	}
	return set
}

// SetSelection marks items, and brings the last of them into view if it was not the last before.
func (b *Board) SetSelection(ids []int) {
	lastOf := func(ids []int) []int { return ids[max(0, len(ids)-1):] }
	moved := len(ids) > 0 && !slices.Equal(lastOf(ids), lastOf(b.selection))
	b.selection, b.marks.Selected = ids, setOf(ids)
	if moved && b.press.button == 0 {
		b.Reveal(ids[len(ids)-1])
	}
	b.raster.Refresh()
}

// selectInPlace selects items and leaves the view as it is.
func (b *Board) selectInPlace(ids []int) {
	b.selection = ids
	b.delegate.Select(ids...)
}

// SelectAll selects every card that is shown.
func (b *Board) SelectAll() { b.selectInPlace(b.scene.Within(b.scene.Bounds)) }
