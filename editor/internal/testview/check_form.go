package testview

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/suite"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/editor/preview"
	"github.com/espalier-bt/espalier/export/graph/cards"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/scenario"
)

// The choices of the form, in the order of their words.
var (
	states    = []scenario.State{scenario.Running, scenario.Entered, scenario.Succeeds, scenario.Fails, scenario.Aborted}
	operators = []string{"==", "!=", "<", "<=", ">", ">="}
	whens     = []scenario.When{scenario.Eventually, scenario.Always, scenario.Never, scenario.Now}
)

// A checkForm composes a check.
type checkForm struct {
	host     *kit.Host
	subjects []suite.Subject
	length   int // the test's, in ticks

	subject, state, operator, when int
	value, from, within            *kit.Entry
	about                          *kit.Button
	claim                          *fyne.Container
	sentence                       *kit.Text
}

// AskCheck offers a new check for a test, about the selected node to begin with.
func (p *Panel) AskCheck(t *suite.Test) {
	h := p.host
	f := &checkForm{
		host: h, subjects: p.Suite.Subjects(t), length: t.Scenario.Ticks(), claim: container.NewStack(), sentence: kit.NewText("", look.Muted),
		value: h.NewEntry(tr.T("Value")), from: h.NewEntry(tr.T("The whole run")), within: h.NewEntry(tr.T("To the end")),
	}
	if len(f.subjects) == 0 {
		p.desk.Report(diag.Say("the tree %s cannot be read", t.Scenario.Tree))
		return
	}
	entries := []*kit.Entry{f.within, f.value, f.from}
	for _, entry := range entries {
		entry.OnChanged = func(string) { f.word() }
	}
	f.about = h.NewButton(kit.Face{}, f.offerSubjects)
	f.choose(max(0, slices.IndexFunc(f.subjects, func(s suite.Subject) bool { return s.Node != nil && s.Node == p.desk.Current() })))
	add := func() error {
		c, err := f.check()
		if err != nil {
			return err
		}
		return p.Suite.Add(t, c)
	}
	h.Ask(kit.Dialog{
		Title: tr.T("Add a check to %s", t.Name), Entry: entries[0], More: entries[1:], Answers: []kit.Answer{{Label: tr.T("Add"), Do: add}, kit.Cancel()},
		Body: kit.Down(4,
			kit.Labelled(tr.T("Subject"), f.about), kit.Labelled(tr.T("Expect"), f.claim),
			kit.Labelled(tr.T("When"), f.chooser(&f.when, tr.T("Sooner or later"), tr.T("Always"), tr.T("Never"), tr.T("In one tick"))),
			kit.Labelled(tr.T("Starting at tick"), f.from), kit.Labelled(tr.T("Within ticks"), f.within), kit.Inset(6, 0, f.sentence)),
	})
}

func (f *checkForm) chooser(chosen *int, choices ...string) *kit.Button {
	return f.host.NewChooser(choices, *chosen, func(i int) {
		*chosen = i
		f.word()
	})
}

func describe(s suite.Subject) (group string, item kit.Item) {
	switch {
	case s.Node != nil:
		return s.Node.Document().Name(), kit.Item{Icon: cards.StyleOf(s.Node.Class()).Icon, Text: cards.Title(s.Node, tr.Key), Note: fmt.Sprintf("#%d", s.Node.ID())}
	case s.Type != nil:
		return tr.T("Variables"), kit.Item{Icon: "variable", Text: s.Check.Variable, Note: s.Type.Name}
	}
	return tr.T("Methods"), kit.Item{Icon: "call", Text: s.Check.Call}
}

func (f *checkForm) offerSubjects() {
	var items []kit.Item
	for i, s := range f.subjects {
		group, item := describe(s)
		item.Key, item.OnTap = strconv.Itoa(i), func() { f.choose(i) }
		items = kit.Grouped(items, group, item)
	}
	f.host.PickBelow(f.about, items, strconv.Itoa(f.subject))
}

func (f *checkForm) choose(subject int) {
	f.subject = subject
	s := f.subjects[subject]
	_, item := describe(s)
	f.about.Set(kit.Face{Icon: item.Icon, Label: item.Text, Field: true, Narrow: true})
	var claim fyne.CanvasObject = kit.AtLeast(0, kit.RowHeight, kit.NewText(tr.T("is called"), theme.ColorNameForeground))
	if s.Node != nil {
		claim = f.chooser(&f.state, tr.T("is running"), tr.T("is entered"), tr.T("succeeds"), tr.T("fails"), tr.T("is aborted"))
	} else if s.Type != nil {
		claim = container.NewGridWithColumns(2, f.chooser(&f.operator, operators...), f.value)
	}
	f.claim.Objects = []fyne.CanvasObject{claim}
	f.claim.Refresh()
	f.word()
}

// word reads the check back as a sentence.
func (f *checkForm) word() {
	if whens[f.when] == scenario.Now {
		f.within.Disable()
	} else {
		f.within.Enable()
	}
	text := ""
	if c, err := f.check(); err == nil {
		text = strings.TrimSuffix(tr.Text(c.Check.Phrase())+" · "+span(c), " · ")
	}
	f.sentence.Set(text, theme.ColorNamePrimary)
}

func (f *checkForm) check() (c scenario.Suggestion, err error) {
	s := f.subjects[f.subject]
	c.Check = s.Check
	if s.Node != nil {
		c.Check.Is = states[f.state]
	} else if s.Type != nil {
		value, err := preview.Parse(s.Type, f.value.Text)
		if err != nil {
			return c, err
		}
		c.Check.Op, c.Check.Value = operators[f.operator], scenario.ValueOf(value)
	}
	if c.Tick, err = count(f.from); err != nil || c.Tick > f.length {
		return c, diag.Say("the starting tick must be a whole number from 1 to %d", f.length)
	}
	if c.Check.When = whens[f.when]; c.Check.When != scenario.Now {
		if c.Check.Within, err = count(f.within); err != nil {
			return c, diag.Say("the number of ticks must be a whole number from 1 up")
		}
	}
	return c, c.Check.Validate()
}

// count is 0 for an entry that is left empty.
func count(entry *kit.Entry) (int, error) {
	text := strings.TrimSpace(entry.Text)
	n, err := strconv.Atoi(cmp.Or(text, "0"))
	if err == nil && n < 1 && text != "" {
		err = strconv.ErrRange
	}
	return n, err
}
