package explorer

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/workspace"
)

func (p *Panel) askName(title, text, name, verb string, do func(name string) error) {
	entry := p.nameEntry(name)
	p.host.Ask(kit.Dialog{Title: title, Text: text, Body: entry, Entry: entry, Answers: []kit.Answer{
		{Label: verb, Do: func() error { return do(strings.TrimSpace(entry.Text)) }}, kit.Cancel(),
	}})
	if !strings.HasSuffix(name, "/") {
		entry.TypedShortcut(&fyne.ShortcutSelectAll{})
	}
}

func (p *Panel) nameEntry(name string) *kit.Entry {
	entry := p.host.NewEntry(tr.T("patrol, or guards/patrol for a folder"))
	entry.SetText(name)
	entry.CursorColumn = len([]rune(name))
	return entry
}

// prefix is how a name in a folder starts.
func prefix(folder workspace.Entry) string { return strings.TrimPrefix(folder.Name+"/", "/") }

// AskRename asks for a document's new name, which may hold other folders.
func (p *Panel) AskRename(doc *workspace.Document) {
	p.askName(tr.T("Rename or move %s", doc.Name()), tr.T("All that uses it will follow. A slash puts it in a folder."), doc.Name(), tr.T("Rename"),
		func(name string) error { return p.rename(doc, name) })
}

// rename opens the document, since its tab is where that is undone and saved.
func (p *Panel) rename(doc *workspace.Document, name string) error {
	old := doc.Name()
	if err := doc.Rename(name); err != nil || doc.Name() == old {
		return err
	}
	p.desk.Open(doc)
	p.OnNews(tr.T("%s is now %s; save to move its file", old, doc.Name()))
	return nil
}

func (p *Panel) moveFolder(folder workspace.Entry, name string) error {
	w := p.desk.Workspace()
	var first *workspace.Document
	if held := w.EntriesIn(folder); len(held) > 0 {
		first, _ = w.Load(held[0]) // the move fails for the same reason
	}
	if err := w.MoveFolder(folder, name); err != nil || name == folder.Name {
		return err
	}
	if p.desk.Recheck(); first != nil {
		p.desk.Open(first)
		p.OnNews(tr.T("%s is now %s; save to move its files", folder.Name, name))
	}
	return nil
}

// AskDuplicate asks for the name of a copy, then makes and opens it.
func (p *Panel) AskDuplicate(doc *workspace.Document) {
	p.askName(tr.T("Duplicate %s", doc.Name()), "", p.freeName(doc.Entry()), tr.T("Duplicate"), func(name string) error {
		return p.show(doc.CopyAs(name))
	})
}

func (p *Panel) freeName(e workspace.Entry) string {
	taken := map[string]bool{}
	for _, other := range p.desk.Workspace().Entries() {
		taken[keyOf(other)] = true
	}
	free := e
	for i := 2; taken[keyOf(free)]; i++ {
		free.Name = fmt.Sprintf("%s_%d", e.Name, i)
	}
	return free.Name
}

// show opens a document whose file has just been made.
func (p *Panel) show(doc *workspace.Document, err error) error {
	if err == nil {
		p.desk.Batch(func() {
			p.desk.Recheck()
			p.desk.Open(doc)
		})
	}
	return err
}

// AskNewFolder asks for the name of a folder in another, and makes it.
func (p *Panel) AskNewFolder(parent workspace.Entry) {
	p.askName(tr.T("New folder"), "", prefix(parent), tr.T("Create"), func(name string) error {
		folder := workspace.Entry{Name: name, Prefab: parent.Prefab}
		err := p.desk.Workspace().CreateFolder(folder)
		if err == nil {
			p.desk.Recheck()
			p.list.Reveal(folderKey(folder))
		}
		return err
	})
}
