package runtime_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
)

// abacus has its numbers as fields, which get closures made for their type, and as items, which do not.
type abacus[T any] struct {
	X, Y, Z T
	Items   []T
}

func (a *abacus[T]) Same(value T) T { return value }

func TestEveryNumberTypeGivesTheSameByFieldCallAndItem(t *testing.T) {
	testNumbers[int8](t, "sbyte", math.MinInt8, -1, 0, 7, math.MaxInt8)
	testNumbers[uint8](t, "ubyte", 0, 7, 200, math.MaxUint8)
	testNumbers[int16](t, "short", math.MinInt16, -1, 0, 7, math.MaxInt16)
	testNumbers[uint16](t, "ushort", 0, 7, 40_000, math.MaxUint16)
	testNumbers[int32](t, "int", math.MinInt32, -1, 0, 7, math.MaxInt32)
	testNumbers[int](t, "int", math.MinInt32, -1, 0, 7, math.MaxInt32)
	testNumbers[uint32](t, "uint", 0, 7, 3_000_000_000, math.MaxUint32)
	testNumbers[uint](t, "uint", 0, 7, 3_000_000_000, math.MaxUint32)
	testNumbers[int64](t, "llong", math.MinInt64, -1, 0, 7, math.MaxInt64)
	testNumbers[uint64](t, "ullong", 0, 7, 1<<63, math.MaxUint64)
	testNumbers[float32](t, "float", -0.1, 0, 1e-6, 3e-6, 7, math.MaxFloat32, float32(math.NaN()))
	testNumbers[float64](t, "float", -0.1, 0, 1e-6, 3e-6, 7, math.MaxFloat32, math.NaN())
	testNumbers[float64](t, "double", -0.1, 0, 1e-6, 3e-6, 7, math.MaxFloat64, math.NaN())
}

func testNumbers[T any](t *testing.T, typeName string, values ...T) {
	spell := strings.NewReplacer("$T", typeName).Replace
	types, err := meta.Parse("abacus.meta.xml", []byte(spell(`<meta><agents><agent classfullname="Abacus" base="behaviac::Agent">
	  <Member Name="X" Type="$T" /><Member Name="Y" Type="$T" /><Member Name="Z" Type="$T" /><Member Name="Items" Type="vector&lt;$T&gt;" />
	  <Method Name="Same" ReturnType="$T"><Param Name="value" Type="$T" /></Method>
	</agent></agents></meta>`)))
	check(t, err)
	nodes := []string{"Assignment; Opl=$T Z; Opr=$X"}
	for _, operator := range []string{"Equal", "NotEqual", "Less", "LessEqual", "Greater", "GreaterEqual"} {
		nodes = append(nodes, "Condition; Opl=$X; Opr=$T Y; Operator="+operator)
	}
	for _, operator := range []string{"Add", "Sub", "Mul", "Div"} {
		nodes = append(nodes, "Compute; Opl=$T Z; Opr1=$X; Opr2=$T Y; Operator="+operator)
	}
	for _, node := range nodes {
		outcomes := func(left string) (all string) {
			outline := "tree main Abacus\n  " + spell(strings.Replace(node, "$X", left, 1))
			world := libraryOf(t, types, outline, runtime.Bind[abacus[T]]("Abacus")).NewWorld(runtime.Options{})
			for _, x := range values {
				for _, y := range values {
					a := &abacus[T]{X: x, Y: y, Items: []T{x}}
					agent, err := world.Spawn(a, "main")
					check(t, err)
					status, err := agent.Tick()
					all += fmt.Sprintln(x, y, "give", a.Z, status, err != nil)
				}
			}
			return all
		}
		want := outcomes("$T Items[const int 0]")
		for _, left := range []string{"$T X", "Same($T X)"} {
			if got := outcomes(left); got != want {
				t.Errorf("%T: %s with %s:\n%swant:\n%s", values[0], spell(node), spell(left), got, want)
			}
		}
	}
}
