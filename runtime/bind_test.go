package runtime_test

import (
	"errors"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/runtime"
)

type Temper uint8

const (
	Placid Temper = iota
	Wary
	Furious
)

func (t Temper) String() string { return [...]string{"Placid", "Wary", "Furious"}[t] }

type Blade int

type Spot struct{ X, Y float32 }

type Route struct {
	Name  string
	Stops []Spot
}

// Banner is an engine object: trees only pass it around.
type Banner struct{ Cloth []byte }

type Creature struct {
	MaxHP int `espalier:"hp" title:"Health" desc:"0 is dead." range:"0,100" default:"80"`
	Cache int
	Age   int
}

func (c *Creature) Hurt(points int) { c.MaxHP -= points }
func (c *Creature) Cry() string     { return "grr" }
func (c *Creature) Weight() int     { return 70 }

type Knight struct {
	Rank int16 `espalier:",readonly"`
	Creature
	Name    string
	Temper  Temper
	Blade   Blade
	Home    Spot
	Route   Route
	Loot    []int
	Liege   *Knight
	Foe     *Creature
	Squires []*Knight
	Banner  *Banner
	Secret  int `espalier:"-"`
	Index   map[string]int

	speed float64
	medal []string
	journal
}

var errTooFast = errors.New("too fast")

func (k *Knight) Speed() float64 { return k.speed }
func (k *Knight) SetSpeed(speed float64) error {
	if speed > 100 {
		return errTooFast
	}
	k.speed = speed
	k.note("speed %v", speed)
	return nil
}
func (k *Knight) GetMedals() []string         { return k.medal }
func (k *Knight) SetMedals(medals []string)   { k.medal = medals }
func (k *Knight) Cry() string                 { return "for the king" }
func (k *Knight) Getaway() bool               { return true }
func (k *Knight) Ride(to Spot, temper Temper) { k.note("ride %v %v", to, temper) }
func (k *Knight) Double(n *int)               { *n *= 2 }
func (k *Knight) Hurry(speed *float64)        { *speed++ }
func (k *Knight) Salute()                     { k.note("hail %s", k.Liege.Name) }
func (k *Knight) Scout(at *Spot, who **Knight) bool {
	*at, *who = Spot{at.X + 7, 8}, k.Liege
	return true
}

func knightBindings() []runtime.Binding {
	return []runtime.Binding{
		runtime.Bind[Knight]("Knight",
			runtime.Enum("Weapon", map[string]Blade{"Dagger": 1, "Sword": 300}),
			runtime.Describe("", runtime.About{Title: "Sir", Description: "Fights."}),
			runtime.Describe("Ride", runtime.About{Title: "Ride to", Params: []string{"to", "temper"}}),
			runtime.Instance("King")),
		runtime.Bind[Creature]("Creature", runtime.Hide("Cache"),
			runtime.Describe("MaxHP", runtime.About{Max: "120"}),
			runtime.Describe("Age", runtime.About{Name: "years"}),
			runtime.Describe("Weight", runtime.About{Readonly: true})),
	}
}

// knightVariables are the properties that designers have added.
const knightVariables = `<agents>
<agent classfullname="Creature">
  <Member Name="fear" Type="int" IsCustomized="true" defaultvalue="5"/>
  <Member Name="census" Type="int" Static="true" defaultvalue="10"/>
  <Member Name="morale" Type="int" Static="true" IsCustomized="true" defaultvalue="20"/>
</agent></agents>`

func knightWorld(t *testing.T, steps ...string) *runtime.World {
	t.Helper()
	return boundWorld(t, knightVariables, inSequence("Knight", steps...), knightBindings()...)
}

// runKnight takes the steps, which must all succeed.
func runKnight(t *testing.T, k *Knight, steps ...string) *runtime.Agent {
	t.Helper()
	agent := spawnMain(t, knightWorld(t, steps...), k)
	wantTick(t, agent, runtime.Success)
	return agent
}

