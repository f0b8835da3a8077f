package debugview

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2/container"

	"github.com/espalier-bt/espalier/editor/debugger"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
	"github.com/espalier-bt/espalier/workspace"
)

var operators = []string{"==", "!=", "<", "<=", ">", ">="}

// Subject returns the selected node if it is one that runs, or nil.
func (v View) Subject() *workspace.Node {
	if n := v.Desk.Current(); n != nil && n.ID() != workspace.RootID && !n.Document().IsPrefab() {
		return n
	}
	return nil
}

// AskBreakpoint offers a new breakpoint: on the selected node, or else on any abort or a change.
func (v View) AskBreakpoint() {
	b := record.Breakpoint{On: record.OnAbort}
	if n := v.Subject(); n != nil {
		b = record.Breakpoint{On: record.OnEnter, Tree: n.Document().Name(), Node: n.ID()}
	}
	v.editBreakpoint(b)
}

// triggers lists what a breakpoint could wait for, starting with what it does.
func (v View) triggers(b record.Breakpoint, variables []debugger.Variable) []record.Breakpoint {
	all := []record.Breakpoint{{On: b.On, Tree: b.Tree, Node: b.Node, Result: b.Result, Variable: b.Variable}}
	offer := func(t record.Breakpoint) {
		if t != all[0] {
			all = append(all, t)
		}
	}
	if b.Tree != "" {
		offer(record.Breakpoint{On: record.OnEnter, Tree: b.Tree, Node: b.Node})
		for _, result := range []runtime.Status{0, runtime.Success, runtime.Failure} {
			offer(record.Breakpoint{On: record.OnExit, Tree: b.Tree, Node: b.Node, Result: result})
		}
		offer(record.Breakpoint{On: record.OnAbort, Tree: b.Tree, Node: b.Node})
	}
	offer(record.Breakpoint{On: record.OnAbort})
	for _, variable := range variables {
		offer(record.Breakpoint{On: record.OnChange, Variable: variable.Name})
	}
	return all
}

func (v View) editBreakpoint(b record.Breakpoint) {
	variables := v.Debugger.Variables()
	isTested := func(variable debugger.Variable) bool { return variable.Name == b.If.Variable }
	if b.If.Variable != "" && !slices.ContainsFunc(variables, isTested) {
		variables = append(variables, v.Debugger.Variable(b.If.Variable))
	}
	triggers, trigger := v.triggers(b, variables), 0
	whens, names := make([]string, len(triggers)), []string{tr.T("Always")}
	for i, t := range triggers {
		whens[i] = v.Debugger.DescribeBreakpoint(t)
	}
	for _, variable := range variables {
		names = append(names, variable.Title())
	}
	tested, operator := slices.IndexFunc(variables, isTested), max(slices.Index(operators, b.If.Operator), 0)
	value, from := v.Host.NewEntry(tr.T("Value")), v.Host.NewEntry("1")
	if value.SetText(v.Debugger.Variable(b.If.Variable).Bare(b.If.Value)); b.From > 1 {
		from.SetText(strconv.Itoa(b.From))
	}
	condition := container.NewGridWithColumns(3,
		v.Host.NewChooser(names, tested+1, func(i int) { tested = i - 1 }),
		v.Host.NewChooser(operators, operator, func(i int) { operator = i }), value)
	accept := func() (err error) {
		made := triggers[trigger]
		made.ID, made.Disabled = b.ID, b.Disabled
		if made.From, err = strconv.Atoi(cmp.Or(strings.TrimSpace(from.Text), "1")); err != nil || made.From < 1 {
			return diag.Say("the hit must be a whole number from 1 up")
		}
		if tested >= 0 {
			made.If = record.Condition{Variable: variables[tested].Name, Operator: operators[operator]}
			if made.If.Value, err = variables[tested].Parse(value.Text); err != nil {
				return err
			}
		}
		v.Debugger.Put(made)
		return nil
	}
	v.Host.Ask(kit.Dialog{
		Title: tr.T("Breakpoint"), Entry: from, More: []*kit.Entry{value}, Answers: []kit.Answer{{Label: tr.T("OK"), Do: accept}, kit.Cancel()},
		Body: kit.Down(4,
			kit.Labelled(tr.T("Stop"), v.Host.NewChooser(whens, 0, func(i int) { trigger = i })),
			kit.Labelled(tr.T("Only if"), condition), kit.Labelled(tr.T("From hit number"), from)),
	})
}
