package testview

import (
	"maps"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/suite"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/scenario"
)

// cause words an error without its file, which would crowd the words out of a line.
func cause(err error) string {
	problem := diag.From(err, "")[0]
	if problem.Line > 0 && strings.HasSuffix(problem.File, scenario.Suffix) {
		return tr.T("Line %d: %s", problem.Line, tr.Problem(problem))
	}
	return tr.Problem(problem)
}

func (p *Panel) failureItems(t *suite.Test) (items []kit.Item) {
	differences, unplayable := t.Failure()
	if unplayable != nil {
		items = append(items, kit.Item{Icon: "error", IconInk: theme.ColorNameError, Text: cause(unplayable), Tip: tr.Error(unplayable)})
	}
	for _, d := range differences {
		items = append(items, kit.Item{
			Icon: "failure", IconInk: theme.ColorNameError, Text: tr.T("Tick %d: %s", d.Tick, tr.Text(d.Gist())),
			Tip: tr.Text(d.Message) + "\n" + tr.T("Click to open this tick in the debugger."), OnTap: func() { p.OnDebug(t) },
		})
	}
	return items
}

// tickBox makes a line that a click ticks or clears.
func (p *Panel) tickBox(text, note string, ticked bool, toggle func() error) kit.Item {
	item := kit.Item{Icon: "unchecked", Ink: look.Muted, Text: text, Note: note, OnTap: func() { p.desk.Report(toggle()) }}
	if ticked {
		item.Icon, item.IconInk, item.Ink = "checked", theme.ColorNamePrimary, ""
	}
	return item
}

func (p *Panel) expectationItems(t *suite.Test) []kit.Item {
	if t.Scenario == nil {
		return nil
	}
	exact, expects := t.Exact(), t.Exact()
	items := []kit.Item{p.tickBox(tr.T("Exactly the recorded calls, results and values"), tr.N("%d tick", "%d ticks", t.Scenario.Ticks()), exact,
		func() error { return p.Suite.SetExact(t, !exact) })}
	items[0].Tip = tr.T("Clear this and tick only what matters, and the test will survive harmless edits.")
	for _, c := range t.Claims() {
		change := p.Suite.Add
		if expects = expects || c.Made; c.Made {
			change = p.Suite.Remove
		}
		item := p.tickBox(tr.Text(c.Check.Phrase()), span(c.Suggestion), c.Made, func() error { return change(t, c.Suggestion) })
		item.Tip = c.Check.Note
		items = append(items, item)
	}
	if !expects {
		items[0].Note, items[0].NoteInk = tr.T("nothing is expected"), theme.ColorNameWarning
	}
	return items
}

// span says which ticks a check is about.
func span(c scenario.Suggestion) string {
	switch momentary := suite.IsMomentary(c.Check); {
	case momentary && c.Tick == 0:
		return tr.T("at the end")
	case momentary:
		return tr.T("in tick %d", c.Tick)
	case c.Tick > 1:
		return tr.T("from tick %d", c.Tick)
	}
	return ""
}

// Accept makes what happens now a test's expectation. It asks first if that takes more than new values.
func (p *Panel) Accept(t *suite.Test) {
	a, err := p.Suite.Accept(t)
	if err != nil {
		p.host.Tell(tr.T("The run cannot be accepted"), tr.Error(err))
		return
	}
	keep := func() error {
		err := a.Keep()
		if err == nil {
			p.OnAccepted(t)
		}
		return err
	}
	var lines []string
	for _, c := range a.Dropped {
		lines = append(lines, tr.T("This check no longer holds, and will be taken out: %s", c.Phrase()))
	}
	for _, method := range slices.Sorted(maps.Keys(a.Guessed)) {
		lines = append(lines, tr.T("%s has no stub in this test, and will answer %s", method, tr.Value(a.Guessed[method])))
	}
	if len(lines) == 0 {
		p.desk.Report(keep())
		return
	}
	p.host.Ask(kit.Dialog{
		Title: tr.T("Accept the run of %s?", t.Name), Text: strings.Join(lines, "\n"),
		Answers: []kit.Answer{{Label: tr.T("Accept"), Do: keep}, kit.Cancel()},
	})
}

func (p *Panel) askName(t *suite.Test) {
	name := p.host.NewEntry(tr.T("Name"))
	name.SetText(t.Name)
	p.host.Ask(kit.Dialog{
		Title: tr.T("Rename %s", t.Name), Body: name, Entry: name,
		Answers: []kit.Answer{{Label: tr.T("Rename"), Do: func() error { return p.Suite.Rename(t, name.Text) }}, kit.Cancel()},
	})
	name.TypedShortcut(&fyne.ShortcutSelectAll{})
}

func (p *Panel) askDelete(t *suite.Test) {
	p.host.Ask(kit.Dialog{
		Title: tr.T("Delete %s?", t.Name), Text: tr.T("The test's file is removed. This cannot be undone."),
		Answers: []kit.Answer{{Label: tr.T("Delete"), Do: func() error { return p.Suite.Delete(t) }}, kit.Cancel()},
	})
}
