package workspace

import (
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// ChangeTypes is [Types.Change] for a designer who is working in the document.
// The command is in its history too, even if its text stays the same.
func (d *Document) ChangeTypes(title diag.Text, change func(*meta.Meta) error) (dropped []Dropped, err error) {
	w, before := d.workspace, d.workspace.meta
	err = w.Group(title, func() (err error) {
		if dropped, err = w.types.Change(title, change); w.meta != before {
			d.touch(d.root)
		}
		return err
	})
	return dropped, err
}
