package compile

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime/internal/engine"
)

type node = engine.Outlined

// mostInlined keeps a function within what Go compiles quickly. The engine visits a larger branch, down to smaller ones.
const mostInlined = 2000

func isInlined(n *node) bool { return n.Work != engine.EngineWork && n.End-n.Index <= mostInlined }

// function is one that is being written.
type function struct {
	*writer
	chart
	// variables has the type of each that it may need.
	variables map[string]string
	labels    map[string]int
	// starts has the block at which each node's visit begins, and resumptions that at which it does if the node is running.
	starts, resumptions map[*node]*block
	// resumable lists, for each anchor, the nodes that its bookmark can lead straight to.
	resumable map[*node][]*node
	// left lists the nodes that the engine visits.
	left []*node
}

// exits are where a visit or an operation goes on, by its result.
type exits struct{ success, failure, running *block }

func (w *writer) newFunction() *function {
	return &function{
		writer: w, variables: map[string]string{}, labels: map[string]int{},
		starts: map[*node]*block{}, resumptions: map[*node]*block{}, resumable: map[*node][]*node{},
	}
}

// block makes one that has yet to be placed. Its label is unique.
func (f *function) block(label string, number int) *block {
	b := newBlock(label, number)
	if f.labels[b.label]++; f.labels[b.label] > 1 {
		b.label += fmt.Sprint("_", f.labels[b.label])
	}
	return b
}

func (f *function) variable(name, goType string) string {
	f.variables[name] = goType
	return name
}

func describe(place engine.Place, settings meta.Settings) string {
	title, phrase := settings.Class.Title, settings.Phrase(nil)
	if place.Node >= 0 && place.Class != "" {
		title += fmt.Sprint(" #", place.Node)
	}
	if phrase != settings.Class.Title {
		title += ": " + phrase
	}
	return commentText(title)
}

// write adds the function to the file. build draws its chart.
func (f *function) write(name, does string, build func(exits)) {
	returns := func(result string) *block { return new(block).do("return %s", f.gen(result)) }
	build(exits{returns("Success"), returns("Failure"), returns("Running")})
	body := f.spellOut(f.String())
	names := namesIn(body)
	fmt.Fprintf(&f.functions, "// %s %s.\nfunc %[1]s(t *%[3]s) %[4]s {\n", name, does, f.gen("Tick"), f.gen("Status"))
	if names["a"] {
		fmt.Fprintf(&f.functions, "a := %s[%s](t)\n", f.gen("Self"), f.Spell(f.Struct))
	}
	if names["s"] {
		fmt.Fprintf(&f.functions, "s := %s[%sState](t)\n", f.gen("State"), f.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(names)) {
		if slot, isSlot := strings.CutPrefix(name, "s."); isSlot {
			f.usedSlots = append(f.usedSlots, slot)
		} else if f.variables[name] != "" {
			fmt.Fprintf(&f.functions, "var %s %s\n", name, f.variables[name])
		}
	}
	f.functions.WriteString(body + "}\n\n")
}

// writeVisits writes a function for each branch, at or below n, that the engine visits and that has a form of its own.
func (w *writer) writeVisits(n *node) {
	left := []*node{n}
	if isInlined(n) && n.Work != engine.LeafWork && !n.Folded {
		f, name := w.newFunction(), fmt.Sprint(w.Name, "Visit", n.Index)
		f.write(name, "visits "+describe(n.Place, n.Settings), func(to exits) { f.visit(n, nil, to) })
		w.visits, left = append(w.visits, fmt.Sprintf("%d: %s", n.Index, name)), f.left
	}
	for _, parent := range left {
		for i := 0; !parent.HasPlans && i < len(parent.Children); i++ { // a plan's steps are not visited
			w.writeVisits(parent.Children[i])
		}
	}
}

// writeOperations writes a function for each operation that the engine runs.
func (w *writer) writeOperations() {
	for _, op := range w.outline.Operations {
		if w.inlined[op] || !w.isDirect(op) {
			continue
		}
		f, name := w.newFunction(), fmt.Sprint(w.Name, "Do", op.Number)
		f.write(name, "does "+describe(op.Place, op.Settings), func(to exits) { f.operate(f.place(&block{}), op, nil, to) })
		w.operations = append(w.operations, fmt.Sprintf("%d: %s", op.Number, name))
	}
}