func TestTreesReadAndWriteFieldsEnumsAndStructs(t *testing.T) {
	k := &Knight{Creature: Creature{MaxHP: 10}, Temper: Wary}
	runKnight(t, k,
		computing("int hp", "int hp", "Mul", "const int 3"),
		assigning("string Name", `const string "兰斯洛特"`),
		checking("Temper Temper", "const Temper Wary"),
		assigning("Temper Temper", "const Temper Furious"),
		assigning("Weapon Blade", "const Weapon Sword"),
		assigning("Spot Home", "const Spot {X=1.5;Y=2;}"),
		assigning("Route Route", `const Route {Name="north";Stops=2:{X=1;Y=2;}|{X=3;Y=4;};}`),
		"Ride(Spot Home,Placid)!",
		"Ride({X=9;Y=0;},Temper Temper)!")
	if k.MaxHP != 30 || k.Name != "兰斯洛特" || k.Blade != 300 {
		t.Errorf("got %+v", k)
	}
	wantSame(t, k.Route, Route{"north", []Spot{{1, 2}, {3, 4}}})
	wantSame(t, k.take(), "ride {1.5 2} Placid, ride {9 0} Furious")
}

func TestTreesChangeSlices(t *testing.T) {
	k := &Knight{Loot: []int{1, 2, 3}}
	runKnight(t, k,
		assigning("int Loot[const int 0]", "const int 7"),
		assigning("int hp", "VectorLength(vector<int> Loot)"),
		"VectorAdd(vector<int> Loot,int hp)!",
		"VectorRemove(vector<int> Loot,int Loot[const int 1])!")
	wantSame(t, k.Loot, []int{7, 3, 3})

	sharedWithOthers := k.Loot
	runKnight(t, k, assigning("vector<int> Loot", "const vector<int> 2:8|9"))
	wantSame(t, [][]int{k.Loot, sharedWithOthers}, [][]int{{8, 9}, {7, 3, 3}})
}

func TestGettersAndSettersAreProperties(t *testing.T) {
	k := &Knight{Name: "gold", speed: 2}
	agent := runKnight(t, k,
		computing("double Speed", "double Speed", "Add", "double Speed"),
		"Hurry(double Speed)!",
		"VectorAdd(vector<string> Medals,string Name)!",
		checking("int Weight", "const int 70"),
		checking("Getaway()", "const bool true"))
	wantSame(t, k.take(), "speed 4, speed 5")
	wantSame(t, k.medal, []string{"gold"})
	noError(t, agent.Set("Speed", 9))
	wantVariable(t, agent, "Speed", "9")
	wantError(t, agent.Set("Speed", 101), "too fast")
	wantError(t, agent.Set("Weight", 1), "no setter")

	k.speed = 60
	if status, err := agent.Tick(); status != runtime.Failure || !errors.Is(err, errTooFast) {
		t.Errorf("a setter's refusal gave %v, %v", status, err)
	}
}

func TestReferenceParametersWriteToTheirVariables(t *testing.T) {
	liege := &Knight{}
	k := &Knight{Creature: Creature{MaxHP: 4}, Loot: []int{1, 2}, Home: Spot{X: 1}, Liege: liege, Squires: []*Knight{nil}}
	agent := runKnight(t, k,
		"Double(int hp)!", "Double(int fear)!", "Double(int census)!", "Double(int Loot[const int 1])!",
		"Double(21)!", "Scout(Spot Home,Knight Squires[const int 0])!")
	if k.MaxHP != 8 || k.Loot[1] != 4 || k.Home != (Spot{8, 8}) || k.Squires[0] != liege {
		t.Errorf("got %+v", k)
	}
	wantVariable(t, agent, "fear", "10")
	wantVariable(t, agent, "census", "20")
}

