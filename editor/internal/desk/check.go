package desk

import (
	"reflect"
	"slices"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

// Recheck brings the problems up to date. Edits do so by themselves; a new file does not.
// In a large workspace those of the active document come at once, and the rest a little later.
func (d *Desk) Recheck() {
	if d.batch != nil {
		d.batch.recheck = true
		return
	}
	d.followFiles()
	for _, s := range d.sheets {
		s.follow(d.workspace.Meta())
	}
	d.checking.Stop()
	d.finding.Stop()
	if d.checkAll(); d.checking.Running() && d.active != nil {
		d.problems, d.silenced = replacing(d.problems, d.active, d.active.Check()), replacing(d.silenced, d.active, d.active.Silenced())
	}
	d.version++
	d.checks++
	d.OnChange()
}

// checkAll goes through the documents, and a second time if what they add up to has changed.
func (d *Desk) checkAll() {
	w, entries, late, again := d.workspace, d.workspace.Entries(), false, false
	var (
		found, silenced diag.List
		across          workspace.Across
	)
	check := func(entry workspace.Entry) {
		if doc, err := w.Load(entry); err != nil {
			found = append(found, diag.From(err, "")...)
		} else {
			found, silenced = append(found, doc.Check()...), append(silenced, doc.Silenced()...)
		}
	}
	d.checking = d.Chores.Start(2*len(entries)+1, func(i int) {
		switch count := len(entries); {
		case i < count:
			check(entries[i])
		case i == count:
			if across = w.CheckAcross(); across.Changed {
				found, silenced, again = nil, nil, true
			}
		case again:
			check(entries[i-count-1])
		}
	}, func() {
		found, silenced = slices.Concat(w.Problems(), found, across.Problems), append(silenced, across.Silenced...)
		news := late && (!reflect.DeepEqual(found, d.problems) || !reflect.DeepEqual(silenced, d.silenced))
		if news && d.active != nil && !reflect.DeepEqual(only(d.problems, d.active), only(found, d.active)) {
			d.version++ // the canvas has badges to change
		}
		if d.problems, d.silenced = found, silenced; news {
			d.checks++
			d.OnChange()
		}
	})
	late = true
}

// Silenced lists the warnings that have been silenced.
func (d *Desk) Silenced() diag.List { return d.silenced }

func only(problems diag.List, doc *workspace.Document) diag.List {
	return slices.DeleteFunc(append(diag.List{}, problems...), func(p diag.Diagnostic) bool { return p.File != doc.Path() })
}

// replacing returns the list with a document's problems as they now are.
func replacing(problems diag.List, doc *workspace.Document, now diag.List) diag.List {
	own := func(p diag.Diagnostic) bool { return p.File == doc.Path() }
	at := max(0, slices.IndexFunc(problems, own))
	return slices.Insert(slices.DeleteFunc(slices.Clone(problems), own), at, now...)
}

// Checks grows with [Desk.Version], and also when the problems of other documents than the active one come in.
func (d *Desk) Checks() int { return d.checks }

type batch struct{ recheck, changed bool }

// Batch lets the checks and the panels see only the end of some changes.
func (d *Desk) Batch(change func()) {
	if d.batch != nil {
		change()
		return
	}
	b, onChange := &batch{}, d.OnChange
	d.batch, d.OnChange = b, func() { b.changed = true }
	change()
	if d.batch, d.OnChange = nil, onChange; b.recheck {
		d.Recheck()
	} else if b.changed {
		onChange()
	}
}

// ShowNothing leaves the tabs open, and shows none of them.
func (d *Desk) ShowNothing() {
	d.active, d.sheet = nil, nil
	d.OnChange()
}
