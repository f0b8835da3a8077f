package desk

import (
	"github.com/espalier-bt/espalier/editor/internal/declared"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

// Change edits a copy of the meta, as a step that the tab in view can undo, and lists the arguments that no longer fit.
func (d *Desk) Change(title diag.Text, change func(*meta.Meta) error) error {
	run := d.workspace.Types().Change
	if d.active != nil {
		run = d.active.ChangeTypes
	}
	dropped, err := run(title, change)
	if d.Retyped(err) == nil && len(dropped) > 0 {
		d.listDropped(dropped)
	}
	return err
}

func (d *Desk) listDropped(dropped []workspace.Dropped) {
	found := make([]Finding, len(dropped))
	for i, lost := range dropped {
		found[i] = Finding{lost.Usage, tr.T("%s was %s", lost.Param, lost.Phrase)}
	}
	title := tr.N("%d argument was dropped", "%d arguments were dropped", len(found))
	d.OnFindings(title, found)
	d.OnQuestion(Question{Title: title, Text: tr.T("The arguments that still fit were kept. Undo brings these back."), Findings: found})
}

// Edit is like [Desk.Change], and gives change the place of a declaration in the copy.
func (d *Desk) Edit(title diag.Text, it declared.Declaration, change func(declared.Place)) error {
	original := d.workspace.Meta()
	return d.Change(title, func(m *meta.Meta) error {
		twin, ok := declared.Twin(original, m, it)
		if !ok {
			return diag.Say("%s is no longer there", declared.Name(it))
		}
		change(twin)
		return nil
	})
}

// Delete deletes a declaration. If it is in use, it shows where and asks first.
func (d *Desk) Delete(it declared.Declaration) error {
	name := declared.Name(it)
	return d.DeleteUnlessUsed(name, d.workspace.Usages(it.Info()), func() error {
		return d.Edit(diag.Say("Delete %s", name), it, func(p declared.Place) { p.Remove() })
	})
}

// DeleteUnlessUsed calls remove at once if there are no usages, and otherwise when the user has seen them and agrees.
func (d *Desk) DeleteUnlessUsed(name string, usages []workspace.Usage, remove func() error) error {
	if len(usages) == 0 {
		return remove()
	}
	d.OnQuestion(Question{
		Title: tr.T("Delete %s?", name), Findings: findings(usages), Verb: tr.T("Delete Anyway"),
		Text: tr.N("It is used in %d place, which will need mending.", "It is used in %d places, which will need mending.", len(usages)),
		Do:   func(string, int) error { return remove() },
	})
	return nil
}

// Inherited says that a member cannot be changed in the sheet that is shown, or returns nil if it is the subject's own.
func (s *Sheet) Inherited() error {
	if source := declared.Source(s.Subject(), s.Member()); source != nil {
		return diag.Say("%s belongs to %s, and can only be changed there", declared.Name(s.Member()), declared.Name(source))
	}
	return nil
}

func (d *Desk) deleteInSheet() error {
	if err := d.sheet.Inherited(); err != nil || d.sheet.Selected() == nil {
		return err
	}
	return d.Delete(d.sheet.Selected())
}
