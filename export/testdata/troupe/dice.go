package troupe

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"time"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
)

// dice draws values that are mostly small, so that comparisons go both ways, and now and then at an edge of their type.
type dice struct{ *rand.Rand }

func newDice(seed, stream uint64) dice { return dice{rand.New(rand.NewPCG(seed, stream))} }

func pick[T any](d dice, options ...T) T { return options[d.IntN(len(options))] }

func (d dice) oneIn(n int) bool { return d.IntN(n) == 0 }

func (d dice) whole() int64 {
	if !d.oneIn(6) {
		return d.Int64N(4)
	}
	bit := int64(1) << pick(d, 7, 8, 15, 16, 24, 31, 31, 32, 53, 63)
	return pick(d, -1, -1, -2, bit, bit-1, bit+1, -bit)
}

func (d dice) real() float64 {
	if !d.oneIn(8) {
		return pick(d, 0, 0.1, 0.5, 1, 2, 150, 300)
	}
	return pick(d, math.NaN(), math.Inf(1), math.Inf(-1), math.Copysign(0, -1), -1, -2.5, 1e-50, 1<<24+1, 3e9, -3e9, 1e19, 3e38, 1e300)
}

// text is often a tree's name, since some subtrees are named by a variable.
func (d dice) text() string { return pick(d, "", "a", "守卫", partName(0), partName(1), partName(2)) }

func (d dice) status() int64 {
	if d.oneIn(40) {
		return pick[int64](d, 0, 4, 255)
	}
	return pick[int64](d, 1, 1, 2, 3, 3)
}

// fill draws a value of a Go type, which may be one that the meta's type cannot hold.
func (d dice) fill(v reflect.Value) {
	switch {
	case v.Type() == reflect.TypeFor[runtime.Status]():
		v.SetUint(uint64(d.status()))
	case v.Type() == reflect.TypeFor[time.Duration]():
		v.SetInt(d.whole() * int64(pick(d, time.Millisecond, 100*time.Millisecond, 1500*time.Microsecond)))
	case v.CanInt():
		v.SetInt(d.whole())
	case v.CanUint():
		v.SetUint(uint64(d.whole()))
	case v.CanFloat():
		v.SetFloat(d.real())
	case v.Kind() == reflect.Bool:
		v.SetBool(d.oneIn(2))
	case v.Kind() == reflect.String:
		v.SetString(d.text())
	case v.Kind() == reflect.Slice:
		n := d.IntN(5)
		v.Set(reflect.MakeSlice(v.Type(), n, n))
		for i := range n {
			d.fill(v.Index(i))
		}
	default:
		for _, field := range v.Fields() {
			d.fill(field)
		}
	}
}

// value draws one of a meta type. References are null.
func (d dice) value(t *meta.Type) meta.Value {
	var items []meta.Value
	switch kind := t.Kind; {
	case t.Same(meta.Status):
		return meta.IntValue(t, 1+d.Int64N(3))
	case kind == meta.KindEnum:
		return meta.IntValue(t, int64(pick(d, t.Enum.Items...).Number))
	case kind == meta.KindBool:
		return meta.BoolValue(d.oneIn(2))
	case kind == meta.KindChar:
		return meta.IntValue(t, pick[int64](d, 'a', 'b', 'é'))
	case kind.IsSigned():
		return meta.IntValue(t, d.whole()<<(64-kind.Bits())>>(64-kind.Bits()))
	case kind.IsUnsigned():
		return meta.IntValue(t, int64(uint64(d.whole())<<(64-kind.Bits())>>(64-kind.Bits())))
	case kind.IsFloat():
		return meta.FloatValue(t, d.real())
	case kind == meta.KindString:
		return meta.StringValue(d.text())
	case kind == meta.KindVector:
		for range d.IntN(5) {
			items = append(items, d.value(t.Item))
		}
	case kind == meta.KindStruct:
		for _, field := range t.Struct.Fields {
			items = append(items, d.value(field.Type))
		}
	default:
		return meta.Zero(t)
	}
	return meta.ListValue(t, items...)
}

func (a *Actor) String() string {
	if a == nil {
		return "nobody"
	}
	return fmt.Sprint("#", a.id)
}

func (a *Actor) note(method string, args ...any) { a.stage.note("%v.%s%v", a, method, args) }

// mostLines cuts short a tick that would otherwise make a million calls.
const mostLines = 400

// called notes a call, which may then change the variables that its node is about to read, or panic.
func (a *Actor) called(method string, args ...any) {
	s := a.stage
	a.note(method, args...)
	if s.noteCaller(); s.oneIn(5) {
		s.stirTraits(a)
	}
	if s.oneIn(8) {
		s.stirVariables(s.world.Agent(a.id))
	}
	if s.rough && s.oneIn(80) || len(s.log) > mostLines {
		panic("ouch")
	}
}

func answer[T any](a *Actor, method string, args ...any) (result T) {
	a.called(method, args...)
	a.stage.fill(reflect.ValueOf(&result).Elem())
	return result
}

func attempt[T any](a *Actor, method string, args ...any) (T, error) {
	result := answer[T](a, method, args...)
	if a.stage.oneIn(5) {
		return result, errors.New(method + " went wrong")
	}
	return result, nil
}

// wideStatus is sometimes a number that only looks like a status once it is cut to a byte.
func (s *stage) wideStatus(a *Actor) int {
	return int(answer[runtime.Status](a, "Code")) + pick(s.dice, 0, 0, 0, 0, 256, -256)
}
