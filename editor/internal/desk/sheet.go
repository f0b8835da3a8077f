package desk

import (
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// A Sheet is a tab that edits one blackboard. Each edit makes a new meta, so a sheet finds its blackboard again.
type Sheet struct {
	name       string
	blackboard *meta.Blackboard
	// index is the blackboard's place among count, by which it is known after a rename.
	index, count int
	// line is the place of the selected key among all, or NoLine.
	line int
}

// NoLine is selected while the inspector shows the blackboard itself.
const NoLine = -1

// Name returns the name that the blackboard has, or last had.
func (s *Sheet) Name() string { return s.name }

// Blackboard is nil once it is deleted. The sheet stays, so that this can be undone.
func (s *Sheet) Blackboard() *meta.Blackboard { return s.blackboard }

// Line returns the place of the selected key among all, or NoLine.
func (s *Sheet) Line() int {
	if s.line >= len(s.blackboard.AllKeys()) {
		return NoLine
	}
	return s.line
}

// Key returns the selected key, or nil.
func (s *Sheet) Key() *meta.Key {
	if s.Line() == NoLine {
		return nil
	}
	return s.blackboard.AllKeys()[s.line]
}

func (s *Sheet) follow(m *meta.Meta) {
	found := m.Blackboard(s.name)
	if found == nil && s.blackboard != nil && len(m.Blackboards) == s.count {
		found = m.Blackboards[s.index]
	}
	if s.blackboard = found; found != nil {
		s.name, s.index, s.count = found.Name, slices.Index(m.Blackboards, found), len(m.Blackboards)
	}
}

// Sheets lists the open sheets.
func (d *Desk) Sheets() []*Sheet { return d.sheets }

// Sheet returns the sheet that is shown, or nil.
func (d *Desk) Sheet() *Sheet { return d.sheet }

// OpenBlackboard shows a blackboard, in a new tab if it has none.
func (d *Desk) OpenBlackboard(name string) {
	at := slices.IndexFunc(d.sheets, func(s *Sheet) bool { return s.name == name })
	if at < 0 {
		at, d.sheets = len(d.sheets), append(d.sheets, &Sheet{name: name, line: NoLine})
		d.sheets[at].follow(d.workspace.Meta())
	}
	d.active, d.sheet = nil, d.sheets[at]
	d.OnChange()
}

// CloseSheet removes a sheet's tab and shows its neighbour. The caller sees to unsaved edits.
func (d *Desk) CloseSheet(s *Sheet) {
	at := slices.Index(d.sheets, s)
	if at < 0 {
		return
	}
	d.sheets = slices.Delete(slices.Clone(d.sheets), at, at+1)
	switch {
	case d.sheet != s:
	case len(d.sheets) > 0:
		d.sheet = d.sheets[min(at, len(d.sheets)-1)]
	case len(d.tabs) > 0:
		d.sheet, d.active = nil, d.tabs[len(d.tabs)-1]
	default:
		d.sheet = nil
	}
	d.OnChange()
}

// SelectKey selects a key of the sheet that is shown. A name that it lacks selects the blackboard itself.
func (d *Desk) SelectKey(name string) {
	if s := d.sheet; s != nil {
		s.line = slices.Index(s.blackboard.AllKeys(), s.blackboard.Key(name))
		d.OnChange()
	}
}

// RemoveKey removes one of the shown blackboard's own keys.
func (d *Desk) RemoveKey(key *meta.Key) error {
	if key.Blackboard != d.sheet.blackboard {
		return diag.Say("the key %s belongs to %s, and can only be changed there", key.Name, key.Blackboard.Name)
	}
	return d.Retyped(d.workspace.Types().RemoveKey(key.Blackboard.Name, key.Name))
}
