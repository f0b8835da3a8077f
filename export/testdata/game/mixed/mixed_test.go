package mixed

import (
	"errors"
	"testing"

	"example.com/game/driver"
	"example.com/game/mixed/agents"
	"example.com/game/mixed/agents/adapters"
	"example.com/game/mixed/agents/trees"
	"example.com/game/mixed/engine"
	"github.com/espalier-bt/espalier/runtime"
)

func TestAdaptersDoWhatReflectionDoesWithoutAllocating(t *testing.T) {
	for _, adapted := range []bool{false, true} {
		options := []runtime.Option{agents.Support()}
		if adapted {
			options = append(options, adapters.Support())
		}
		tank := &engine.Tank{Ranges: []int{5, 6}}
		agent := driver.Spawn(t, ".", []runtime.Binding{engine.Binding(options...)}, tank, "tank")
		driver.Succeed(t, agent)
		driver.Succeed(t, agent)
		if tank.At().X != 6 || tank.Home.Y != 6 || tank.Shots != 2 {
			t.Errorf("after two ticks: %+v", tank)
		}
		if n := testing.AllocsPerRun(20, func() { driver.Succeed(t, agent) }); adapted != (n == 0) {
			t.Errorf("adapted is %v, and a tick allocates %v times", adapted, n)
		}
		tank.Jammed = true
		if _, err := agent.Tick(); !errors.Is(err, engine.ErrJammed) {
			t.Errorf("the method's error came back as %v", err)
		}
	}
}

func TestTreesRunOnTheGamesOwnStruct(t *testing.T) {
	tank := &engine.Tank{Ranges: []int{5, 6}}
	agent, err := driver.Generated(t, ".", trees.Open, trees.TreeNames(), engine.Binding(agents.Support())).Spawn(tank, "tank")
	if err != nil {
		t.Fatal(err)
	}
	driver.Succeed(t, agent)
	driver.Succeed(t, agent)
	if tank.At().X != 6 || tank.Home.Y != 6 || tank.Shots != 2 {
		t.Errorf("after two ticks: %+v", tank)
	}
}
