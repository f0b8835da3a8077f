package debugger

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph/cards"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
	"github.com/espalier-bt/espalier/workspace"
)

// Title words a place as its card does, or else by class and id.
func (d *Debugger) Title(place runtime.Place) string {
	if n := d.Node(place); n != nil {
		return cards.Title(n, tr.Key)
	}
	if place.Class == "" {
		return fmt.Sprintf("%s #%d", place.Tree, place.Node)
	}
	return fmt.Sprintf("%s #%d", place.Class, place.Node)
}

// Describe words an event.
func (d *Debugger) Describe(t runtime.Trace) string {
	if t.Kind == runtime.Changed || t.Kind == runtime.Found {
		v := d.Variable(t.Name)
		return tr.T("%s became %s", v.Title(), v.Phrase(t.Right))
	}
	if t.Place.Tree == "" {
		return tr.T("nothing more happened")
	}
	title := d.Title(t.Place)
	switch {
	case t.Kind == runtime.Entered:
		return tr.T("“%s” began", title)
	case t.Kind == runtime.Aborted && t.Cause.Tree != "":
		return tr.T("“%s” was aborted by “%s”", title, d.Title(t.Cause))
	case t.Kind == runtime.Aborted:
		return tr.T("“%s” was aborted", title)
	case t.Kind == runtime.Refused:
		return tr.T("“%s” was not let in", title)
	case t.Kind == runtime.Fired:
		return tr.T("“%s” fired", title)
	case t.Kind == runtime.Served:
		return tr.T("“%s” ran", title)
	case t.Status == runtime.Success:
		return tr.T("“%s” succeeded", title)
	case t.Status == runtime.Failure:
		return tr.T("“%s” failed", title)
	}
	return tr.T("“%s” is running", title)
}

// Target returns the editor's node that has a breakpoint, or nil.
func (d *Debugger) Target(b record.Breakpoint) *workspace.Node {
	if doc := d.exportOf(b.Tree).doc; doc != nil {
		return doc.Node(b.Node)
	}
	return nil
}

func (d *Debugger) target(b record.Breakpoint) string {
	if n := d.Target(b); n != nil {
		return title(n)
	}
	return tr.T("a node that is gone")
}

// DescribeBreakpoint words what a breakpoint waits for.
func (d *Debugger) DescribeBreakpoint(b record.Breakpoint) string {
	var words []string
	switch {
	case b.On == record.OnChange:
		words = append(words, tr.T("When %s changes", d.Variable(b.Variable).Title()))
	case b.Tree == "":
		words = append(words, tr.T("When any node is aborted"))
	case b.On == record.OnAbort:
		words = append(words, tr.T("When “%s” is aborted", d.target(b)))
	case b.On == record.OnEnter:
		words = append(words, tr.T("When “%s” begins", d.target(b)))
	case b.Result == runtime.Success:
		words = append(words, tr.T("When “%s” succeeds", d.target(b)))
	case b.Result == runtime.Failure:
		words = append(words, tr.T("When “%s” fails", d.target(b)))
	default:
		words = append(words, tr.T("When “%s” ends", d.target(b)))
	}
	if b.If != (record.Condition{}) {
		v := d.Variable(b.If.Variable)
		words = append(words, tr.T("if %s %s %s", v.Title(), b.If.Operator, v.Phrase(b.If.Value)))
	}
	if b.From > 1 {
		words = append(words, tr.T("from hit %d on", b.From))
	}
	return strings.Join(words, " · ")
}

// AgentName words the watched agent.
func (d *Debugger) AgentName() string { return NameOf(d.Watched()) }

// NameOf words an agent.
func NameOf(a record.Agent) string { return cmp.Or(a.Name, fmt.Sprintf("%s#%d", a.Type, a.ID)) }
