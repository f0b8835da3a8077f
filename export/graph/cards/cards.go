// Package cards words a document as the cards, strips and arrows of a graph.
package cards

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

const separator = " · "

// A Translate gives the user's language for English text from the catalogue.
type Translate func(source string) string

type builder struct {
	translate Translate
	problems  map[int]graph.Problem
}

// Model returns the graph of a document, with a badge for each of its problems.
func Model(d *workspace.Document, problems diag.List, translate Translate) graph.Model {
	b := builder{translate, map[int]graph.Problem{}}
	for _, p := range problems {
		if p.Node.Class != "" {
			b.problems[p.Node.ID] = max(b.problems[p.Node.ID], Level(p.Severity))
		}
	}
	if !d.IsMachine() {
		return b.tree(d)
	}
	m := graph.Model{Machine: true}
	m.Root = b.state(d.Root(), &m)
	for _, state := range d.States() {
		m.States = append(m.States, b.state(state, &m))
	}
	return m
}

// Level returns the badge for a severity.
func Level(severity diag.Severity) graph.Problem {
	if severity == diag.Error {
		return graph.Error
	}
	return graph.Warning
}

// Title words a node or attachment as its card does.
func Title(n *workspace.Node, translate Translate) string {
	if n.ID() == workspace.RootID {
		return path.Base(n.Document().Name())
	}
	return cmp.Or(n.Label(), n.Settings().Phrase(translate))
}

// Detail words a card's second line. Under the designer's own name, it starts with what the title would have been.
func Detail(n *workspace.Node, translate Translate) string {
	details := builder{translate: translate}.details(n.Settings())
	if n.Label() != "" {
		details = slices.Insert(details, 0, n.Settings().Phrase(translate))
	}
	return strings.Join(details, separator)
}

func (b builder) tree(d *workspace.Document) graph.Model {
	m := graph.Model{Root: b.branch(d.Root())}
	number(m.Root.Children, 1)
	for _, top := range d.Detached() {
		card := b.branch(top)
		x, y := top.Position()
		card.Role, card.At = diag.Say("detached").In(b.translate), graph.Point{X: float32(x), Y: float32(y)}
		m.Detached = append(m.Detached, card)
	}
	return m
}

// number gives the cards that can run their order of execution, and returns the next number.
func number(cards []*graph.Card, next int) int {
	for _, card := range cards {
		if !card.Vacant && !card.Disabled {
			card.Order = next
			next = number(card.Children, next+1)
		}
	}
	return next
}

func (b builder) branch(n *workspace.Node) *graph.Card {
	card := b.card(n, n.Attachments())
	card.Branches = len(n.Class().Connectors)+len(n.Children()) > 0
	for _, connector := range n.Class().Connectors {
		children := n.ChildrenAt(connector.Name)
		first := len(card.Children)
		for _, child := range children {
			card.Children = append(card.Children, b.branch(child))
		}
		if len(children) < connector.Min {
			card.Children = append(card.Children, &graph.Card{ID: n.ID(), Vacant: true, Title: diag.Say("Add a node").In(b.translate)})
		}
		for _, child := range card.Children[first:] {
			child.Connector, child.Role = connector.Name, b.translate(connector.Title)
		}
	}
	// A node that has come to take no children must still show them, for the designer to move.
	for _, child := range n.Children() {
		if n.Class().Connector(child.Connector()) == nil && !child.IsDetached() {
			card.Children = append(card.Children, b.branch(child))
		}
	}
	return card
}

