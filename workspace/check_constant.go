package workspace

import (
	"math"
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

const (
	constantCondition = "constant-condition"
	// maxJoined bounds the conditions of one And or Or that are compared with each other.
	maxJoined = 16
)

// A comparison is what a condition, precondition, guard or transition tests of a variable.
type comparison struct {
	left, right meta.Operand
	operator    string
}

// comparison returns the node's, if that is what it holds.
func (n *Node) comparison() (c comparison, ok bool) {
	if n.class.Field(operatorField) == nil {
		return c, false
	}
	s, right := n.Settings(), "Opr2"
	if n.is("Condition") {
		right = "Opr"
	}
	if c.operator = s.Text(operatorField); meta.OperationOf(c.operator) != meta.Compares {
		return c, false
	}
	c.left, _ = s.Operand(leftField) // the tree has no errors
	if c.left.Form != meta.Variable {
		return c, false
	}
	c.right, _ = s.Operand(right)
	return c, true
}

func (l *logic) constancy(n *Node) {
	if n.is("And", "Or") {
		l.joined(n)
		return
	}
	c, ok := n.comparison()
	switch {
	case !ok:
	case c.right.Form == meta.Variable:
		// A float differs from itself if it is no number.
		if c.left.Variable == c.right.Variable && !c.left.Type.Kind.IsFloat() && c.left.String() == c.right.String() {
			l.constant(n, c.holdsAt(0, 0), diag.Say("it compares %s with itself", c.left.Phrase()))
		}
	case c.isOfNumbers():
		if result, fixed := fixedResult([]comparison{c}, false); fixed {
			l.constant(n, result, diag.Say("that is so for every value of the type %s", c.left.Type.Name))
		}
	}
}

func (l *logic) constant(n *Node, result bool, why diag.Text) {
	if result {
		l.warn(n, constantCondition, "", diag.Say("it is always true: %s", why))
	} else {
		l.warn(n, constantCondition, "", diag.Say("it is always false: %s", why))
	}
}

// joined looks for tests of one variable that exclude each other in an And, or leave no value out in an Or.
func (l *logic) joined(n *Node) {
	var tests []comparison
	for _, child := range enabled(n.children) {
		c, ok := child.comparison()
		if !ok || c.right.Form == meta.Call || len(child.attachments) > 0 || len(tests) == maxJoined {
			break // a call may change the variables
		}
		if c.isOfNumbers() {
			tests = append(tests, c)
		}
	}
	decisive := n.is("Or")
	for _, first := range tests {
		name := first.left.String()
		alike := slices.DeleteFunc(slices.Clone(tests), func(c comparison) bool { return c.left.Variable != first.left.Variable || c.left.String() != name })
		if result, fixed := fixedResult(alike, decisive); len(alike) == 1 || !fixed || result != decisive {
			continue
		}
		if decisive {
			l.constant(n, true, diag.Say("every value of %s passes one of its tests", first.left.Phrase()))
		} else {
			l.constant(n, false, diag.Say("no value of %s passes all its tests", first.left.Phrase()))
		}
		return
	}
}

// isOfNumbers reports whether the variable is compared with a constant in a way that a float64 can stand in for.
func (c comparison) isOfNumbers() bool {
	const exactUpTo = 1 << 52
	kind := c.left.Type.Kind
	comparable := kind.IsInteger() || kind == meta.KindBool || kind == meta.KindEnum && !orders(c.operator) || kind.IsFloat() && orders(c.operator)
	return comparable && c.right.Form == meta.Constant && math.Abs(c.right.Value.Float()) < exactUpTo
}

// fixedResult tries tests of one variable, joined by "or" or else by "and", on and beside each of their constants.
func fixedResult(tests []comparison, or bool) (result, fixed bool) {
	kind, seen := tests[0].left.Type.Kind, map[bool]bool{}
	for _, test := range tests {
		at := test.right.Value.Float()
		below, above := at-1, at+1
		if kind.IsFloat() {
			below, above = math.Nextafter(at, below), math.Nextafter(at, above)
		}
		for _, value := range [...]float64{below, at, above} {
			if canHold(kind, value) {
				seen[or == slices.ContainsFunc(tests, func(c comparison) bool { return c.holdsAt(value, c.right.Value.Float()) == or })] = true
			}
		}
	}
	return seen[true], len(seen) == 1
}

func canHold(kind meta.Kind, value float64) bool {
	switch {
	case kind == meta.KindBool:
		return value == 0 || value == 1
	case kind.IsInteger() && kind.IsUnsigned():
		return value >= 0 && value < math.Ldexp(1, kind.Bits())
	case kind.IsInteger():
		return value >= -math.Ldexp(1, kind.Bits()-1) && value < math.Ldexp(1, kind.Bits()-1)
	}
	return true
}

func (c comparison) holdsAt(left, right float64) bool {
	switch c.operator {
	case "Equal":
		return left == right
	case "NotEqual":
		return left != right
	case "Greater":
		return left > right
	case "GreaterEqual":
		return left >= right
	case "Less":
		return left < right
	}
	return left <= right
}
