package compile

import (
	"fmt"
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime/internal/engine"
)

// operator draws one operation into a block. Each of its methods reports whether there is a direct form.
type operator struct {
	*writer
	*block
	to exits
	// at names the node for errors. It is empty once that is done, or if the engine has done it.
	at    string
	temps int
}

func (w *writer) isDirect(op *engine.Operation) bool {
	return op != nil && (&operator{writer: w, block: &block{}}).draw(op)
}

// operate ends a block with an operation that is direct. n is nil if the engine runs it.
func (f *function) operate(b *block, op *engine.Operation, n *node, to exits) {
	o := &operator{writer: f.writer, block: b, to: to}
	if n != nil {
		o.at, f.inlined[op] = fmt.Sprintf("%s(t, %d)", f.gen("At"), n.Index), !n.Reacts // the engine may test a watched condition again
	}
	o.draw(op)
}

func (o *operator) draw(op *engine.Operation) bool {
	switch op.Does {
	case meta.Compares:
		return o.compare(op.Operator, op.Operands)
	case meta.Assigns:
		return o.assign(op.Operands[0], op.Operands[1])
	case meta.Computes:
		return o.compute(op.Operator, op.Operands[0], op.Operands[1:])
	}
	return o.act(op.Operands, op.Result)
}

func (o *operator) mayFail() {
	if o.at != "" {
		o.do("%s", o.at)
	}
	o.at = ""
}

var comparisons = map[string]struct{ holds, fails string }{
	"Equal": {"==", "!="}, "NotEqual": {"!=", "=="}, "Less": {"<", ">="}, "LessEqual": {"<=", ">"}, "Greater": {">", "<="}, "GreaterEqual": {">=", "<"},
	"And": {holds: "&&"}, "Or": {holds: "||"},
}

func (o *operator) compare(operator string, operands []meta.Operand) bool {
	x, y, ok := o.pair(operands)
	sign, kind := comparisons[operator], x.kind
	tellsApart, joins := sign.holds == "==" || sign.holds == "!=", sign.fails == ""
	if !ok || !tellsApart && !joins && (kind == meta.KindEnum || kind == meta.KindBool) || joins && x.text == y.text {
		return false
	}
	if joins && (y.isCall || y.isStored) { // both sides are evaluated
		y = o.keep(y)
	}
	common := commonType(x, y)
	if kind.IsFloat() && tellsApart {
		common = "float64"
	}
	left, right := o.convert(x, common), o.convert(y, common)
	test := condition{left + " " + sign.holds + " " + right, left + " " + sign.fails + " " + right}
	switch {
	case kind == meta.KindFloat32 && tellsApart:
		test = holdsIf(sign.holds == "==", o.gen("FloatsEqual")+"("+left+", "+right+")")
	case kind == meta.KindFloat64 && tellsApart:
		test = holdsIf(sign.holds == "==", o.gen("DoublesEqual")+"("+left+", "+right+")")
	case kind.IsFloat(), joins: // NaN is neither less nor more
		test.fails = "!(" + test.holds + ")"
	case kind == meta.KindBool && y.constant != nil:
		test = holdsIf((sign.holds == "==") == y.constant.Bool(), left)
	}
	o.branch(test, o.to.success, o.to.failure)
	return true
}

func holdsIf(wanted bool, term string) condition {
	if wanted {
		return truth(term)
	}
	return condition{"!" + term, term}
}

// pair evaluates two scalars of one kind. The engine makes all calls before it reads a variable, which Go does not promise.
func (o *operator) pair(operands []meta.Operand) (x, y value, ok bool) {
	if x, ok = o.read(operands[0]); !ok || !isScalar(x.kind) || operands[1].Type.Kind != x.kind {
		return x, y, false
	}
	if x.isCall && operands[1].Form != meta.Constant {
		x = o.keep(x)
	} else if x.isStored && operands[1].Form == meta.Call { // finding a key makes its blackboard, even if the call fails
		o.do("_ = %s", x.text)
	}
	if y, ok = o.read(operands[1]); y.isCall && x.constant == nil {
		y = o.keep(y)
	}
	return x, y, ok
}

func (o *operator) assign(target, from meta.Operand) bool {
	to, writable := o.variable(target, true)
	v, ok := o.read(from)
	if !writable || !ok || to.text == v.text {
		return false
	}
	if v.isCall && to.isStored {
		v = o.keep(v)
	}
	text, ok := o.fit(v, to.kind, to.goType)
	o.do("%s = %s", to.text, text).jump(o.to.success)
	return ok && isScalar(to.kind)
}

var arithmetic = map[string]string{"Add": "+", "Sub": "-", "Mul": "*", "Div": "/"}

func (o *operator) compute(operator string, target meta.Operand, operands []meta.Operand) bool {
	to, writable := o.variable(target, true)
	x, y, ok := o.pair(operands)
	if !writable || !ok || !to.kind.IsNumber() || x.kind != to.kind || operator == "Div" && y.constant != nil && y.constant.Float() == 0 {
		return false
	}
	checksDivisor := operator == "Div" && !to.kind.IsFloat() && y.constant == nil
	if x.isCall && to.isStored || x.isStored && checksDivisor || x.constant != nil && y.constant != nil { // constants may not overflow
		x = o.keep(x)
	}
	if y.isCall && (to.isStored || checksDivisor) {
		y = o.keep(y)
	}
	if checksDivisor {
		o.mayFail()
		o.leaveIf(y.text+" == 0", "t.DivisionByZero()\n", o.to.failure)
	}
	// Wrapping or rounding a 64-bit result gives what the narrower type's own arithmetic would.
	result := value{kind: to.kind, goType: commonType(x, y)}
	if result.goType != exactTypes[to.kind] {
		result.goType = widestType(to.kind)
	}
	result.text = o.convert(x, result.goType) + " " + arithmetic[operator] + " " + o.convert(y, result.goType)
	if to.kind.IsFloat() && (operator == "Mul" || operator == "Div") { // or Go may fuse it with the next addition
		result.text = result.goType + "(" + result.text + ")"
	}
	text, _ := o.fit(result, to.kind, to.goType)
	o.do("%s = %s", to.text, text).jump(o.to.success)
	return true
}

// act calls a method, and perhaps another that judges its result.
func (o *operator) act(operands []meta.Operand, result engine.Status) bool {
	if slices.ContainsFunc(operands, func(operand meta.Operand) bool { return operand.Form != meta.Call }) {
		return false
	}
	if result != engine.Idle {
		o.jump([]*block{engine.Success: o.to.success, engine.Failure: o.to.failure, engine.Running: o.to.running}[result])
		return o.callForEffect(operands[0])
	}
	var judged []value
	if ok := true; len(operands) == 2 {
		if len(operands[1].Args) != 1 {
			ok = o.callForEffect(operands[0])
		} else if v, direct := o.call(operands[0]); direct {
			judged = append(judged, o.keep(v))
		} else {
			ok = false
		}
		if !ok {
			return false
		}
	}
	status, ok := o.call(operands[len(operands)-1], judged...)
	o.choose(status.text, choice{o.gen("Running"), o.to.running}, choice{o.gen("Success"), o.to.success}, choice{o.gen("Failure"), o.to.failure})
	o.do("t.NoStatus()").jump(o.to.failure)
	return ok && status.kind == meta.KindEnum
}
