package engine

import (
	"slices"

	"github.com/espalier-bt/espalier/runtime/exported"
)

// expression is a custom condition. Its nodes have no state, and their attachments are ignored.
type expression func(*run) bool

// customCondition returns nil if the node has none.
func (b *builder) customCondition() expression {
	if b.source.Custom == nil {
		return nil
	}
	return b.expression(b.source.Custom)
}

func (b *builder) expression(source *exported.Node) expression {
	part := b.newBuilder(b.node, source)
	var operands []expression
	for _, child := range source.Children {
		operands = append(operands, b.expression(child))
	}
	switch class := source.Class; {
	case part == nil:
	case part.Class.Role() == "Condition":
		test := part.condition()
		return func(r *run) bool { return test(r) == Success }
	case class == "And", class == "Sequence":
		return func(r *run) bool { return !slices.ContainsFunc(operands, func(e expression) bool { return !e(r) }) }
	case class == "Or", class == "Selector":
		return func(r *run) bool { return slices.ContainsFunc(operands, func(e expression) bool { return e(r) }) }
	case class == "DecoratorNot" && len(operands) == 1:
		return func(r *run) bool { return !operands[0](r) }
	}
	always := source.Class == "True"
	return func(*run) bool { return always }
}
