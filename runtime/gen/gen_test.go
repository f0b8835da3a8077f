package gen_test

import (
	"errors"
	"testing"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/exported"
	"github.com/espalier-bt/espalier/runtime/gen"
)

type (
	archer   struct{ sum int }
	stranger struct{ archer }
)

func (a *archer) Aim(x, y, z int) { a.sum += x + y + z }

// tick calls Aim(1,2,3) from a tree.
func tick(t *testing.T, option runtime.Option) (sum int, err error) {
	t.Helper()
	m, binding := meta.New(), runtime.Bind[archer]("Archer", gen.All(option))
	if err := runtime.Declare(m, binding); err != nil {
		t.Fatal(err)
	}
	aim := &exported.Node{Class: "Action", Properties: exported.Properties{
		{Name: "Method", Value: "Self.Archer::Aim(1,2,3)"}, {Name: "ResultOption", Value: "BT_SUCCESS"},
	}}
	library, err := runtime.NewLibrary(m, func(name string) (*exported.Tree, error) {
		return &exported.Tree{Name: name, AgentType: "Archer", Node: aim}, nil
	}, binding)
	if err != nil {
		t.Fatal(err)
	}
	a := &archer{}
	agent, err := library.NewWorld(runtime.Options{}).Spawn(a, "aim")
	if err != nil {
		t.Fatal(err)
	}
	_, err = agent.Tick()
	return a.sum, err
}

func TestOnlyAnAdapterThatFitsIsUsed(t *testing.T) {
	const adapted, reflected = 102, 6
	for name, c := range map[string]struct {
		option runtime.Option
		want   int
	}{
		"fits": {gen.Method("Aim", func(self *archer, method func(*archer, int, int, int), call gen.Call) {
			method(self, 100, *gen.Arg[int](call, 1), 0)
		}), adapted},
		"older signature": {gen.Method("Aim", func(*archer, func(*archer, int), gen.Call) {}), reflected},
		"method is gone":  {gen.Method("Shoot", func(*archer, func(*archer, int, int, int), gen.Call) {}), reflected},
		"another type":    {gen.Method("Aim", func(*stranger, func(*stranger, int, int, int), gen.Call) {}), reflected},
	} {
		if got, err := tick(t, c.option); got != c.want || err != nil {
			t.Errorf("%s: got %d, %v; want %d", name, got, err, c.want)
		}
	}
}

func TestAnAdaptersErrorIsTheTicks(t *testing.T) {
	miss := errors.New("miss")
	_, err := tick(t, gen.FallibleMethod("Aim", func(*archer, func(*archer, int, int, int), gen.Call) error { return miss }))
	if !errors.Is(err, miss) {
		t.Errorf("got %v", err)
	}
}
