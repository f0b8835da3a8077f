// Package arenaview is the panel beside the canvas that shows an arena, and lets the designer move and set up what is in it.
package arenaview

import (
	"cmp"
	"path"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"github.com/espalier-bt/espalier/editor/arena"
	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
)

// footprints is for how many ticks an agent's way stays marked.
const footprints = 16

// A Run is the preview as far as the panel steers it.
type Run struct {
	Watch   func(agent uint64)
	Restart func()
	// Branch makes the tick on show the last one, so that the run goes on from there.
	Branch func()
	// Changed is called after the set-up has been.
	Changed func()
}

// A Panel shows one arena at one tick.
type Panel struct {
	Container *fyne.Container

	host       *kit.Host
	desk       *desk.Desk
	run        Run
	field      *field
	invitation *fyne.Container
	note       *kit.Paragraph

	arena   *arena.Arena
	tick    int64
	watched uint64
}

// New makes the panel. Its close button calls hide.
func New(host *kit.Host, d *desk.Desk, run Run, hide func()) (p *Panel, err error) {
	p = &Panel{host: host, desk: d, run: run, note: kit.NewParagraph("", look.Muted).Small()}
	if p.field, err = newField(p); err != nil {
		return nil, err
	}
	create := host.NewButton(kit.Face{Icon: "plus", Label: tr.T("Set Up an Arena"), Ink: theme.ColorNamePrimary, Active: true}, p.create)
	p.invitation = kit.Inset(16, 12, kit.Down(8,
		kit.NewParagraph(tr.T("In an arena this tree's agent really moves, turns and sees, and you drag a player around it."), look.Muted),
		kit.Across(0, create, layout.NewSpacer())))
	add := host.NewButton(kit.Face{Icon: "plus", Tip: tr.T("Add to the arena")}, nil)
	add.OnTap = func() { p.menu("", p.field.camera.middle, kit.Origin(add).AddXY(0, kit.RowHeight)) }
	body := container.NewStack(container.NewBorder(nil, kit.Inset(0, 2, p.note), nil, nil, p.field), p.invitation)
	p.Container = kit.Panel(tr.T("ARENA"), body, add,
		host.NewButton(kit.Face{Icon: "fit", Tip: tr.T("Show all of the arena")}, func() { p.field.frame(p.field.picture.scene) }),
		host.NewButton(kit.Face{Icon: "close", Tip: tr.T("Hide the Arena")}, hide))
	return p, nil
}

// Show displays an arena at the end of a tick, and marks the agent that is being debugged.
func (p *Panel) Show(a *arena.Arena, tick int64, watched uint64) {
	if p.arena == nil || p.arena.Tree() != a.Tree() || len(p.field.picture.scene) == 0 && a.Tick() == 0 {
		p.field.frame(a.Setup().Scene())
	}
	p.arena, p.tick, p.watched = a, tick, watched
	p.update()
}

func (p *Panel) update() {
	shown := picture{scene: p.arena.At(p.tick), actions: map[string]string{}, watched: p.watched}
	for age := range min(p.tick, footprints) {
		shown.earlier = append(shown.earlier, p.arena.At(p.tick-1-age))
	}
	for _, b := range shown.scene {
		shown.actions[b.Thing.Name] = p.action(b)
	}
	p.field.show(shown)
	empty := len(p.arena.Setup()) == 0
	if p.invitation.Hidden == empty {
		p.invitation.Hidden, p.field.Hidden = !empty, empty
		p.Container.Refresh()
	}
	p.note.Set(p.advice(shown.scene), look.Muted)
}

func (p *Panel) advice(scene arena.Scene) string {
	switch {
	case len(p.arena.Setup()) == 0:
		return ""
	case scene == nil:
		return tr.T("This tick's scene is no longer kept.")
	case p.tick < p.arena.Tick():
		return tr.T("As at tick %d. A drag runs on from here.", p.tick)
	}
	return tr.T("Drag to move. Double-click to set up.")
}

// action words what a body is busy with, or else the node that it is in.
func (p *Panel) action(b arena.Body) string {
	for _, errand := range []arena.Errand{arena.Animating, arena.Working} {
		if a := b.Doing[errand]; a.Busy {
			return a.Name
		}
	}
	if b.Running.Tree == "" {
		return ""
	}
	if doc, err := p.desk.Workspace().Tree(b.Running.Tree); err == nil {
		if n := doc.Node(b.Running.Node); n != nil {
			return cmp.Or(n.Label(), n.Settings().Phrase(tr.Key))
		}
	}
	return path.Base(b.Running.Tree)
}

func tipFor(kind arena.Kind) string {
	if kind == arena.Agent {
		return tr.T("Click to debug this agent")
	}
	return ""
}

func (p *Panel) watch(name string) {
	if b := p.field.picture.scene.Find(name); b != nil && b.ID != 0 {
		p.run.Watch(b.ID)
	}
}

func (p *Panel) drag(name string, to arena.Point) {
	if p.tick < p.arena.Tick() {
		p.run.Branch()
	}
	if b := p.field.picture.scene.Find(name); b != nil {
		p.arena.Place(name, arena.Pose{Point: arena.Pose{Point: to}.Rounded().Point, Heading: b.Heading})
		p.update()
	}
}

// drop ends a drag. Before the first tick that has changed where the thing starts.
func (p *Panel) drop() {
	if p.arena.Tick() == 0 {
		p.startHere()
	}
}

func (p *Panel) startHere() { p.desk.Report(p.change(p.arena.Setup().Frozen(p.field.picture.scene))) }

func (p *Panel) change(setup arena.Setup) error {
	restart, err := p.arena.Change(setup)
	if restart {
		p.run.Restart()
	}
	p.run.Changed()
	return err
}
