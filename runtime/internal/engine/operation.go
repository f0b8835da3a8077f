package engine

import (
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// The compilers of operations return nil for one that they have reported as unsound.

func constantly(result Status) operation { return func(*run) Status { return result } }

// orderings says which outcomes of Cell.Compare, from -1 to Unordered, satisfy an operator.
var orderings = map[string][4]bool{
	"Less": {true, false, false}, "LessEqual": {true, true, false},
	"Greater": {false, false, true}, "GreaterEqual": {false, true, true},
}

func (b *builder) comparison(leftField, rightField string) operation {
	operator, left, right := b.Text("Operator"), b.required(leftField, reads), b.required(rightField, reads)
	if !left.isSet() || !right.isSet() {
		return nil
	}
	return b.outlined(b.compare(operator, left, right), Operation{Does: meta.Compares, Operator: operator}, left, right)
}

func (b *builder) compare(operator string, left, right operand) operation {
	holds, err := comparer(operator, left.Type)
	if err != nil {
		b.problem("operator", "Operator", diag.Because(err))
		return nil
	}
	left, right = b.inShapeOf(left, right.shape), b.inShapeOf(right, left.shape)
	fetchLeft, fetchRight, place := left.fetch, right.fetch, b.place()
	explained := func(r *run) Status {
		x := fetchLeft(r)
		if !x.OK() {
			return Failure
		}
		y := fetchRight(r)
		return statusOf(y.OK() && r.tested(place, x, y, holds(x, y)))
	}
	direct := directComparison(operator, left, right)
	if b.source.ID == b.node.place.ID && b.source.Class == b.node.place.Class && b.node.explained == nil {
		b.node.explained = explained // the node's own visit chooses, which spares its act the test
	} else if plain := direct; direct != nil {
		direct = func(r *run) Status {
			if r.inspection != nil {
				return explained(r)
			}
			return plain(r)
		}
	}
	if direct != nil {
		return direct
	}
	return explained
}

func comparer(operator string, t *meta.Type) (func(x, y host.Cell) bool, error) {
	ordering, orders := orderings[operator]
	switch {
	case t.Kind == meta.KindVoid:
	case operator == "Equal":
		return host.Cell.Equal, nil
	case operator == "NotEqual":
		return func(x, y host.Cell) bool { return !x.Equal(y) }, nil
	case operator == "And" && t.Kind == meta.KindBool:
		return func(x, y host.Cell) bool { return x.Int() != 0 && y.Int() != 0 }, nil
	case operator == "Or" && t.Kind == meta.KindBool:
		return func(x, y host.Cell) bool { return x.Int() != 0 || y.Int() != 0 }, nil
	case orders && (t.Kind.Bits() > 0 || t.Kind == meta.KindBool || t.Kind == meta.KindString):
		return func(x, y host.Cell) bool { return ordering[x.Compare(y)+1] }, nil
	}
	return nil, diag.Say("values of the type %s cannot be compared with %s", t.Name, operator)
}

func (b *builder) assignment(targetField, valueField string) operation {
	target, value := b.required(targetField, writes), b.required(valueField, reads)
	if !target.isSet() || !value.isSet() {
		return nil
	}
	return b.outlined(b.assign(target, value), Operation{Does: meta.Assigns}, target, value)
}

func (b *builder) assign(target, value operand) operation {
	value = b.inShapeOf(value, target.shape)
	if direct := directAssignment(target, value); direct != nil {
		return direct
	}
	fetchTarget, fetchValue := target.fetch, value.fetch
	return func(r *run) Status {
		from := fetchValue(r)
		if !from.OK() {
			return Failure
		}
		to := fetchTarget(r)
		return r.conclude(to.OK() && r.set(to, from))
	}
}

// conclude ends an operation that writes.
func (r *run) conclude(written bool) Status {
	if !written {
		r.discard()
		return Failure
	}
	return statusOf(len(r.unsaved) == 0 || r.save())
}

func (b *builder) computation() operation {
	operator := b.Text("Operator")
	target, left, right := b.required("Opl", writes), b.required("Opr1", reads), b.required("Opr2", reads)
	if !target.isSet() || !left.isSet() || !right.isSet() {
		return nil
	}
	return b.outlined(b.compute(operator, target, left, right), Operation{Does: meta.Computes, Operator: operator}, target, left, right)
}

func (b *builder) compute(operator string, target, left, right operand) operation {
	kind := target.Type.Kind
	if !kind.IsNumber() && kind != meta.KindChar {
		b.problem("operator", "Opl", diag.Say("a number is needed, but %s has the type %s", target.Phrase(), target.Type.Name))
		return nil
	}
	left, right = b.inShapeOf(left, target.shape), b.inShapeOf(right, target.shape)
	if direct := directComputation(operator, target, left, right); direct != nil {
		return direct
	}
	store := calculator(operator, kind)
	fetchTarget, fetchLeft, fetchRight := target.fetch, left.fetch, right.fetch
	return func(r *run) Status {
		x := fetchLeft(r)
		if !x.OK() {
			return Failure
		}
		y := fetchRight(r)
		if !y.OK() {
			return Failure
		}
		if operator == "Div" && !kind.IsFloat() && y.Int() == 0 {
			return r.fail(errDivisionByZero)
		}
		to := fetchTarget(r)
		if to.OK() {
			store(to, x, y)
		}
		return r.conclude(to.OK())
	}
}

var errDivisionByZero = diag.Say("division by zero")

// calculator works in 64 bits. Wrapping or rounding that result gives exactly
// what the narrower type's own arithmetic would.
func calculator(operator string, kind meta.Kind) func(to, x, y host.Cell) {
	switch {
	case kind.IsFloat():
		do := arithmetic[float64](operator)
		return func(to, x, y host.Cell) { to.SetFloat(do(x.Float(), y.Float())) }
	case kind.IsUnsigned():
		do := arithmetic[uint64](operator)
		return func(to, x, y host.Cell) { to.SetInt(int64(do(uint64(x.Int()), uint64(y.Int())))) }
	}
	do := arithmetic[int64](operator)
	return func(to, x, y host.Cell) { to.SetInt(do(x.Int(), y.Int())) }
}

func arithmetic[T int64 | uint64 | float64](operator string) func(x, y T) T {
	switch operator {
	case "Add":
		return func(x, y T) T { return x + y }
	case "Sub":
		return func(x, y T) T { return x - y }
	case "Mul":
		return func(x, y T) T { return x * y }
	}
	return func(x, y T) T { return x / y }
}

// attachedOperation compiles what a precondition, effector or transition does.
func (b *builder) attachedOperation() operation {
	if b.Text("Opl") == "" {
		return constantly(Failure)
	}
	switch meta.OperationOf(b.Text("Operator")) {
	case meta.Compares:
		return b.comparison("Opl", "Opr2")
	case meta.Assigns:
		return b.assignment("Opl", "Opr2")
	case meta.Computes:
		return b.computation()
	}
	return b.invocation(b.required("Opl", reads), Success)
}

// invocation calls a method for its effect alone.
func (b *builder) invocation(method operand, result Status) operation {
	return b.outlined(b.invoke(method, result), Operation{Does: meta.Calls, Result: result}, method)
}

func (b *builder) invoke(method operand, result Status) operation {
	if direct := b.directCall(method, result); direct != nil {
		return direct
	}
	fetch := method.fetch
	return func(r *run) Status {
		if !fetch(r).OK() {
			return Failure
		}
		return result
	}
}
