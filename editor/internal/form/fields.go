package form

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/editor/internal/declared"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// fields makes the rows of a class's fields, wherever their text is kept.
type fields struct {
	meta.Settings
	inventor inventor
	key      string
	depth    int
	trees    []string
	states   []state
	// extensions says whether fields that behaviac lacks are offered.
	extensions bool
	set        func(field *meta.Field, text string) error
}

type state struct {
	id   int
	name string
}

// shown lists the fields in the order in which the card reads them, then the required ones, then the rest.
func (f fields) shown() []*meta.Field {
	var longest string
	for _, label := range f.Class.Labels {
		if strings.Count(label.Text, "{") > strings.Count(longest, "{") {
			longest = label.Text
		}
	}
	rank := func(field *meta.Field) int {
		switch at := strings.Index(longest, "{"+field.Name+"}"); {
		case at >= 0:
			return at
		case field.Kind == meta.FlagField:
			return len(longest) + 2
		case field.Kind == meta.EffectsField:
			return len(longest) + 3
		}
		return len(longest) + 1
	}
	shown := slices.DeleteFunc(slices.Clone(f.Class.Fields), func(field *meta.Field) bool {
		unused := field.Extension && !f.extensions && f.Text(field.Name) == field.Default
		return field.Hidden || unused || !f.Applies(field)
	})
	slices.SortStableFunc(shown, func(a, b *meta.Field) int { return cmp.Compare(rank(a), rank(b)) })
	return shown
}

func (f fields) rows(field *meta.Field) []Row {
	row := Row{
		Key: f.key + field.Name, Depth: f.depth, Label: tr.Of(f.Class, field.Title), Help: tr.Of(f.Class, field.Help),
		Text: f.Text(field.Name), Set: func(text string) error { return f.set(field, text) },
	}
	switch field.Kind {
	case meta.OperandField:
		return f.operandRows(field, row)
	case meta.EffectsField:
		return f.effectRows(field, row)
	case meta.FlagField:
		row.Kind, row.Text = Toggle, strconv.FormatBool(f.Flag(field.Name))
	case meta.TextField, meta.NumberField:
		row.Kind = Entry
	default:
		pickFrom(&row, f.choices(field))
	}
	if kind, ok := inventable[field.Kind]; ok {
		options := append(row.Options(), f.inventor.rootOption(kind, field.Name))
		row.Options = func() []Option { return options }
	}
	return []Row{row}
}

var inventable = map[meta.FieldKind]declared.Kind{meta.AgentField: declared.Agent, meta.BlackboardField: declared.Blackboard}

// A choice is an option and the text that choosing it stores.
type choice struct {
	Option
	value string
}

func (f fields) choices(field *meta.Field) (choices []choice) {
	switch field.Kind {
	case meta.TreeField:
		for _, name := range f.trees {
			choices = append(choices, choice{Option{Text: name, Icon: "tree", Tone: graph.Teal}, name})
		}
	case meta.AgentField:
		for _, agent := range f.Scope.Meta.Agents {
			if !agent.Static {
				choices = append(choices, choice{Option{Text: agent.Name, Icon: "agent", Tone: graph.Blue, Tip: description(agent.About)}, agent.Name})
			}
		}
	case meta.BlackboardField:
		return blackboardChoices(f.Scope.Meta, nil)
	case meta.StateField:
		choices = append(choices, choice{Option{Text: tr.T("Nowhere")}, meta.NoState})
		for _, s := range f.states {
			choices = append(choices, choice{Option{Text: s.name, Icon: "state", Tone: graph.Teal}, strconv.Itoa(s.id)})
		}
	}
	for _, c := range field.Choices {
		choices = append(choices, choice{Option{Text: tr.Key(c.Title)}, c.Value})
	}
	return choices
}

