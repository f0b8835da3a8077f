package arenaview

import (
	"path"

	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/arena"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/tr"
)

// menu offers what can be done to the named thing, or on the ground if there is no name.
func (p *Panel) menu(name string, at arena.Point, inWindow fyne.Position) {
	setup := p.arena.Setup()
	switch {
	case len(setup) == 0:
		p.host.ShowMenu(inWindow, kit.Action(tr.T("Set Up an Arena"), p.create))
	case name == "":
		p.host.ShowMenu(inWindow,
			kit.Action(tr.T("Add Agent"), func() { p.add(p.newAgent(), at) }),
			kit.Action(tr.T("Add Player"), func() { p.add(arena.NewThing(arena.Player, tr.T("player"), at), at) }),
			kit.Action(tr.T("Add Marker"), func() { p.add(arena.NewThing(arena.Marker, tr.T("marker"), at), at) }),
			fyne.NewMenuItemSeparator(),
			kit.Action(tr.T("Start from These Positions"), p.startHere),
			kit.Action(tr.T("Delete the Arena…"), p.askDelete))
	default:
		p.host.ShowMenu(inWindow,
			kit.Action(tr.T("Set Up…"), func() { p.askSettings(name) }),
			kit.Action(tr.T("Remove…"), func() { p.askRemove(name) }))
	}
}

func (p *Panel) create() {
	doc, err := p.desk.Workspace().Tree(p.arena.Tree())
	if err == nil {
		err = p.change(arena.Suggest(doc, tr.T("player")))
	}
	p.desk.Report(err)
}

// newAgent is one like the first, so that it has its sensors.
func (p *Panel) newAgent() arena.Thing {
	setup := p.arena.Setup()
	like := *setup.Find(setup.Lead())
	if like.Tree != "" {
		like.Name = path.Base(like.Tree)
	}
	return like
}

// add puts a thing at a point, or beside whatever stands there.
func (p *Panel) add(t arena.Thing, at arena.Point) {
	for camera := p.field.camera; p.field.at(camera.toScreen(at)) != nil; {
		at.X += reach / camera.scale
	}
	setup := p.arena.Setup()
	t.Name, t.Pose = setup.FreeName(t.Name), arena.Pose{Point: at}.Rounded()
	p.desk.Report(p.change(setup.With("", t)))
}

func (p *Panel) askRemove(name string) {
	p.confirm(tr.T("Remove %s?", name), tr.T("Its settings and the sensors that read it go too."), p.arena.Setup().Without(name))
}

func (p *Panel) askDelete() {
	p.confirm(tr.T("Delete the arena of %s?", p.arena.Tree()), tr.T("The tree will play on stubs alone."), nil)
}

// confirm asks before a loss, since changes of an arena are saved at once and have no undo.
func (p *Panel) confirm(title, text string, rest arena.Setup) {
	p.host.Ask(kit.Dialog{Title: title, Text: text, Answers: []kit.Answer{
		{Label: tr.T("Delete"), Do: func() error { return p.change(rest) }}, kit.Cancel(),
	}})
}
