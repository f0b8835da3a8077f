package engine

import (
	"maps"
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime/exported"
)

// Operation is what a leaf, attachment or part of a condition does.
type Operation struct {
	// Number is the place of its node among all of the exported tree.
	Number   int
	Place    Place
	Settings meta.Settings
	Does     meta.Operation
	Operator string
	// Operands start with the variable that is written, if any. A call may be followed by the method that judges its result.
	Operands []meta.Operand
	// Result is that of a call, or Idle if the method gives it.
	Result Status
}

// recording is what a compiler notes for the outline while it builds.
type recording struct {
	numbers    map[*exported.Node]int
	operations map[*exported.Node]*Operation
	built      map[*node]*builder
	// uncertain are the nodes whose method may have a life cycle.
	uncertain map[*node]bool
}

func newRecording(root *exported.Node) recording {
	r := recording{map[*exported.Node]int{}, map[*exported.Node]*Operation{}, map[*node]*builder{}, map[*node]bool{}}
	r.number(root)
	return r
}

func (r recording) number(n *exported.Node) {
	r.numbers[n] = len(r.numbers)
	for _, part := range slices.Concat(n.Attachments, []*exported.Node{n.Custom}, n.Children) {
		if part != nil {
			r.number(part)
		}
	}
}

func (r recording) sorted() []*Operation {
	return slices.SortedFunc(maps.Values(r.operations), func(a, b *Operation) int { return a.Number - b.Number })
}

// noteBuilding notes a node that is about to be built.
func (b *builder) noteBuilding() {
	if b.code == nil {
		return
	}
	b.code.built[b.node] = b
	if class := b.Class.ExportName(); class == "Action" || class == "State" {
		if o, err := b.Operand("Method"); err == nil && b.mayHaveLifeCycle(o) {
			b.code.uncertain[b.node], b.node.runs = true, true
		}
	}
}

// outlined notes an operation, and returns it in the form that lets generated code do it.
func (b *builder) outlined(interpreted operation, op Operation, operands ...operand) operation {
	if b.code == nil || b.planning || interpreted == nil || b.code.uncertain[b.node] && b.source == b.code.built[b.node].source {
		return interpreted
	}
	op.Number, op.Place, op.Settings = b.code.numbers[b.source], b.place(), b.Settings
	for _, o := range operands {
		op.Operands = append(op.Operands, o.Operand)
	}
	b.code.operations[b.source] = new(op)
	generated, p := b.code.Operations[op.Number], b.program
	if generated == nil {
		return interpreted
	}
	return func(r *run) Status {
		if r.inspection == nil && p.isGenerated {
			return generated(r)
		}
		return interpreted(r)
	}
}
