package compile

import (
	"fmt"
	"go/token"
	"math"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime/internal/engine"
)

// value is a Go expression for an operand.
type value struct {
	text string
	// kind is the meta's, and goType is empty for a constant.
	kind     meta.Kind
	goType   string
	constant *meta.Value
	// isCall is set on what is not a variable's own place, and isStored on a place that the runtime must find.
	isCall, isStored bool
}

// exactTypes are the Go types in which the runtime keeps scalars, and that wrap and round as the meta's do.
var exactTypes = map[meta.Kind]string{
	meta.KindBool: "bool", meta.KindString: "string", meta.KindEnum: "int32", meta.KindFloat32: "float32", meta.KindFloat64: "float64",
	meta.KindInt8: "int8", meta.KindInt16: "int16", meta.KindInt32: "int32", meta.KindInt64: "int64",
	meta.KindUint8: "uint8", meta.KindUint16: "uint16", meta.KindUint32: "uint32", meta.KindUint64: "uint64",
}

// basics gives Go's own scalar types the kind that they surely hold.
var basics = map[string]meta.Kind{
	"bool": meta.KindBool, "string": meta.KindString, "float32": meta.KindFloat32, "float64": meta.KindFloat64,
	"int8": meta.KindInt8, "int16": meta.KindInt16, "int32": meta.KindInt32, "int64": meta.KindInt64, "int": meta.KindInt32,
	"uint8": meta.KindUint8, "uint16": meta.KindUint16, "uint32": meta.KindUint32, "uint64": meta.KindUint64, "uint": meta.KindUint32,
}

func isScalar(kind meta.Kind) bool { return exactTypes[kind] != "" }

func widestType(kind meta.Kind) string {
	switch {
	case kind.IsFloat():
		return "float64"
	case kind.IsUnsigned():
		return "uint64"
	case kind.Bits() > 0:
		return "int64"
	}
	return exactTypes[kind]
}

// commonType returns a Go type that holds both values, and orders them as the engine does.
func commonType(x, y value) string {
	if x.constant != nil {
		x, y = y, x
	}
	holds := basics[x.goType]
	if sameSort := widestType(holds) == widestType(x.kind) && holds.Bits() >= x.kind.Bits(); sameSort && (y.constant != nil || x.goType == y.goType) {
		return x.goType
	}
	return widestType(x.kind)
}

func (o *operator) spell(goType string) string {
	if _, isBasic := basics[goType]; isBasic {
		return goType
	}
	return spelt(goType)
}

// convert returns a value as a Go type that holds it.
func (o *operator) convert(v value, goType string) string {
	switch {
	case v.constant != nil && v.kind.IsFloat() && goType != "float32":
		return strconv.FormatFloat(v.constant.Float(), 'g', -1, 64)
	case v.constant != nil, v.goType == goType:
		return v.text
	}
	return o.spell(goType) + "(" + v.text + ")"
}

// fit returns a value as the engine would store it in a variable or parameter: wrapped or rounded to the meta's kind.
func (o *operator) fit(v value, kind meta.Kind, goType string) (text string, ok bool) {
	switch isWhole := v.kind.IsInteger() || v.kind == meta.KindEnum; {
	case v.kind == kind && v.goType == goType && (!kind.IsNumber() || goType == exactTypes[kind]):
		return v.text, true
	case v.kind == kind && v.constant != nil && kind != meta.KindEnum:
		return o.convert(v, goType), true
	case v.kind == kind && v.constant != nil && v.constant.Int() >= 0 && v.constant.Int() <= math.MaxInt8: // which fits any type
		return v.text, true
	case !isScalar(kind), v.kind != kind && (kind.Bits() == 0 || !isWhole && (!kind.IsFloat() || !v.kind.IsFloat())):
		return "", false
	}
	if v.constant != nil {
		v = o.keep(v)
	}
	steps := []string{exactTypes[kind], goType}
	if kind.IsFloat() && !v.kind.IsFloat() {
		steps = append([]string{"float64"}, steps...)
	}
	for _, step := range steps {
		v = value{text: o.convert(v, step), goType: step}
	}
	return v.text, true
}

// pass is fit for an argument. The engine lends one of the parameter's own Go kind as it is, even if the meta's type cannot hold it.
func (o *operator) pass(v value, kind meta.Kind, goType string) (text string, ok bool) {
	isWide := func(goType string) bool { return goType != exactTypes[kind] && kind.Bits() > 0 && kind.Bits() < 64 }
	isNamed := func(goType string) bool { _, isBasic := basics[goType]; return !isBasic }
	switch {
	case v.kind == kind && v.goType == goType:
		return v.text, true
	case v.constant == nil && isWide(v.goType) && isWide(goType) && (isNamed(v.goType) || isNamed(goType)):
		return "", false // only the engine knows whether their kinds are the same
	}
	return o.fit(v, kind, goType)
}

