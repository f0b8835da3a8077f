package form

import (
	"slices"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/editor/internal/declared"
	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/meta"
)

func methodRows(e declaration[*meta.Method]) (rows []Row) {
	if !e.it.Task {
		result := e.typeRow(tr.T("Returns"), e.it.Result, func(m *meta.Method, t *meta.Type) { m.Spelling = t.Spelling() })
		result.Help = tr.T("A method that returns a status can keep its Action running for many ticks.")
		rows = []Row{result, e.toggle("static", tr.T("Static"), tr.T("It needs no agent."), func(m *meta.Method) *bool { return &m.Static })}
	}
	return append(rows, parameterRows(e.desk, e.it)...)
}

func parameterKey(i int) string { return "parameter" + strconv.Itoa(i) }

// parameterRows edit the parameters of a method or task.
func parameterRows(d *desk.Desk, method *meta.Method) []Row {
	add := func() []Option {
		return typeOptions(typesFor(d.Workspace(), declared.Parameter), nil, func(t *meta.Type) error {
			err := addMember(d, method, declared.Parameter, freeMemberName(d.Workspace().Meta(), method, declared.Parameter), t)
			if err == nil {
				d.OnEditField(parameterKey(len(method.Params)) + NameKey)
			}
			return err
		})
	}
	rows := []Row{{
		Key: "parameters", Kind: Heading, Label: tr.T("Parameters"), Help: tr.T("Every call follows a change, and keeps the arguments that still fit."),
		Buttons: []Button{{Icon: "plus", Tip: tr.T("Add Parameter"), Options: add}},
	}}
	for i, p := range method.Params {
		e := declaration[*meta.Param]{desk: d, it: p, key: parameterKey(i)}
		name := e.nameRow()
		if i > 0 {
			name.Buttons = []Button{e.shiftButton("up", tr.T("Move Up"), -1)}
		}
		name.Buttons = append(name.Buttons, e.deleteButton())
		e.depth = 1
		typed := e.variableRows()
		if !method.Task {
			typed = append(typed, passingRow(e))
		}
		plain, more := []Row{name, typed[0]}, typed[1:]
		if p.Title() != p.Name { // behaviac's are all called param0, param1 and so on
			plain = append(plain, e.displayNameRow())
		} else {
			more = append(more, e.displayNameRow())
		}
		rows = slices.Concat(rows, plain, folded(e.key+"more", append(more, e.descriptionRow())...))
	}
	return rows
}

func passingRow(e declaration[*meta.Param]) Row {
	const in, out, both = "in", "out", "both"
	row := e.row(Pick, "passing", tr.T("Passed"), tr.T("What is passed out needs a variable to go into."))
	switch row.Text = in; {
	case e.it.Writes && e.it.Out:
		row.Text = out
	case e.it.Writes:
		row.Text = both
	}
	before := row.Text
	row.Set = func(way string) error {
		return e.change(func(p *meta.Param) {
			if way != before {
				p.Spelling, p.Out, p.Ref, p.Const = p.Type.Spelling(), way == out, way == both, false
			}
		})
	}
	pickFrom(&row, []choice{{Option{Text: tr.T("In")}, in}, {Option{Text: tr.T("Out")}, out}, {Option{Text: tr.T("In and out")}, both}})
	return row
}

// parameterList words a method's parameters: "(to, speed)".
func parameterList(method *meta.Method) string {
	names := make([]string, len(method.Params))
	for i, param := range method.Params {
		names[i] = param.Title()
	}
	return "(" + strings.Join(names, ", ") + ")"
}

// eventRows say what the game fires to set off an Event.
func (it *item) eventRows() []Row {
	if it.node.Class().Flag != "event" {
		return nil
	}
	tree, err := it.doc.Workspace().Tree(it.node.Reference())
	if err != nil || tree.Prototype().Method == nil {
		return nil
	}
	task := tree.Prototype().Method
	return []Row{{Key: "event", Kind: Note, Text: tr.T("The game sets it off by firing %s.", task.Name+parameterList(task))}}
}

// taskRows edit the parameters of the task that a Task node names. The root, which has them as variables, leads there.
func (it *item) taskRows() []Row {
	task := it.doc.Prototype().Method
	switch {
	case task == nil:
		return nil
	case it.node == it.doc.Task():
		return parameterRows(it.desk, task)
	case it.node == it.doc.Root():
		link := it.link(it.doc.Task())
		link.Text = task.Phrase() + parameterList(task)
		return []Row{{Key: "parameters", Kind: Heading, Label: tr.T("Parameters")}, link}
	}
	return nil
}
