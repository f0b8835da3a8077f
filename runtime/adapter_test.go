package runtime_test

import (
	"errors"
	"testing"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/gen"
)

func jugglerAdapters() []runtime.Option {
	return []runtime.Option{
		gen.Method("Aim", func(j *Juggler, aim func(*Juggler) Spot, c gen.Call) { gen.Return(c, aim(j)) }),
		gen.Method("SetAim", func(j *Juggler, set func(*Juggler, Spot), c gen.Call) { set(j, *gen.Arg[Spot](c, 0)) }),
		gen.Method("Shift", func(j *Juggler, shift func(*Juggler, Spot, int16, *int) Spot, c gen.Call) {
			gen.Return(c, shift(j, *gen.Arg[Spot](c, 0), *gen.Arg[int16](c, 1), gen.Arg[int](c, 2)))
		}),
		gen.FallibleMethod("Catch", func(j *Juggler, catch func(*Juggler, int) (int, error), c gen.Call) error {
			n, err := catch(j, *gen.Arg[int](c, 0))
			gen.Return(c, n)
			return err
		}),
	}
}

func TestOtherSignaturesWorkAndWithAdaptersDoNotAllocate(t *testing.T) {
	for _, adapters := range [][]runtime.Option{nil, jugglerAdapters()} {
		j := &Juggler{aim: Spot{1, 2}}
		agent := spawnJuggler(t, j, adapters,
			assigning("Spot Aim", "Shift(Spot Aim,-3,int bumps)"),
			assigning("Spot Spot", "Shift({X=1;Y=1;},1,int bumps)"),
			assigning("int Count", "Catch(int Count)"))
		wantTick(t, agent, runtime.Success)
		if j.aim != (Spot{-2, 2}) || j.Spot != (Spot{2, 1}) || j.Count != 1 {
			t.Errorf("got %+v", j)
		}
		wantVariable(t, agent, "bumps", "2")
		if adapters != nil {
			wantNoAllocation(t, agent, runtime.Success)
		}
		j.Count = -1
		if status, err := agent.Tick(); status != runtime.Failure || !errors.Is(err, errDropped) || j.Count != -1 {
			t.Errorf("a method's error gave %v, %v and the count %d", status, err, j.Count)
		}
	}
}