func TestAnOutParameterFillsALocal(t *testing.T) {
	const designed = `<agents><agent classfullname="Knight"><Method Name="scout" ReturnType="bool">
		<Param Name="at" Type="Spot" IsOut="true"/><Param Name="who" Type="Knight*" IsOut="true"/></Method></agent></agents>`
	k := &Knight{Liege: &Knight{Name: "Arthur"}}
	wantTick(t, spawnMain(t, boundWorld(t, designed, `
	tree main Knight
	  local at Spot {X=0;Y=0;}
	  local who Knight null
	  Sequence
	    scout(Spot at,Knight who)!
	    Assignment; Opl=Spot Home; Opr=Spot at
	    Assignment; Opl=string Name; Opr=string who.Name`, knightBindings()...), k), runtime.Success)
	if k.Home != (Spot{7, 8}) || k.Name != "Arthur" {
		t.Errorf("got %+v", k)
	}
}

func TestAWriteToAReadonlyFieldIsDropped(t *testing.T) {
	k := &Knight{Rank: 3}
	agent := runKnight(t, k, assigning("short Rank", "const short 9"), checking("short Rank", "const short 3"))
	noError(t, agent.Set("Rank", 4))
	wantSame(t, k.Rank, 4)
}

func TestCustomPropertiesArePerAgentAndStaticsPerWorld(t *testing.T) {
	var steps []string
	for _, v := range []string{"int fear", "int census", "int morale"} {
		steps = append(steps, computing(v, v, "Add", "const int 1"))
	}
	library := libraryOf(t, declaredMeta(t, knightVariables, knightBindings()...), inSequence("Creature", steps...), knightBindings()...)
	world := library.NewWorld(runtime.Options{})
	first, _, beast := spawnMain(t, world, &Knight{}), spawnMain(t, world, &Knight{}), spawnMain(t, world, &Creature{})
	noError(t, world.Tick())
	wantVariable(t, first, "fear", "6")
	wantVariable(t, first, "census", "13")
	// Each concrete type has its own copy of a custom static.
	wantVariable(t, first, "morale", "22")
	wantVariable(t, beast, "morale", "21")
	wantVariable(t, spawnMain(t, library.NewWorld(runtime.Options{}), &Knight{}), "census", "10")
}

func TestEmptyStructsAreAgentsOfTheirOwn(t *testing.T) {
	type ghost struct{}
	world := boundWorld(t, knightVariables, inSequence("Creature", "Noop"), runtime.Bind[ghost]("Creature"))
	first, second := spawnMain(t, world, &ghost{}), spawnMain(t, world, &ghost{})
	noError(t, first.Set("fear", 1))
	wantVariable(t, second, "fear", "5")
}

func TestAnEmbeddingStructRunsItsBasesTrees(t *testing.T) {
	world := boundWorld(t, knightVariables, inSequence("Creature",
		"Hurt(3)!", assigning("int years", "int hp"), checking("Cry()", `const string "for the king"`),
	)+"tree joust Knight\n  Noop", knightBindings()...)
	k := &Knight{Creature: Creature{MaxHP: 10}}
	wantTick(t, spawnMain(t, world, k), runtime.Success)
	wantSame(t, k.Creature, Creature{MaxHP: 7, Age: 7})
	wantTick(t, spawnMain(t, world, &Creature{}), runtime.Failure)
	_, err := world.Spawn(&Creature{}, "joust")
	wantError(t, err, "the tree is for a Knight, and cannot be run by a Creature")
}

