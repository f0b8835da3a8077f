package explorer

import (
	"path"

	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/workspace"
)

// A drag moves a tree, prefab or folder to another folder. Outside the list, a document's is the canvas's to judge.
type drag struct {
	panel *Panel
	entry workspace.Entry
	doc   *workspace.Document // nil for a folder

	outside kit.Drag
	target  *workspace.Entry
}

func (d *drag) MoveTo(at fyne.Position) {
	p := d.panel
	if d.outside == nil && d.doc != nil {
		d.outside = p.DragOf(d.doc)
	}
	if d.outside != nil {
		d.outside.MoveTo(at)
	}
	item, inside := p.list.ItemAt(at)
	note, refused, key := "", false, ""
	if d.target = nil; inside {
		note, refused = d.aim(item)
	}
	if d.target != nil {
		key = folderKey(*d.target)
	}
	p.list.SetTarget(key)
	if d.doc == nil {
		p.host.Ghost("folder", look.Muted, path.Base(d.entry.Name), note, refused, at)
	} else if inside {
		p.host.Ghost(Icon(d.doc), ink(d.doc), path.Base(d.entry.Name), note, refused, at)
	}
}

// aim chooses the folder for a drop on an item, which is nil below the last line, and says what the drop would do.
func (d *drag) aim(item *kit.Item) (note string, refused bool) {
	folder, ok := workspace.Entry{}, true
	if item != nil {
		folder, ok = folderAt(item.Key)
	}
	switch {
	case !ok || folder.Prefab != d.entry.Prefab:
		return tr.T("Trees and prefabs keep to their own folders"), true
	case folder == parentOf(d.entry) || d.doc == nil && folder == d.entry:
		return "", false
	case d.doc == nil && d.entry.Holds(folder):
		return tr.T("A folder cannot be moved into itself"), true
	}
	if d.target = &folder; folder.Name == "" {
		return tr.T("Move out of its folder"), false
	}
	return tr.T("Move to %s", folder.Name), false
}

func (d *drag) Drop() {
	p, outside, target := d.panel, d.outside, d.target
	d.outside, d.target = nil, nil
	p.list.SetTarget("")
	if p.host.Clear(); outside != nil {
		outside.Drop()
	}
	if target == nil {
		return
	}
	if name := path.Join(target.Name, path.Base(d.entry.Name)); d.doc != nil {
		p.desk.Report(p.rename(d.doc, name))
	} else {
		p.desk.Report(p.moveFolder(d.entry, name))
	}
}