// keep evaluates a value now.
func (o *operator) keep(v value) value {
	name := o.newTemp()
	if v.constant != nil {
		v.goType, v.text = exactTypes[v.kind], exactTypes[v.kind]+"("+v.text+")"
	}
	o.declare("%s := %s", name, v.text)
	return value{text: name, kind: v.kind, goType: v.goType, isCall: v.isCall}
}

func (o *operator) newTemp() string {
	o.temps++
	return fmt.Sprint("v", o.temps-1)
}

func (o *operator) read(operand meta.Operand) (value, bool) {
	switch operand.Form {
	case meta.Constant:
		text := literal(operand.Value)
		return value{text: text, kind: operand.Type.Kind, constant: &operand.Value}, text != ""
	case meta.Call:
		return o.call(operand)
	}
	return o.variable(operand, false)
}

// literal returns "" for a value that is no constant in Go.
func literal(v meta.Value) string {
	switch kind := v.Type().Kind; {
	case kind == meta.KindString:
		return strconv.Quote(v.Text())
	case kind == meta.KindEnum:
		return strconv.FormatInt(v.Int(), 10) + aside(v.Text())
	case kind.IsFloat():
		if f := v.Float(); math.IsNaN(f) || math.IsInf(f, 0) || f == 0 && math.Signbit(f) {
			return ""
		}
		return strconv.FormatFloat(v.Float(), 'g', -1, kind.Bits())
	case isScalar(kind):
		return v.Exact()
	}
	return ""
}

// aside says what a number stands for, if that name is harmless in a comment.
func aside(name string) string {
	if !token.IsIdentifier(name) {
		return ""
	}
	return " /* " + name + " */"
}

func (o *operator) variable(operand meta.Operand, written bool) (v value, ok bool) {
	member := operand.Variable
	if operand.Form != meta.Variable || operand.Index != nil || written && member.Readonly || operand.Owner != meta.Self && member.Key == nil {
		return v, false
	}
	v = value{kind: member.Type.Kind, goType: exactTypes[member.Type.Kind]}
	field, isField := o.Fields[member]
	switch stored, isStored := o.outline.VariableAt[engine.Variable{Member: member, Written: written}]; {
	case !isStored && isField:
		v.text, v.goType = "a."+field.Name, field.Type
	case !isScalar(v.kind):
	case isStored:
		v.text, v.isStored = fmt.Sprintf("*%s[%s](t, %d%s)", o.gen("Stored"), v.goType, stored, aside(member.Name)), true
	case member.Local:
		v.text = o.slot(engine.LocalField, o.outline.LocalAt[member], v.goType)
	}
	return v, v.text != ""
}

// invocation spells a call, whose first arguments may be given.
func (o *operator) invocation(call meta.Operand, given []value) (text string, method Method, ok bool) {
	if method, ok = o.Methods[call.Method]; !ok || call.Owner != meta.Self {
		return "", method, false
	}
	args := make([]string, len(call.Args))
	for i, operand := range call.Args {
		param, goType := call.Method.Params[i], method.Params[i]
		v, readable := o.read(operand)
		if i < len(given) {
			v, readable = given[i], true
		}
		switch {
		case !readable:
			ok = false
		case param.Writes:
			ok, args[i] = i >= len(given) && goType == "*"+v.goType && !v.isStored && !operand.Variable.Readonly, "&"+v.text
		case isScalar(v.kind) && strings.HasPrefix(goType, "*"):
			ok = false
		default:
			args[i], ok = o.pass(v, param.Type.Kind, goType)
		}
		if !ok {
			return "", method, false
		}
	}
	o.mayFail()
	return "a." + method.Name + "(" + strings.Join(args, ", ") + ")", method, true
}

func (o *operator) call(operand meta.Operand, given ...value) (value, bool) {
	text, method, ok := o.invocation(operand, given)
	if ok && method.Fallible {
		result := o.newTemp()
		o.declare("%s, err := %s", result, text)
		o.leaveIf("err != nil", "t.Fail(err)\n", o.to.failure)
		text = result
	}
	return value{text: text, kind: operand.Type.Kind, goType: method.Result, isCall: true}, ok && method.Result != ""
}

func (o *operator) callForEffect(operand meta.Operand) bool {
	text, method, ok := o.invocation(operand, nil)
	switch {
	case method.Fallible && method.Result != "":
		o.leaveIf("_, err := "+text+"; err != nil", "t.Fail(err)\n", o.to.failure)
	case method.Fallible:
		o.leaveIf("err := "+text+"; err != nil", "t.Fail(err)\n", o.to.failure)
	case method.Result != "":
		o.do("_ = %s", text)
	default:
		o.do("%s", text)
	}
	return ok
}
