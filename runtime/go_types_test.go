package runtime_test

import (
	"sync"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/runtime"
)

type Target interface{ Hurt(points int) }

// Archer has what a game's struct tends to collect.
type Archer struct {
	sync.Mutex `espalier:"-"`
	Brain      *runtime.Agent
	Born       time.Time
	Inbox      chan string
	OnDeath    func()

	Reload time.Duration
	Pause  time.Duration
	Mark   Target
	Ally   *Knight

	stunned time.Duration
}

func (a *Archer) Stun(length time.Duration) { a.stunned = length }
func (a *Archer) Range() (near, far int)    { return 1, 2 }

const archerMeta = `<agents><agent classfullname="Archer">
	<Member Name="pause" Type="int"/><Member Name="mark" Type="Creature*"/></agent></agents>`

func archerBindings() []runtime.Binding {
	return append(knightBindings(), runtime.Bind[Archer]("Archer"))
}

func TestDeclarePassesOverWhatTreesCannotUse(t *testing.T) {
	wantSame(t, declarations(declaredMeta(t, archerMeta, archerBindings()...).Agent("Archer")),
		[]string{"int pause", "Creature* mark", "float Reload", "Knight* Ally", "void Stun(float param0)"})
}

func TestADurationIsMillisecondsToTrees(t *testing.T) {
	world := boundWorld(t, archerMeta, inSequence("Archer",
		checking("float Reload", "const float 250"),
		computing("float Reload", "float Reload", "Mul", "const float 2"),
		assigning("int pause", "const int 40"),
		"Stun(1.5)!",
		"Wait; Time=float Reload"), archerBindings()...)
	a := &Archer{}
	agent := spawnMain(t, world, a)
	noError(t, agent.Set("Reload", time.Second/4))
	wantTick(t, agent, runtime.Running)
	wantSame(t, []time.Duration{a.Reload, a.Pause, a.stunned}, []time.Duration{time.Second / 2, 40 * time.Millisecond, 1500 * time.Microsecond})
	world.Advance(499 * time.Millisecond)
	wantTick(t, agent, runtime.Running)
	world.Advance(time.Millisecond)
	wantTick(t, agent, runtime.Success)

	a.Pause = time.Hour + 1
	snapshot, err := agent.Snapshot(runtime.SnapshotOptions{})
	noError(t, err)
	a.Pause = 0
	noError(t, agent.Restore(snapshot, runtime.RestoreOptions{}))
	wantSame(t, a.Pause, time.Hour+1)
}

func TestAnInterfaceHoldsAnyAgentOfTheDeclaredType(t *testing.T) {
	world := boundWorld(t, archerMeta, inSequence("Archer",
		assigning("Creature mark", "Knight Ally"),
		checking("Creature mark", "Knight Ally"),
		checking("mark.Cry()", `const string "for the king"`),
		"mark.Hurt(2)!"), archerBindings()...)
	a := &Archer{Ally: &Knight{}}
	agent := spawnMain(t, world, a)
	wantTick(t, agent, runtime.Success)
	if a.Mark != a.Ally || a.Ally.MaxHP != -2 {
		t.Errorf("the mark is %v", a.Mark)
	}
	wantNoAllocation(t, agent, runtime.Success)
}

type Arrow struct {
	Length   int
	poisoned bool
}

type Quiver struct{ journal }

func (*Quiver) Draw() Arrow         { return Arrow{3, true} }
func (q *Quiver) Shoot(arrow Arrow) { q.note("%v", arrow) }

func TestFieldsThatTreesDoNotSeeNeverLeakIntoAnotherCall(t *testing.T) {
	q := &Quiver{}
	world := boundWorld(t, "", inSequence("Quiver", checking("Draw()", "Draw()"), "Shoot({Length=1;})!"), runtime.Bind[Quiver]("Quiver"))
	wantTick(t, spawnMain(t, world, q), runtime.Success)
	wantSame(t, q.take(), "{1 false}")
}
