package runtime_test

import (
	"errors"
	"testing"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
)

// Misfit disagrees with misfitMeta in every way.
type Misfit struct {
	Health string
	Small  int8
	Locked int `espalier:",readonly"`
	Home   Spot
	Temper Temper
	Peer   *Misfit
	Fine   int
}

func (*Misfit) Speed() float32        { return 0 }
func (*Misfit) SetSpeed(float64)      {}
func (*Misfit) Level() int            { return 0 }
func (*Misfit) Rank() int             { return 0 }
func (*Misfit) Walk(string, bool) int { return 0 }
func (*Misfit) Jump()                 {}
func (*Misfit) Look(int)              {}

const misfitMeta = `
<types>
  <enumtype Type="Temper"><enum Value="Wary" MemberValue="0"/></enumtype>
  <struct Type="Spot"><Member Name="x" Type="int"/><Member Name="z" Type="float"/></struct>
</types>
<agents><agent classfullname="Misfit">
  <Member Name="health" Type="int"/><Member Name="small" Type="int"/><Member Name="locked" Type="int"/>
  <Member Name="home" Type="Spot"/><Member Name="temper" Type="Temper"/><Member Name="peer" Type="Misfit*"/>
  <Member Name="fine" Type="int"/><Member Name="mana" Type="int"/><Member Name="speed" Type="float"/>
  <Member Name="level" Type="int"/><Member Name="rank" Type="int" Readonly="true"/>
  <Method Name="Walk" ReturnType="bool"><Param Name="far" Type="int"/><Param Name="fast" Type="float"/></Method>
  <Method Name="Jump"><Param Name="high" Type="int"/></Method>
  <Method Name="Look"><Param Name="seen" Type="int" IsOut="true"/></Method>
  <Method Name="Fly"/>
</agent></agents>
<instances><instance name="Boss" class="Misfit"/></instances>
<nodes>
  <node Name="Unbound" Kind="Action"/>
  <node Name="Job" Kind="Action"><Param Name="id" Type="string"/><Param Name="pace" Type="int"/></node>
  <node Name="Foreign" Kind="Action"/><node Name="Odd" Kind="Condition"/>
</nodes>`

func misfitLibrary(t *testing.T, outline string) *runtime.Library {
	return libraryOf(t, designedMeta(t, misfitMeta), outline, runtime.Bind[Misfit]("Misfit"),
		runtime.ActionNode[job, *Laborer]("Job"), runtime.ActionNode[job, *Laborer]("Foreign"), runtime.ActionNode[job, *Laborer]("Odd"))
}

func TestLoadListsEveryMismatchWithTheGoCode(t *testing.T) {
	mismatches := []struct{ step, want string }{
		{checking("int mana", "int fine"), "#1, Opl: property mana: the Go type runtime_test.Misfit has no exported field or getter"},
		{checking("int fine", "int health"), "#2, Opr: property health: the Go type string cannot stand for int"},
		{checking("int small", "int fine"), "the Go type int8 cannot stand for int"},
		{assigning("int locked", "int fine"), "property locked is assigned, but"},
		{assigning("int level", "int fine"), "property level is assigned, but the Go type runtime_test.Misfit has it read-only or without a setter"},
		{assigning("int rank", "int fine"), "property rank is assigned, but"},
		{checking("float speed", "const float 1"), "Speed gives the Go type float32, but SetSpeed does not take just that"},
		{checking("Temper temper", "const Temper Wary"), "Wary of Temper is 0 in the meta, but 1 in Go"},
		{assigning("Spot home", "const Spot {x=1;z=1;}"), "field x: the Go type float32 cannot stand for int; the Go type runtime_test.Spot has no exported field for z"},
		{"Walk(int mana,int fine)!", "method Walk: parameter far: the Go type string cannot stand for int; " +
			"parameter fast: the Go type bool cannot stand for float; result: the Go type int cannot stand for bool; " +
			"argument far of Walk: property mana: the Go type runtime_test.Misfit has no exported field or getter for it; " +
			"argument fast of Walk: the type float is needed"},
		{"Jump(1)!", "the meta gives it 1 parameters, but the Go method has 0"},
		{"Look(int fine)!", "it is written back, so the Go method must take a *int"},
		{"Fly()!", "#13, Method: method Fly: the Go type runtime_test.Misfit has no exported method"},
		{"peer.Fly()!", "#14, Method: method Fly"},
		{checking("int Boss.mana", "int fine"), "#15, Opl: property mana"},
		{"Custom.Unbound", "the game has not bound the node Unbound"},
		{"Custom.Job", "field id: the Go type int cannot stand for string; the Go type runtime_test.job has no exported field for pace"},
		{"Custom.Foreign", "needs an agent that is a *runtime_test.Laborer, and a *runtime_test.Misfit is not"},
		{"Custom.Odd", "the node Odd is a Condition in the meta, but is bound as a Action"},
		{`ReferencedBehavior; ReferenceBehavior=const string "sub"`, "sub: error: Action #0, Method: method Fly"},
	}
	var steps, wants []string
	for _, m := range mismatches {
		steps, wants = append(steps, m.step), append(wants, m.want)
	}
	library := misfitLibrary(t, inSequence("Misfit", steps...)+"tree sub Misfit\n  Fly()!")
	_, spawning := library.NewWorld(runtime.Options{}).Spawn(&Misfit{}, "main")
	for _, err := range []error{spawning, library.Load("main", "sub")} {
		wantError(t, err, wants...)
		if list := (diag.List{}); !errors.As(err, &list) || len(list) != len(wants) {
			t.Errorf("got %d problems, want %d", len(list), len(wants))
		}
	}
}

func TestAMismatchThatNoTreeNamesDoesNoHarm(t *testing.T) {
	library := misfitLibrary(t, inSequence("Misfit", assigning("int fine", "int level")))
	noError(t, library.Load("main"))
	wantError(t, library.Load("main", "gone"), `there is no tree named "gone"`)
}

type sloppyExit struct{}

func (*sloppyExit) Execute(any, runtime.Node) runtime.Status { return runtime.Success }
func (*sloppyExit) Exit(any)                                 {}

func TestMistakesInBindingsAreAllListed(t *testing.T) {
	type typo struct {
		Count int `espalier:",readonyl"`
	}
	bindings := []runtime.Binding{
		runtime.Bind[Misfit]("Misfit", runtime.Hide("Helth"), runtime.Describe("Wlak", runtime.About{})),
		runtime.Bind[*Misfit]("Misfit"), runtime.Bind[typo]("Misfit"), runtime.ActionNode[sloppyExit, any]("Sloppy"),
	}
	_, opening := runtime.NewLibrary(designedMeta(t, misfitMeta), sourceOf(nil), bindings...)
	for _, err := range []error{opening, runtime.Declare(designedMeta(t, ""), bindings...)} {
		wantError(t, err, "an option names Helth", "an option names Wlak", "*runtime_test.Misfit cannot be bound",
			`unknown word "readonyl"`, "the method Exit of runtime_test.sloppyExit must be")
	}
	_, err := runtime.NewLibrary(designedMeta(t, misfitMeta), sourceOf(nil),
		runtime.Bind[Knight]("Knight"), runtime.Bind[Misfit]("Misfit"), runtime.Bind[Misfit]("Misfit"))
	wantError(t, err, "the meta has no agent type Knight", "Misfit is bound twice")
}