// pickFrom turns a row that holds a stored text and its setter into a Pick.
func pickFrom(row *Row, choices []choice) {
	stored, set := row.Text, row.Set
	options := make([]Option, len(choices))
	for i, c := range choices {
		c.Current, c.Choose = c.value == stored, func() error { return set(c.value) }
		if options[i] = c.Option; c.Current {
			row.Text, row.Icon, row.Tone = c.Text, c.Icon, c.Tone
		}
	}
	if row.Text == "" {
		row.Text, row.Faint = tr.T("Choose…"), true
	}
	row.Kind, row.Set, row.Options = Pick, nil, func() []Option { return options }
}

func (f fields) operandRows(field *meta.Field, row Row) []Row {
	value, err := f.Operand(field.Name)
	s := slot{
		Row: row, scope: f.Scope, value: value, bounds: f.Range(field), optional: !field.Required && field.Default == "",
		bareCall: field.Name == "Prototype" || field.Name == "ResultFunctor",
		fits:     func(o meta.Operand) bool { return f.Fits(field, o) == nil },
		set:      func(o meta.Operand) error { return f.setOperand(field, o) },
	}
	if f.Class.Name == "QueueAction" && field.Name == "Method" {
		s.fits = func(o meta.Operand) bool { return o.CanBeQueued() && f.Fits(field, o) == nil }
	}
	// A subtree's task and a result's functor must match something else, which a new one would not.
	if s.acts = field.Name == "Method"; field.Name != "Task" && field.Name != "ResultFunctor" {
		s.inventor = f.inventor
	}
	if field.Param != nil {
		s.Help = joinLines(TypeName(field.Param.Type), description(field.Param.About))
	}
	if field.Forms&meta.Constant != 0 {
		s.constant = f.ConstantType(field)
	}
	if field.Need == meta.NeedTreeName {
		s.names = append([]string{}, f.trees...)
	}
	rows := s.rows()
	if err != nil {
		rows[0].Text, rows[0].Faint = f.FieldPhrase(field, tr.Key), false
		rows[0].Problem, rows[0].Level = tr.Error(err), graph.Error
	}
	// The copy surprises people, who would not look for a tip.
	if field.Name == "Task" && slices.ContainsFunc(value.Args, func(arg meta.Operand) bool { return arg.Form == meta.Variable }) {
		rows = append(rows, Row{Key: row.Key + " copied", Kind: Note, Text: row.Help})
	}
	return rows
}

func (f fields) setOperand(field *meta.Field, o meta.Operand) error {
	text := o.String()
	if o.Form != meta.Unset {
		if again, err := f.inventor.doc.Scope().Parse(text, o.Type); err != nil || again.String() != text || !again.Stale.IsZero() {
			return errUnwritable
		}
	}
	return f.set(field, text)
}

var errUnwritable = diag.Say("this cannot be stored: the file format has no escapes, so leave out double quotes")

func (f fields) effectRows(field *meta.Field, row Row) []Row {
	effects, err := meta.ParseEffects(row.Text)
	store := func(effects []meta.Effect) error { return f.set(field, meta.FormatEffects(effects)) }
	row.Kind = Heading
	if err != nil {
		row.Problem, row.Level = tr.Error(err), graph.Error
		return []Row{row}
	}
	row.Buttons = []Button{{Icon: "plus", Tip: tr.T("Add an effect"), Do: func() error {
		return store(append(slices.Clone(effects), meta.Effect{}))
	}}}
	rows := []Row{row}
	for i, effect := range effects {
		inner := f
		inner.Class, inner.Lookup, inner.key = meta.ClassNamed(meta.EffectClass), effect.Lookup, row.Key+strconv.Itoa(i)
		inner.set = func(field *meta.Field, text string) error {
			changed := maps.Clone(effect)
			changed[field.Name] = text
			return store(replaced(effects, i, changed))
		}
		first := len(rows)
		for _, innerField := range inner.shown() {
			rows = append(rows, inner.rows(innerField)...)
			inner.depth = f.depth + 1
		}
		rows[first].Buttons = append(rows[first].Buttons, Button{Icon: "trash", Tip: tr.T("Remove this effect"), Do: func() error {
			return store(without(effects, i))
		}})
	}
	return rows
}
