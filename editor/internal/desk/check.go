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
	w, entries, late := d.workspace, d.workspace.Entries(), false
	found := w.Problems()
	d.checking = d.Chores.Start(len(entries), func(i int) {
		if doc, err := w.Load(entries[i]); err != nil {
			found = append(found, diag.From(err, "")...)
		} else {
			found = append(found, doc.Check()...)
		}
	}, func() {
		news := late && !reflect.DeepEqual(found, d.problems)
		if d.problems = found; news {
			d.checks++
			d.OnChange()
		}
	})
	if late = true; d.checking.Running() && d.active != nil {
		d.problems = replacing(d.problems, d.active)
	}
	d.version++
	d.checks++
	d.OnChange()
}

// replacing returns the list with a document's problems as they now are.
func replacing(problems diag.List, doc *workspace.Document) diag.List {
	own := func(p diag.Diagnostic) bool { return p.File == doc.Path() }
	at := max(0, slices.IndexFunc(problems, own))
	return slices.Insert(slices.DeleteFunc(slices.Clone(problems), own), at, doc.Check()...)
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
