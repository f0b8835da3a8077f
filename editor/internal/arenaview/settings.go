package arenaview

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/espalier-bt/espalier/editor/arena"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
)

const agentDialogWidth, agentListsHeight = 720, 290

// settings is the dialog that sets a thing up. It works on a draft.
type settings struct {
	panel   *Panel
	setup   arena.Setup
	draft   arena.Thing
	needs   arena.Needs
	entries []*kit.Entry
	// lists holds an agent's sensors and lengths, which depend on its tree.
	lists *fyne.Container
}

func (p *Panel) askSettings(name string) {
	setup := p.arena.Setup()
	if setup.Find(name) == nil { // it is in an earlier tick only
		return
	}
	s := &settings{panel: p, setup: setup, draft: *setup.Find(name), lists: kit.Down(4)}
	s.draft.Sensors, s.draft.Lengths = slices.Clone(s.draft.Sensors), maps.Clone(s.draft.Lengths)
	named := p.host.NewEntry("")
	named.Display(name)
	body := kit.Down(4, kit.Labelled(tr.T("Name"), named),
		kit.Labelled(tr.T("Starts at x, y"), pair(s.bound(&s.draft.X), s.bound(&s.draft.Y))))
	dialog := kit.Dialog{Title: tr.T("Set up %s", name), Body: body, Entry: named}
	if s.draft.Kind == arena.Agent {
		dialog.Width = agentDialogWidth
		s.addAgentRows(body)
	}
	dialog.More, dialog.Answers = s.entries, []kit.Answer{{Label: tr.T("OK"), Do: func() error {
		s.draft.Name = strings.TrimSpace(named.Text)
		return p.change(setup.With(name, s.draft))
	}}, kit.Cancel()}
	p.host.Ask(dialog)
}

func pair(cells ...fyne.CanvasObject) *fyne.Container {
	return container.NewGridWithColumns(len(cells), cells...)
}

func beside(label string, editor fyne.CanvasObject) *fyne.Container {
	return kit.Labelled("  "+label, editor)
}

func heading(text string) fyne.CanvasObject {
	title := kit.NewText(text, theme.ColorNameForeground)
	title.Bold = true
	return kit.AtLeast(0, kit.RowHeight, title)
}

// number makes an entry. What is no number is passed on as NaN, which the set-up's check refuses in its own words.
func (s *settings) number(value float64, set func(float64)) *kit.Entry {
	entry := s.panel.host.NewEntry("")
	entry.Display(strconv.FormatFloat(value, 'f', -1, 64))
	entry.OnChanged = func(text string) {
		n, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		if err != nil {
			n = math.NaN()
		}
		set(n)
	}
	if len(s.entries) > 0 { // the dialog gives its keys only to the entries that it opens with
		entry.OnKey = s.entries[0].OnKey
	}
	s.entries = append(s.entries, entry)
	return entry
}

func (s *settings) bound(n *float64) *kit.Entry {
	return s.number(*n, func(typed float64) { *n = typed })
}

func (s *settings) addAgentRows(body *fyne.Container) {
	body.Objects[1] = pair(body.Objects[1], beside(tr.T("Facing (°)"), s.bound(&s.draft.Heading)))
	body.Add(pair(kit.Labelled(tr.T("Speed (units/s)"), s.bound(&s.draft.Speed)), beside(tr.T("Turn rate (°/s)"), s.bound(&s.draft.TurnRate))))
	trees := append([]string{""}, s.panel.desk.Workspace().Trees()...)
	body.Add(kit.Labelled(tr.T("Tree"), choice(s, trees, s.draft.Tree,
		func(tree string) string { return cmp.Or(tree, tr.T("The one that is played")) },
		func(tree string) { s.draft.Tree = tree })))
	body.Add(kit.AtLeast(0, agentListsHeight, container.NewVScroll(s.lists)))
	s.fillLists()
}

// choice makes a field that picks a value, and then brings the lists up to date.
func choice[T comparable](s *settings, values []T, current T, word func(T) string, set func(T)) *kit.Button {
	if !slices.Contains(values, current) {
		values = append(values, current)
	}
	words := make([]string, len(values))
	for i, value := range values {
		words[i] = word(value)
	}
	return s.panel.host.NewChooser(words, slices.Index(values, current), func(i int) {
		set(values[i])
		s.fillLists()
	})
}

func (s *settings) fillLists() {
	s.needs = arena.Needs{}
	if doc, err := s.panel.desk.Workspace().Tree(cmp.Or(s.draft.Tree, s.panel.arena.Tree())); err == nil {
		s.needs = arena.NeedsOf(doc)
	}
	s.lists.Objects = append(s.sensorRows(), s.lengthRows()...)
	s.lists.Refresh()
}

func (s *settings) lengthRows() []fyne.CanvasObject {
	names := slices.AppendSeq(slices.Clone(s.needs.Performances), maps.Keys(s.draft.Lengths))
	slices.Sort(names)
	grid := container.NewGridWithColumns(3)
	for _, name := range slices.Compact(names) {
		grid.Add(beside(name, s.number(s.draft.Length(name), func(seconds float64) {
			if s.draft.Lengths == nil {
				s.draft.Lengths = map[string]float64{}
			}
			s.draft.Lengths[name] = seconds
		})))
	}
	if len(names) == 0 {
		grid.Add(kit.NewText(tr.T("The tree has none."), look.Muted))
	}
	return []fyne.CanvasObject{heading(tr.T("Lengths of animations and tasks (s)")), grid}
}
