// Package stubs is the panel in which the preview is set up, and the bar in which a stub asks.
package stubs

import (
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/form"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/editor/preview"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/meta"
)

// A Panel lists the stubs of the active tree beside the seed, speed and starting values.
type Panel struct {
	*fyne.Container
	// Question is hidden unless the run waits for an answer.
	Question *fyne.Container
	// OnChange is called when the run may have news.
	OnChange func()

	host           *kit.Host
	desk           *desk.Desk
	run            func() *preview.Session
	callees, start *kit.List
	asked          *preview.Question
}

// New makes the panel. run returns the preview that is playing, or nil.
func New(host *kit.Host, d *desk.Desk, run func() *preview.Session) *Panel {
	p := &Panel{
		host: host, desk: d, run: run, OnChange: func() {}, Question: container.NewStack(),
		callees: host.NewList(tr.T("What the tree asks of the game is listed here.")), start: host.NewList(""),
	}
	split := container.NewHSplit(p.callees.Container, p.start.Container)
	split.Offset = 0.62
	p.Container = container.NewStack(split)
	p.Question.Hide()
	return p
}

// Update follows the desk and the set-up's file.
func (p *Panel) Update() {
	setup, err := preview.LoadSetup(p.desk.Workspace())
	if err != nil {
		p.callees.SetItems([]kit.Item{{Icon: "error", IconInk: theme.ColorNameError, Text: tr.Error(err), Tip: tr.Error(err)}})
		p.start.SetItems(nil)
		return
	}
	if run := p.run(); run != nil {
		run.Configure(setup)
	}
	doc := p.desk.Active()
	var items []kit.Item
	if doc != nil {
		for _, c := range preview.Callees(doc) {
			items = append(items, p.calleeItem(c, setup.Stubs[c.Name]))
		}
	}
	p.callees.SetItems(items)
	p.start.SetItems(append(p.paceItems(setup), p.valueItems(doc, setup)...))
}

// save changes the set-up, which the run takes up at once.
func (p *Panel) save(change func(*preview.Setup)) error {
	if err := preview.EditSetup(p.desk.Workspace(), change); err != nil {
		return err
	}
	p.Update()
	p.OnChange()
	return nil
}

func (p *Panel) calleeItem(c preview.Callee, stub preview.Stub) kit.Item {
	item := kit.Item{
		Key: c.Name, Icon: "game", IconInk: look.Tone(graph.Teal), Text: title(c), Note: summary(stub),
		Tip: c.Name + " → " + form.TypeName(c.Result) + "\n" + tr.T("Click to choose how it answers."), OnTap: func() { p.editStub(c, stub) },
	}
	if c.Method != nil {
		item.Icon = "call"
	} else if c.Class.Custom != nil {
		item.Icon = "custom"
	}
	if err := stub.Check(c.Result); err != nil {
		item.NoteInk, item.Tip = theme.ColorNameError, tr.Error(err)
	} else if stub.Mode != preview.Automatic {
		item.NoteInk = theme.ColorNamePrimary
	}
	return item
}

func title(c preview.Callee) string {
	switch {
	case c.Method != nil:
		return c.Method.Phrase()
	case c.Detail != "":
		return tr.Of(c.Class, c.Class.Title) + ": " + c.Detail
	}
	return tr.Of(c.Class, c.Class.Title)
}

func summary(stub preview.Stub) string {
	switch stub.Mode {
	case preview.Fixed:
		return tr.T("Always %s", stub.Value)
	case preview.Sequence:
		return tr.T("In turn: %s", stub.Value)
	case preview.Timed:
		return tr.T("Running for %d ms, then %s", stub.Milliseconds, stub.Value)
	case preview.Random:
		return tr.T("At random: %s", stub.Value)
	}
	name, _ := describe(stub.Mode)
	return name
}

func (p *Panel) paceItems(setup *preview.Setup) []kit.Item {
	seed := strconv.FormatUint(setup.Seed, 10)
	return []kit.Item{
		{Icon: "clock", IconInk: look.Muted, Text: tr.T("Speed"), Note: times(setup.Speed), NoteInk: theme.ColorNameForeground, OnTap: func() { p.pickSpeed(setup.Speed) }},
		{Icon: "dice", IconInk: look.Muted, Text: tr.T("Seed"), Note: seed, NoteInk: theme.ColorNameForeground, OnTap: func() { p.editSeed(seed) }},
	}
}

func times(speed float64) string { return strconv.FormatFloat(speed, 'f', -1, 64) + "×" }

func (p *Panel) pickSpeed(current float64) {
	var items []kit.Item
	for _, speed := range []float64{0.1, 0.25, 0.5, 1, 2, 5, 10, 50} {
		items = append(items, kit.Item{Key: times(speed), Text: times(speed), OnTap: func() {
			p.desk.Report(p.save(func(s *preview.Setup) { s.Speed = speed }))
		}})
	}
	p.host.Pick(kit.Origin(p.start.Container), items, times(current))
}

func (p *Panel) editSeed(seed string) {
	p.askText(tr.T("Seed"), tr.T("The same seed gives the same random choices. It counts from the next Reset."), seed, func(text string) error {
		value, err := meta.ParseValue(meta.Primitive(meta.KindUint64), strings.TrimSpace(text))
		if err != nil {
			return err
		}
		return p.save(func(s *preview.Setup) { s.Seed = uint64(value.Int()) })
	})
}

func (p *Panel) askText(title, help, text string, take func(string) error, more ...kit.Answer) {
	entry := p.host.NewEntry("")
	entry.SetText(text)
	answers := append([]kit.Answer{{Label: tr.T("OK"), Do: func() error { return take(entry.Text) }}}, more...)
	p.host.Ask(kit.Dialog{Title: title, Text: help, Body: entry, Entry: entry, Answers: append(answers, kit.Cancel())})
	entry.TypedShortcut(&fyne.ShortcutSelectAll{})
}

// hint says what can be typed for a type.
func hint(t *meta.Type) string {
	if choices := preview.Choices(t); choices != nil {
		return strings.Join(choices, ", ")
	}
	return form.TypeName(t)
}
