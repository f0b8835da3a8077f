package form

import (
	"slices"
	"strconv"

	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// A slot is a place that holds an operand: a field, or a part of another operand.
type slot struct {
	Row      // its key, label, help and depth
	scope    meta.Scope
	value    meta.Operand
	constant *meta.Type              // the type of a new constant; nil if none may stand here
	fits     func(meta.Operand) bool // which variables and calls may; nil for none
	names    []string                // if set, a string constant is picked from these trees
	bounds   meta.Range
	inventor inventor // zero where nothing new is offered
	acts     bool     // a call is made for what it does
	optional bool
	argument bool // the fields of a struct may be variables
	bareCall bool // a call only names its method, and its arguments mean nothing
	set      func(meta.Operand) error
}

// rows returns the slot's row, followed by those of the operand's parts.
func (s slot) rows() []Row {
	row, o := s.Row, s.value
	row.Kind, row.Text, row.Options = Pick, o.Phrase(), s.options
	var parts []Row
	switch {
	case o.Form == meta.Unset:
		row.Text, row.Faint = tr.T("Choose…"), true
		if s.optional {
			row.Text = tr.T("None")
		}
	case o.Form == meta.Variable:
		row.Icon, row.Tone = VariableStyle(o.Variable)
		row.Help, parts = joinLines(row.Help, description(o.Variable.About)), s.indexRows()
	case o.Form == meta.Call:
		row.Icon, row.Tone, row.Text = "call", graph.Violet, callName(o)
		if o.Method.Task {
			row.Icon, row.Tone = Style(o.Method)
		}
		parts = s.argumentRows()
		if help := joinLines(description(o.Method.About), noteIf(o.Method.Placeholder, PlaceholderHelp())); help != "" {
			parts = append(parts, Row{Key: s.Key + " help", Kind: Note, Text: help})
		}
	case o.Type.Kind == meta.KindStruct:
		parts = s.fieldRows()
	case o.Type.Kind == meta.KindVector:
		row.Text = tr.N("%d item", "%d items", len(o.Value.Items()))
		row.Buttons = append(row.Buttons, Button{Icon: "plus", Tip: tr.T("Add an item"), Do: s.addItem})
		parts = s.itemRows()
	default:
		s.scalar(&row)
	}
	return append([]Row{row}, parts...)
}

func (s slot) scalar(row *Row) {
	t := s.value.Type
	switch {
	case t.Kind == meta.KindEnum || t.Kind.IsReference():
		row.Text = tr.Value(s.value.Value)
		return
	case s.names != nil:
		row.Icon, row.Tone, row.Text = "tree", graph.Teal, s.value.Value.Bare()
		return
	case t.Kind == meta.KindBool:
		row.Kind = Toggle
	default:
		row.Kind = Entry
	}
	if row.Text = s.value.Value.Bare(); t.Kind.IsFloat() {
		row.Text = s.value.Value.Exact()
	}
	row.Help, row.Slider = joinLines(row.Help, rangeHelp(s.bounds)), sliderOf(s.value.Value, s.bounds)
	row.Set = func(text string) error {
		if text == "" && t.Kind.IsNumber() {
			return diag.Say("type a number")
		}
		v, err := meta.ParseBare(t, text)
		if err == nil {
			err = s.bounds.Check(v)
		}
		if err != nil {
			return err
		}
		return s.set(meta.ConstantOf(v))
	}
	if s.fits == nil {
		row.Options = nil
	}
}

// part makes the slot of a piece of the operand, which takes constants and variables of a type.
func (s slot) part(label string, t *meta.Type, value meta.Operand, set func(meta.Operand) error) slot {
	part := slot{
		Row:   Row{Key: s.Key + "/" + label, Label: label, Help: TypeName(t), Depth: s.Depth + 1},
		scope: s.scope, inventor: s.inventor, value: value, constant: t, set: set,
		fits: func(o meta.Operand) bool { return o.Form == meta.Variable && t.Accepts(o.Type) },
	}
	if t.Kind == meta.KindAnyVector || t.Kind == meta.KindAnyItem {
		part.constant, part.Help = nil, ""
	}
	return part
}

func (s slot) indexRows() []Row {
	if s.value.Index == nil {
		return nil
	}
	index := s.part(tr.T("Index"), meta.Int, *s.value.Index, func(index meta.Operand) error {
		o := s.value
		o.Index = &index
		return s.set(o)
	})
	index.fits = func(o meta.Operand) bool { return o.Form == meta.Variable && o.Index == nil && o.Type.Kind.IsInteger() }
	return index.rows()
}

func (s slot) argumentRows() (rows []Row) {
	if s.bareCall {
		return nil
	}
	for i, param := range s.value.Method.Params {
		arg := s.part(param.Title(), s.value.ParamType(i), s.value.Args[i], func(arg meta.Operand) error {
			o := s.value
			o.Args = replaced(o.Args, i, arg)
			return s.set(withItemsRetyped(o))
		})
		arg.Key, arg.argument = s.Key+"/"+s.value.Method.Name+"/"+strconv.Itoa(i), true
		arg.Help, arg.bounds = joinLines(arg.Help, description(param.About)), param.Range()
		if fits := arg.fits; param.Writes {
			arg.fits = func(o meta.Operand) bool { return fits(o) && !o.Variable.Readonly }
		}
		rows = append(rows, arg.rows()...)
	}
	return rows
}

// withItemsRetyped keeps the item that is given to a list method in step with the list.
func withItemsRetyped(call meta.Operand) meta.Operand {
	for i, param := range call.Method.Params {
		t, arg := call.ParamType(i), call.Args[i]
		if t != param.Type && (arg.Form == meta.Unset || !t.Accepts(arg.Type)) {
			call.Args[i] = meta.ConstantOf(meta.Zero(t))
		}
	}
	return call
}

func (s slot) fieldRows() (rows []Row) {
	t, values := s.value.Type, s.value.Args
	for _, v := range s.value.Value.Items() {
		values = append(values, meta.ConstantOf(v))
	}
	for i, member := range t.Struct.Fields {
		if member.Readonly {
			continue
		}
		field := s.part(member.Title(), member.Type, values[i], func(o meta.Operand) error {
			return s.set(meta.RecordOf(t, replaced(values, i, o)))
		})
		field.bounds = member.Range()
		if field.argument = s.argument; !s.argument {
			field.fits = nil
		}
		rows = append(rows, field.rows()...)
	}
	return rows
}

func (s slot) setItems(items []meta.Value) error {
	return s.set(meta.ConstantOf(meta.ListValue(s.value.Type, items...)))
}

func (s slot) addItem() error {
	return s.setItems(append(slices.Clone(s.value.Value.Items()), s.bounds.Initial(s.value.Type.Item)))
}

func (s slot) itemRows() (rows []Row) {
	items := s.value.Value.Items()
	for i, v := range items {
		item := s.part("["+strconv.Itoa(i)+"]", s.value.Type.Item, meta.ConstantOf(v), func(o meta.Operand) error {
			return s.setItems(replaced(items, i, o.Value))
		})
		item.fits, item.bounds = nil, s.bounds
		if i > 0 {
			item.Buttons = []Button{{Icon: "up", Tip: tr.T("Move Up"), Do: func() error { return s.setItems(slices.Insert(without(items, i), i-1, v)) }}}
		}
		item.Buttons = append(item.Buttons, Button{Icon: "close", Tip: tr.T("Remove this item"), Do: func() error {
			return s.setItems(without(items, i))
		}})
		rows = append(rows, item.rows()...)
	}
	return rows
}

func replaced[T any](list []T, i int, item T) []T {
	list = slices.Clone(list)
	list[i] = item
	return list
}

func without[T any](list []T, i int) []T { return slices.Delete(slices.Clone(list), i, i+1) }
