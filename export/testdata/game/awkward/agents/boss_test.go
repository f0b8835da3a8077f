package agents

import (
	"testing"

	"example.com/game/driver"
)

func TestPropertiesStartAtTheirDefaults(t *testing.T) {
	agent := driver.Spawn(t, "..", Bindings(), NewMinion(), "minion")
	for _, member := range agent.Variables() {
		want, _ := member.DefaultValue()
		if got, err := agent.Get(member.Name); err != nil || !got.Equal(want) {
			t.Errorf("%s is %v, want %v (%v)", member.Name, got, want, err)
		}
	}
}

func TestCallsReachTheirMethodsWithoutAllocating(t *testing.T) {
	minion := NewMinion()
	agent := driver.Spawn(t, "..", Bindings(), minion, "minion")
	driver.Succeed(t, agent)
	if minion.Hp != 101 || minion.Hp2 != 0.2 || minion.Moves2 != 7 {
		t.Errorf("after a tick: %+v", minion)
	}
	if n := testing.AllocsPerRun(20, func() { driver.Succeed(t, agent) }); n > 0 {
		t.Errorf("a tick allocates %v times", n)
	}
}

func TestGeneratedCodeReachesTheSameMembers(t *testing.T) {
	minion := NewMinion()
	agent, err := driver.Generated(t, "..", Open, TreeNames(), Bindings()...).Spawn(minion, "minion")
	if err != nil {
		t.Fatal(err)
	}
	if driver.Succeed(t, agent); minion.Hp != 101 || minion.Hp2 != 0.2 || minion.Moves2 != 7 {
		t.Errorf("after a tick: %+v", minion)
	}
}

func TestAllIsDeclared(t *testing.T) {
	driver.Declare(t, "../behaviors/behaviac_meta/awkward.meta.xml", Bindings())
}
