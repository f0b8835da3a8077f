package record

import (
	"cmp"
	"strconv"

	"github.com/espalier-bt/espalier/runtime"
)

// Trigger is the sort of event that a breakpoint waits for.
type Trigger string

// The triggers.
const (
	OnEnter  Trigger = "enter"
	OnExit   Trigger = "exit"
	OnAbort  Trigger = "abort"
	OnChange Trigger = "change"
)

// Breakpoint says where to stop. A game finishes the tick in which one is hit, and then waits.
type Breakpoint struct {
	// ID is the debugger's own, and is never 0.
	ID int     `json:"id"`
	On Trigger `json:"on"`
	// Tree and Node name the node. With no Tree, an abort of any node counts.
	Tree string `json:"tree,omitempty"`
	Node int    `json:"node"`
	// Result, if set, limits an exit.
	Result runtime.Status `json:"result,omitempty"`
	// Variable is the one whose change counts, named as in a trace.
	Variable string `json:"variable,omitempty"`
	// From is the number of the first hit to stop at; 0 and 1 both mean the first.
	From int `json:"from,omitempty"`
	// If, unless it is zero, must hold at that moment.
	If       Condition `json:"if,omitzero"`
	Disabled bool      `json:"disabled,omitempty"`
}

// Condition compares a variable with a literal, by ==, !=, <, <=, > or >=.
type Condition struct {
	Variable string `json:"variable"`
	Operator string `json:"operator"`
	Value    string `json:"value"`
}

// Hit is the stop at a breakpoint, at the Event-th event of a frame. The zero Hit is none.
type Hit struct {
	Breakpoint int `json:"breakpoint"`
	Event      int `json:"event"`
}

// Trap looks for breakpoints in the frames of one agent, which it must be shown in order.
type Trap struct {
	values map[string]string
	counts map[int]int
}

// Check returns the first hit in a frame. It counts the others too.
func (t *Trap) Check(f Frame, breakpoints []Breakpoint) (first Hit) {
	if t.values == nil {
		t.values, t.counts = map[string]string{}, map[int]int{}
	}
	for i, event := range f.Events {
		if event.Kind == runtime.Found || event.Kind == runtime.Changed {
			t.values[event.Name] = event.Right
		}
		for _, b := range breakpoints {
			if b.Disabled || !b.matches(event.Trace) || !b.If.holds(t.values) {
				continue
			}
			if t.counts[b.ID]++; t.counts[b.ID] >= b.From && first == (Hit{}) {
				first = Hit{b.ID, i}
			}
		}
	}
	return first
}

func (b Breakpoint) matches(trace runtime.Trace) bool {
	here := trace.Place.Tree == b.Tree && trace.Place.Node == b.Node
	switch b.On {
	case OnEnter:
		return here && (trace.Kind == runtime.Entered || trace.Kind == runtime.Served || trace.Kind == runtime.Fired)
	case OnExit:
		return here && (trace.Kind == runtime.Exited || trace.Kind == runtime.Refused) && (b.Result == 0 || b.Result == trace.Status)
	case OnAbort:
		return trace.Kind == runtime.Aborted && (here || b.Tree == "")
	}
	return b.On == OnChange && trace.Kind == runtime.Changed && trace.Name == b.Variable
}

func (c Condition) holds(values map[string]string) bool {
	value, known := values[c.Variable]
	if !known {
		return c == Condition{}
	}
	order := cmp.Compare(value, c.Value)
	x, isNumber := strconv.ParseFloat(value, 64)
	if y, otherIs := strconv.ParseFloat(c.Value, 64); isNumber == nil && otherIs == nil {
		order = cmp.Compare(x, y)
	}
	return map[string]bool{"==": order == 0, "!=": order != 0, "<": order < 0, "<=": order <= 0, ">": order > 0, ">=": order >= 0}[c.Operator]
}
