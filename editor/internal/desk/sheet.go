package desk

import (
	"slices"

	"github.com/espalier-bt/espalier/editor/internal/declared"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/meta"
)

// A Sheet is a tab that lists the members of a declaration: that of one blackboard, or the type browser, which shows any.
type Sheet struct {
	browser         bool
	subject, member declared.Mark
	turn            int
}

// IsBrowser reports whether the sheet is the type browser.
func (s *Sheet) IsBrowser() bool { return s.browser }

// Name returns what the tab is called. A blackboard's keeps the name that it last had.
func (s *Sheet) Name() string {
	if s.browser {
		return tr.T("Types")
	}
	return s.subject.Name
}

// Subject returns the declaration whose members are listed. It is nil once that is deleted; undo brings it back.
func (s *Sheet) Subject() declared.Declaration { return s.subject.Found() }

// Member returns the selected member, or nil.
func (s *Sheet) Member() declared.Declaration { return s.member.Found() }

// Selected returns the selected member, or else the subject, or nil.
func (s *Sheet) Selected() declared.Declaration {
	if s.Member() != nil {
		return s.Member()
	}
	return s.Subject()
}

// Turn grows whenever something else is selected, but not when what is selected changes.
func (s *Sheet) Turn() int { return s.turn }

func (s *Sheet) follow(m *meta.Meta) {
	hadSubject, hadMember := s.Subject() != nil, s.Member() != nil
	s.subject.Follow(declared.Tops(m))
	s.member.Follow(declared.Members(m, s.Subject()))
	if hadSubject != (s.Subject() != nil) || hadMember != (s.Member() != nil) {
		s.turn++
	}
}

// Sheets lists the open sheets.
func (d *Desk) Sheets() []*Sheet { return d.sheets }

// Sheet returns the sheet that is shown, or nil.
func (d *Desk) Sheet() *Sheet { return d.sheet }

// OpenSheet shows a sheet, in a new tab if it has none.
func (d *Desk) OpenSheet(s *Sheet) {
	if !slices.Contains(d.sheets, s) {
		d.sheets = append(d.sheets, s)
	}
	s.follow(d.workspace.Meta())
	d.active, d.sheet = nil, s
	d.OnChange()
}

func (d *Desk) blackboardSheet(name string) *Sheet {
	if at := slices.IndexFunc(d.sheets, func(s *Sheet) bool { return !s.browser && s.Name() == name }); at >= 0 {
		return d.sheets[at]
	}
	return &Sheet{subject: declared.Mark{Kind: declared.Blackboard, Name: name}}
}

// browser starts at the agent type of the open tree.
func (d *Desk) browser() *Sheet {
	if at := slices.IndexFunc(d.sheets, (*Sheet).IsBrowser); at >= 0 {
		return d.sheets[at]
	}
	s := &Sheet{browser: true}
	for i, top := range declared.Tops(d.workspace.Meta()) {
		if agent, _ := top.(*meta.Agent); i == 0 || agent != nil && d.active != nil && agent == d.active.Scope().Agent {
			s.subject = declared.MarkOf(top)
		}
	}
	return s
}

// OpenBlackboard shows a blackboard, in a new tab if it has none.
func (d *Desk) OpenBlackboard(name string) { d.OpenSheet(d.blackboardSheet(name)) }

// OpenTypes shows the type browser.
func (d *Desk) OpenTypes() { d.OpenSheet(d.browser()) }

// Show selects a declaration in the browser. Outside the browser, a blackboard or key is shown in the blackboard's own tab.
func (d *Desk) Show(it declared.Declaration) {
	if it == nil {
		return
	}
	var top, member declared.Declaration
	for it != nil {
		place, ok := declared.Find(d.workspace.Meta(), it)
		if !ok {
			return
		}
		top, member, it = place.Declaration, top, place.Owner
	}
	s := d.browser()
	if declared.KindOf(top) == declared.Blackboard && s != d.sheet {
		s = d.blackboardSheet(declared.Name(top))
	}
	s.subject, s.member = declared.MarkOf(top), declared.MarkOf(member)
	s.turn++
	d.OpenSheet(s)
}

// SelectMember selects a member of the sheet that is shown, inherited or not. Nil selects the subject itself.
func (d *Desk) SelectMember(member declared.Declaration) {
	if s := d.sheet; s != nil && s.Member() != member {
		s.member = declared.MarkOf(member)
		s.turn++
		d.OpenSheet(s)
	}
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
