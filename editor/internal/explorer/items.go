package explorer

import (
	"path"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

// A line's key is one of these and its entry's name. A folder's ends in a slash.
const (
	treePrefix   = "trees/"
	prefabPrefix = "prefabs/"
)

func keyOf(e workspace.Entry) string {
	if e.Prefab {
		return prefabPrefix + e.Name
	}
	return treePrefix + e.Name
}

func folderKey(folder workspace.Entry) string { return path.Clean(keyOf(folder)) + "/" }

// folderAt returns the folder that a line is, or lies in. It is false for the line of a blackboard.
func folderAt(key string) (workspace.Entry, bool) {
	name, isPrefab := strings.CutPrefix(key, prefabPrefix)
	if !isPrefab {
		name = strings.TrimPrefix(key, treePrefix)
	}
	return parentOf(workspace.Entry{Name: name, Prefab: isPrefab}), name != key
}

func parentOf(e workspace.Entry) workspace.Entry {
	e.Name = e.Name[:max(0, strings.LastIndexByte(e.Name, '/'))]
	return e
}

// Documents lists the trees and prefabs under their whole names. A tap opens one.
func (p *Panel) Documents() (items []kit.Item) {
	faulty := p.faulty()
	for _, e := range p.desk.Workspace().Entries() {
		item := p.item(e, faulty)
		item.Text, item.Drag, item.OnMenu = e.Name, nil, nil
		items = append(items, item)
	}
	return items
}

func (p *Panel) faulty() map[string]bool {
	files := map[string]bool{}
	for _, problem := range p.desk.Problems() {
		files[problem.File] = files[problem.File] || problem.Severity == diag.Error
	}
	return files
}

func (p *Panel) items() []kit.Item {
	w, faulty := p.desk.Workspace(), p.faulty()
	trees, prefabs := p.folder(workspace.Entry{}), p.folder(workspace.Entry{Prefab: true})
	top := map[bool]*kit.Item{false: &trees, true: &prefabs}
	for _, e := range w.EmptyFolders() {
		p.within(top[e.Prefab], e)
	}
	for _, e := range w.Entries() {
		folder := p.within(top[e.Prefab], parentOf(e))
		folder.Children = append(folder.Children, p.item(e, faulty))
	}
	if len(prefabs.Children) == 0 {
		return trees.Children
	}
	prefabs.Text, prefabs.Ink, prefabs.Drag = tr.T("Prefabs"), look.Muted, nil
	return append(trees.Children, prefabs)
}

// within returns a folder's item, which it adds below the top one if need be. Folders come before trees.
func (p *Panel) within(top *kit.Item, folder workspace.Entry) *kit.Item {
	if folder.Name == "" {
		return top
	}
	parent, name := p.within(top, parentOf(folder)), path.Base(folder.Name)
	at := slices.IndexFunc(parent.Children, func(other kit.Item) bool { return !other.Folder || other.Text >= name })
	if at < 0 {
		at = len(parent.Children)
	}
	if at == len(parent.Children) || !parent.Children[at].Folder || parent.Children[at].Text != name {
		parent.Children = slices.Insert(parent.Children, at, p.folder(folder))
	}
	return &parent.Children[at]
}

func (p *Panel) folder(e workspace.Entry) kit.Item {
	return kit.Item{
		Key: folderKey(e), Text: path.Base(e.Name), Folder: true, Drag: &drag{panel: p, entry: e},
		OnMenu: func(at fyne.Position) { p.folderMenu(e, at) },
	}
}

func (p *Panel) item(e workspace.Entry, faulty map[string]bool) kit.Item {
	item := kit.Item{
		Key: keyOf(e), Text: path.Base(e.Name), Keywords: e.Name, Icon: "error", IconInk: look.Problem(graph.Error),
		OnTap: func() { p.open(e) }, OnMenu: func(at fyne.Position) { p.entryMenu(e, at) },
	}
	doc, err := p.desk.Workspace().Load(e)
	if err != nil {
		return item
	}
	item.Icon, item.IconInk, item.Drag = Icon(doc), ink(doc), &drag{panel: p, entry: e, doc: doc}
	if faulty[doc.Path()] {
		item.Ink = look.Problem(graph.Error)
	}
	if doc.Modified() {
		item.Note, item.NoteInk = "•", look.Running
	}
	return item
}

func ink(doc *workspace.Document) fyne.ThemeColorName {
	if doc.IsMachine() || doc.IsPrefab() {
		return look.Tone(graph.Teal)
	}
	return look.Tone(graph.Blue)
}

func (p *Panel) open(e workspace.Entry) {
	if doc, err := p.desk.Workspace().Load(e); p.desk.Report(err) {
		p.desk.Open(doc)
	}
}
