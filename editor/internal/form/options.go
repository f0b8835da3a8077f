package form

import (
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/meta"
)

// options lists what fits the slot: constants, then variables, then methods.
func (s slot) options() (options []Option) {
	if s.optional {
		options = append(options, Option{
			Text: tr.T("None"), Current: s.value.Form == meta.Unset, Choose: func() error { return s.set(meta.Operand{}) },
		})
	}
	options = append(options, s.constantOptions()...)
	if s.fits == nil {
		return options
	}
	var calls []Option
	for _, o := range s.scope.Candidates() {
		switch fits := s.fits(o); {
		case fits && o.Form == meta.Call:
			calls = append(calls, s.callOption(o))
		case fits:
			options = append(options, s.variableOption(o))
		}
		if o.Form == meta.Variable && o.Type.Kind == meta.KindVector {
			first := meta.ConstantOf(meta.Zero(meta.Int))
			if o.Type, o.Index = o.Type.Item, &first; s.fits(o) {
				options = append(options, s.variableOption(o))
			}
		}
	}
	return slices.Concat(options, calls, s.newOptions())
}

// choose keeps the arguments and index of an operand that is picked again.
func (s slot) choose(o meta.Operand, current bool) func() error {
	return func() error {
		if current {
			return nil
		}
		return s.set(o)
	}
}

func (s slot) constantOptions() (options []Option) {
	t, isConstant := s.constant, s.value.Form == meta.Constant || s.value.Form == meta.Record
	add := func(text string, v meta.Value, current bool) *Option {
		options = append(options, Option{Text: text, Current: current, Choose: s.choose(meta.ConstantOf(v), current)})
		return &options[len(options)-1]
	}
	switch {
	case t == nil:
	case s.names != nil:
		for _, name := range s.names {
			option := add(name, meta.StringValue(name), isConstant && s.value.Value.Text() == name)
			option.Group, option.Icon, option.Tone = tr.T("Trees"), "tree", graph.Teal
		}
	case t.Kind == meta.KindEnum:
		for _, item := range t.Enum.Items {
			if v, err := meta.ParseValue(t, item.Name); err == nil {
				option := add(tr.Value(v), v, isConstant && s.value.Value.Equal(v))
				option.Icon, option.Tip = "constant", description(item.About)
			}
		}
	case t.Kind.IsReference():
		add(tr.Value(meta.Zero(t)), meta.Zero(t), isConstant).Icon = "constant"
	default:
		current := isConstant && (s.value.Type.Same(t) || s.fits != nil && s.fits(s.value))
		option := add(tr.T("Constant"), s.bounds.Initial(t), current)
		option.Icon, option.Note = "constant", TypeName(t)
	}
	return options
}

// VariableStyle returns the icon and hue that tell keys, locals (-) and custom properties (*) from other variables.
func VariableStyle(v *meta.Member) (icon string, tone graph.Tone) {
	switch {
	case v.Key != nil:
		return "key", KeyTone
	case v.Local:
		return "local", graph.Cyan
	case v.Custom:
		return "custom", graph.Blue
	}
	return "variable", graph.Blue
}

func (s slot) variableOption(o meta.Operand) Option {
	v := s.value
	current := v.Form == meta.Variable && v.Owner == o.Owner && v.Variable.Name == o.Variable.Name && (v.Index == nil) == (o.Index == nil)
	option := Option{
		Group: tr.T("Variables"), Text: o.Phrase(), Note: TypeName(o.Type), Keywords: noteIf(!o.Variable.Local, o.Variable.Name),
		Tip: description(o.Variable.About), Current: current, Choose: s.choose(o, current),
	}
	option.Icon, option.Tone = VariableStyle(o.Variable)
	if key := o.Variable.Key; key != nil && key.Category != "" {
		option.Group = tr.T("Keys: %s", key.Category)
	} else if key != nil {
		option.Group = tr.T("Keys")
	}
	if o.Index != nil {
		option.Text = strings.TrimSuffix(option.Text, "0]") + "…]"
	}
	switch v := o.Variable; {
	case v.IsTaskParam():
		option.Note = tr.T("- parameter %s", option.Note)
	case v.Local:
		option.Note = tr.T("- local %s", option.Note)
	case v.Custom && v.Key == nil:
		option.Note = tr.T("* custom %s", option.Note)
	}
	if o.Variable.Readonly {
		option.Note = joinNotes(option.Note, tr.T("read-only"))
	}
	return option
}

func (s slot) callOption(o meta.Operand) Option {
	v := s.value
	current := v.Form == meta.Call && v.Owner == o.Owner && v.Method == o.Method
	option := Option{
		Group: tr.T("Methods"), Icon: "call", Tone: graph.Violet, Text: callName(o) + parameterList(o.Method), Keywords: o.Method.Name,
		Tip: description(o.Method.About), Current: current, Choose: s.choose(o, current),
	}
	switch {
	case o.Method.Task:
		option.Group, option.Icon, option.Tone = tr.T("Tasks"), "task", graph.Teal
	case o.Method.Placeholder:
		option.Note, option.Tip = tr.T("placeholder"), joinLines(option.Tip, PlaceholderHelp())
	case o.Type.Kind != meta.KindVoid:
		option.Note = TypeName(o.Type)
	}
	return option
}

// callName words a call without its arguments.
func callName(o meta.Operand) string {
	o.Args = nil
	return strings.TrimSuffix(o.Phrase(), "()")
}

// description is empty where the meta only repeats the name, as behaviac's designer makes it do.
func description(about meta.About) string {
	if about.Description == about.Name || about.Description == about.DisplayName {
		return ""
	}
	return about.Description
}

func joinLines(lines ...string) string {
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}