func (b builder) card(n *workspace.Node, attachments []*workspace.Node) *graph.Card {
	style, comment := StyleOf(n.Class()), n.Comment()
	if name, marked := strings.CutPrefix(comment.Text, "Prefab["); marked && n.Prefab().Name != "" && strings.HasSuffix(name, "]") {
		comment.Text = strings.TrimSuffix(name, "]") // behaviac's mark on an instance; the card's own mark says the rest
	}
	card := &graph.Card{
		ID: n.ID(), Title: Title(n, b.translate), Detail: Detail(n, b.translate),
		Icon: style.Icon, Tone: style.Tone, Comment: strings.TrimSpace(comment.Text),
		Disabled: !n.Enabled(), Problem: b.problems[n.ID()],
	}
	if n.ID() == workspace.RootID {
		if card.Detail = n.Document().AgentType(); n.Settings().Text("Blackboard") != "" {
			card.Detail += separator + n.Settings().Text("Blackboard")
		}
	}
	if i := slices.IndexFunc(Backgrounds, func(c Background) bool { return c.Name == comment.Background }); i >= 0 {
		card.CommentFill = Backgrounds[i].Fill
	}
	if n.IsOverridden() {
		card.Link = graph.Overridden
	} else if n.Prefab().Name != "" {
		card.Link = graph.Linked
	}
	for _, a := range attachments {
		style := StyleOf(a.Class())
		card.Strips = append(card.Strips, graph.Strip{
			ID: a.ID(), Text: strings.Join(append([]string{Title(a, b.translate)}, b.details(a.Settings())...), separator),
			Icon: style.Icon, Tone: style.Tone, Above: a.IsPrecondition() || a.Class().Family == meta.Guards,
			Disabled: !a.Enabled(), Problem: b.problems[a.ID()],
		})
	}
	return card
}

// details words the settings that the title leaves out and that a reader would not assume.
func (b builder) details(s meta.Settings) (details []string) {
	if s.Class.Custom != nil {
		return b.customDetails(s)
	}
	for _, field := range s.Class.Fields {
		inTitle := slices.ContainsFunc(s.Class.Labels, func(l meta.Label) bool { return strings.Contains(l.Text, "{"+field.Name+"}") })
		usual := strings.EqualFold(s.Text(field.Name), field.Default) && field.Need != meta.NeedDuration
		if field.Hidden || inTitle || usual || !s.Applies(field) {
			continue
		}
		if detail := b.detail(s, field); detail != "" {
			details = append(details, detail)
		}
	}
	return details
}

// customDetails names the arguments of a game's node, unless there is only one, which its title has.
func (b builder) customDetails(s meta.Settings) (details []string) {
	if s.Class.IsPlaceholder() {
		details = append(details, diag.Say("placeholder").In(b.translate))
	}
	if len(s.Class.Fields) == 1 {
		return details
	}
	for _, field := range s.Class.Fields {
		details = append(details, field.Title+": "+cmp.Or(s.FieldPhrase(field, b.translate), "?"))
	}
	return details
}

func (b builder) detail(s meta.Settings, field *meta.Field) string {
	title, phrase := b.translate(field.Title), s.FieldPhrase(field, b.translate)
	switch {
	case field.Name == "ObserverAborts", field.Name == "ConditionalAborts":
		return diag.Say("aborts: %s", phrase).In(b.translate)
	case s.Class.Reactive && field.Kind == meta.OperandField:
		return b.reactiveDetail(s, field, title, phrase)
	case s.Class.Reactive && slices.Contains([]string{"Inverse", "Looping", "Random"}, field.Name): // these choose the title
		return ""
	case field.Kind == meta.FlagField && s.Flag(field.Name):
		return title
	case field.Kind == meta.FlagField:
		return diag.Say("%s: no", title).In(b.translate)
	case field.Kind == meta.OperandField && field.Need == meta.NeedInteger && phrase != "":
		return title + " " + phrase
	case field.Kind == meta.OperandField || field.Kind == meta.ChoiceField:
		return phrase
	}
	return ""
}

// reactiveDetail names its number, since these nodes have several.
func (b builder) reactiveDetail(s meta.Settings, field *meta.Field, title, phrase string) string {
	o, err := s.Operand(field.Name)
	switch isOff := err == nil && o.Form == meta.Constant && o.Value.Float() <= 0; {
	case field.Name == "Interval":
		return diag.Say("every %s", phrase).In(b.translate)
	case phrase == "", field.Need == meta.NeedDuration && isOff:
		return ""
	case field.Name == "Deviation":
		return "± " + phrase
	case field.Name == "Timeout":
		return diag.Say("at most %s", phrase).In(b.translate)
	}
	return title + " " + phrase
}

// Shades gives a hue to each card that an item can abort.
func Shades(n *workspace.Node) map[int]graph.Tone {
	shades, reach := map[int]graph.Tone{}, n.Reach()
	for tone, branches := range map[graph.Tone][]*workspace.Node{graph.SelfShade: reach.Self, graph.LowerPriorityShade: reach.LowerPriority} {
		for _, branch := range branches {
			for below := range branch.All() {
				shades[below.ID()] = tone
			}
		}
	}
	return shades
}