func TestOperandsReachOtherAgents(t *testing.T) {
	world := knightWorld(t,
		assigning("Creature Foe", "Knight Liege"),
		checking("Creature Foe", "Knight Liege"),
		"Foe.Hurt(int hp)!",
		assigning("int Foe.fear", "int Liege.hp"),
		assigning("double Liege.Speed", "const double 3"),
		assigning("Banner Banner", "Banner Liege.Banner"),
		"VectorAdd(vector<Knight> Liege.Squires,Knight Liege)!")
	liege := &Knight{Creature: Creature{MaxHP: 50}, Banner: &Banner{}}
	k := &Knight{Creature: Creature{MaxHP: 8}, Liege: liege}
	agent, liegeAgent := spawnMain(t, world, k), spawnMain(t, world, liege)
	wantTick(t, agent, runtime.Success)
	if k.Foe != &liege.Creature || liege.speed != 3 || k.Banner != liege.Banner || liege.Squires[0] != liege {
		t.Errorf("got %+v and its liege %+v", k, liege)
	}
	wantVariable(t, liegeAgent, "fear", "42")

	noError(t, liegeAgent.Despawn())
	_, err := agent.Tick()
	wantError(t, err, "Assignment #4: fear is stored by the runtime, but this Creature has not been spawned")
	k.Liege = nil
	_, err = agent.Tick()
	wantError(t, err, "agent Knight#1, tree main, Action #3: Foe is null")
}

func TestNamedInstances(t *testing.T) {
	world := knightWorld(t, "King.Hurt(1)!", assigning("string Name", "string King.Name"))
	k, arthur := &Knight{}, &Knight{Name: "Arthur"}
	agent := spawnMain(t, world, k)
	noError(t, world.SetInstance("King", arthur))
	wantTick(t, agent, runtime.Success)
	if k.Name != "Arthur" || arthur.MaxHP != -1 {
		t.Errorf("got %+v and its king %+v", k, arthur)
	}

	mordred := spawnMain(t, world, &Knight{Name: "Mordred"})
	noError(t, world.SetInstance("King", mordred))
	wantTick(t, agent, runtime.Success)
	wantSame(t, k.Name, "Mordred")
	noError(t, mordred.Despawn())
	_, err := agent.Tick()
	wantError(t, err, "Action #1: no agent is bound to the instance King")
	wantError(t, world.SetInstance("King", &Creature{}), "instance King", "cannot stand for Knight")
	wantError(t, world.SetInstance("Queen", arthur), "no instance Queen")
}

func TestEventsCarryGoValues(t *testing.T) {
	type alarm struct {
		At  Spot
		Foe *Creature
	}
	bindings := []runtime.Binding{runtime.Bind[Knight]("Knight", runtime.Task[alarm]("Alarm")), runtime.Bind[Creature]("Creature")}
	k, raider := &Knight{}, &Knight{}
	agent := spawnMain(t, boundWorld(t, "", `
	tree main Knight
	  @Event; Task=Alarm({X=0;Y=0;},null); ReferenceFilename=alarm
	  WaitFrames; Frames=const int 9
	tree alarm Knight
	  local _$local_task_param_$_0 Spot {X=0;Y=0;}
	  local _$local_task_param_$_1 Creature null
	  Sequence
	    Assignment; Opl=Spot Home; Opr=Spot _$local_task_param_$_0
	    Assignment; Opl=Creature Foe; Opr=Creature _$local_task_param_$_1`, bindings...), k)
	wantTick(t, agent, runtime.Running)
	wantError(t, agent.Fire("Alarm", "here", raider), "argument At of Alarm")
	noError(t, agent.Fire("Alarm", Spot{1, 2}, raider))
	if k.Home != (Spot{1, 2}) || k.Foe != &raider.Creature {
		t.Errorf("got %+v", k)
	}
}

func TestWholeMillisecondsAreExactHoweverOldTheWorldIs(t *testing.T) {
	for _, length := range []string{"const int 300", "int hp", "const float 300"} {
		world := knightWorld(t, "Wait; Time="+length)
		world.Advance(200*365*24*time.Hour + 1)
		agent := spawnMain(t, world, &Knight{Creature: Creature{MaxHP: 300}})
		wantTick(t, agent, runtime.Running)
		world.Advance(300*time.Millisecond - 1)
		wantTick(t, agent, runtime.Running)
		world.Advance(1)
		wantTick(t, agent, runtime.Success)
	}
}
