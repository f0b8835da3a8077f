package runtime_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/espalier-bt/espalier/runtime"
)

// Juggler has methods of many signatures.
type Juggler struct {
	Count  int
	Ok     bool
	Big    uint64
	Text   string
	Spot   Spot
	Temper Temper
	Peer   *Juggler

	aim Spot
}

var errDropped = errors.New("dropped")

func (j *Juggler) Toss()                             { j.Count++ }
func (j *Juggler) Feel(t Temper) runtime.Status      { j.Temper = t; return runtime.Success }
func (j *Juggler) Sum(a int8, b uint32) uint64       { return uint64(int64(a) + int64(b)) }
func (j *Juggler) Scale(f float32, d float64) int    { return int(float64(f) * d) }
func (j *Juggler) Pick(yes bool, text string) string { return text[:map[bool]int{true: 2}[yes]] }
func (j *Juggler) Pass(to *Juggler, n *int) *Juggler { *n += to.Count; return to }
func (j *Juggler) Bump(n *int32)                     { *n++ }
func (j Juggler) IsIdle() bool                       { return j.Count == 0 }

func (j *Juggler) Aim() Spot      { return j.aim }
func (j *Juggler) SetAim(at Spot) { j.aim = at }
func (j *Juggler) Shift(at Spot, by int16, times *int) Spot {
	*times++
	return Spot{at.X + float32(by), at.Y}
}
func (j *Juggler) Catch(n int) (int, error) {
	if n < 0 {
		return 0, errDropped
	}
	return n + 1, nil
}
func (j *Juggler) Bow() error                               { return errDropped }
func (j *Juggler) List(label string, numbers ...int) string { return fmt.Sprint(label, numbers) }

func spawnJuggler(t *testing.T, j *Juggler, options []runtime.Option, steps ...string) *runtime.Agent {
	t.Helper()
	const designed = `<agents><agent classfullname="Juggler"><Member Name="bumps" Type="int" IsCustomized="true"/></agent></agents>`
	return spawnMain(t, boundWorld(t, designed, inSequence("Juggler", steps...), runtime.Bind[Juggler]("Juggler", options...)), j)
}

func wantNoAllocation(t *testing.T, agent *runtime.Agent, want runtime.Status) {
	t.Helper()
	if n := testing.AllocsPerRun(20, func() { wantTick(t, agent, want) }); n != 0 {
		t.Errorf("a tick allocates %v times", n)
	}
}

func TestCommonSignaturesDoNotAllocate(t *testing.T) {
	j := &Juggler{Peer: &Juggler{Count: 10}}
	agent := spawnJuggler(t, j, nil,
		assigning("bool Ok", "IsIdle()"), "Toss()!", "Feel(Furious)", "Peer.Toss()!", "Bump(int bumps)!",
		assigning("ulong Big", "Sum(-2,4000000000)"),
		checking("Scale(1.5,4)", "const int 6"),
		assigning("string Text", `Pick(true,"abc")`),
		checking("Pass(Juggler Peer,int Count)", "Juggler Peer"))
	wantTick(t, agent, runtime.Success)
	if !j.Ok || j.Temper != Furious || j.Big != 3999999998 || j.Text != "ab" || j.Count != 12 {
		t.Errorf("got %+v", j)
	}
	wantVariable(t, agent, "bumps", "1")
	wantNoAllocation(t, agent, runtime.Success)
}

func TestAVariadicParameterIsAVectorAndAnErrorFailsItsNode(t *testing.T) {
	j := &Juggler{}
	status, err := spawnJuggler(t, j, nil, assigning("string Text", `List("n",3:1|2|3)`), "Bow()!", "Toss()!").Tick()
	wantError(t, err, "agent Juggler#1, tree main, Action #2: dropped")
	if status != runtime.Failure || j.Text != "n[1 2 3]" || j.Count != 0 {
		t.Errorf("got %v and %+v", status, j)
	}
}
