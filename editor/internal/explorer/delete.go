package explorer

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/export/graph/cards"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

const (
	usageLines      = 6
	usageLineHeight = 24
)

// AskDelete shows who uses a tree or prefab, and deletes it if the user still wants to.
func (p *Panel) AskDelete(e workspace.Entry) {
	p.askDelete(tr.T("Delete %s?", e.Name), []workspace.Entry{e}, func() {})
}

func (p *Panel) askDeleteFolder(folder workspace.Entry) {
	w := p.desk.Workspace()
	held := w.EntriesIn(folder)
	if len(held) == 0 {
		w.RemoveEmptyFolders(folder)
		p.desk.Recheck()
		return
	}
	title := tr.T("Delete the folder %s, with %s?", folder.Name, tr.N("%d tree", "%d trees", len(held)))
	p.askDelete(title, held, func() { w.RemoveEmptyFolders(folder) })
}

func (p *Panel) askDelete(title string, entries []workspace.Entry, tidy func()) {
	remove := func() (err error) {
		p.desk.Batch(func() {
			if err = p.desk.Workspace().Delete(entries...); err == nil {
				tidy()
			}
			p.desk.Recheck()
		})
		if err == nil {
			p.OnNews(tr.T("Deleted. Tree > Restore a Deleted Tree brings it back."))
		}
		return err
	}
	dialog := kit.Dialog{
		Title: title, Text: tr.T("Nothing else uses it. It goes to the workspace's trash, from where it can be restored."),
		Answers: []kit.Answer{{Label: tr.T("Delete"), Do: remove}, kit.Cancel()},
	}
	if users := p.users(entries); len(users) > 0 {
		list := p.host.NewList("")
		list.SetItems(users)
		dialog.Text = tr.T("These use it, and will have errors until it is restored from the workspace's trash:")
		dialog.Body = kit.AtLeast(0, float32(min(len(users), usageLines))*usageLineHeight, list.Container)
		dialog.Answers[0].Label = tr.T("Delete Anyway")
		if entries[0].Prefab {
			dialog.Text = tr.T("These are its instances. Unlinked, they keep their nodes; otherwise they have errors until it is restored from the workspace's trash.")
			dialog.Answers = slices.Insert(dialog.Answers, 0, kit.Answer{Label: tr.T("Unlink and Delete"), Do: func() error {
				if err := p.unlink(entries); err != nil {
					return err
				}
				return remove()
			}})
		}
	}
	p.host.Ask(dialog)
}

// usages lists what names any of the entries, apart from themselves.
func (p *Panel) usages(entries []workspace.Entry) (all []workspace.Usage) {
	for _, e := range entries {
		if doc, err := p.desk.Workspace().Load(e); err == nil {
			all = append(all, doc.Usages()...)
		}
	}
	return slices.DeleteFunc(all, func(u workspace.Usage) bool { return u.Document != nil && slices.Contains(entries, u.Document.Entry()) })
}

// unlink turns the instances of prefabs into ordinary nodes, as one command. Those that
// come through another prefab follow that one, so prefabs, which are listed last, go first.
func (p *Panel) unlink(prefabs []workspace.Entry) error {
	return p.desk.Workspace().Group(diag.Say("Break prefab link"), func() error {
		for _, usage := range slices.Backward(p.usages(prefabs)) {
			if prefab, err := usage.Node.LinkedPrefab(); err == nil && slices.Contains(prefabs, prefab.Entry()) {
				if err := usage.Document.Break(usage.Node); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// users lists the usages. A tap goes there.
func (p *Panel) users(entries []workspace.Entry) (items []kit.Item) {
	for _, usage := range p.usages(entries) {
		item := kit.Item{Icon: "log", Text: usage.Place}
		if n := usage.Node; n != nil {
			item.Icon, item.IconInk, item.Note = Icon(usage.Document), ink(usage.Document), cards.Title(n, tr.Key)
			item.OnTap = func() {
				p.host.Dismiss()
				p.desk.GoTo(n, "")
			}
		}
		items = append(items, item)
	}
	return items
}

// OfferTrash lists what has been deleted, and restores the one that is chosen.
func (p *Panel) OfferTrash() {
	var items []kit.Item
	for i, t := range p.desk.Workspace().Trash() {
		item := kit.Item{
			Key: fmt.Sprint(i), Icon: "tree", IconInk: look.Tone(graph.Blue), Text: t.Name,
			Note: strings.Replace(t.When.Local().Format(time.DateTime), " ", "  ", 1), OnTap: func() { p.restore(t) },
		}
		if t.Prefab {
			item.Icon, item.IconInk = "prefab", look.Tone(graph.Teal)
		}
		items = append(items, item)
	}
	p.host.Find(tr.T("Restore a deleted tree or prefab"), tr.T("Nothing of that name has been deleted."), items)
}

func (p *Panel) restore(t workspace.Trashed) {
	w := p.desk.Workspace()
	restore := func(name string) error {
		err := w.Restore(t, name)
		if err == nil {
			p.desk.Recheck()
			p.open(workspace.Entry{Name: name, Prefab: t.Prefab})
		}
		return err
	}
	if free := p.freeName(t.Entry); free != t.Name {
		p.askName(tr.T("Restore %s", t.Name), tr.T("Its name has been taken since, so it needs another."), free, tr.T("Restore"), restore)
	} else {
		p.desk.Report(restore(t.Name))
	}
}
