package runtime_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
)

const testPackage = "github.com/espalier-bt/espalier/runtime_test"

// declarations words an agent type's own members and methods.
func declarations(a *meta.Agent) (all []string) {
	for _, v := range a.Members {
		all = append(all, v.Spelling+" "+v.Name+map[bool]string{true: " readonly"}[v.Readonly])
	}
	for _, m := range a.Methods {
		all = append(all, m.Spelling+" "+m.Name+paramList(m.Params))
	}
	return all
}

func paramList(params []*meta.Param) string {
	var words []string
	for _, p := range params {
		words = append(words, map[bool]string{true: "ref "}[p.Ref]+map[bool]string{true: "out "}[p.Out]+p.Spelling+" "+p.Name)
	}
	return "(" + strings.Join(words, ", ") + ")"
}

func itemList(e *meta.Enum) (all []string) {
	for _, item := range e.Items {
		all = append(all, fmt.Sprint(item.Name, "=", item.Number))
	}
	return all
}

func TestDeclareWritesWhatTreesCanUse(t *testing.T) {
	m := declaredMeta(t, "", knightBindings()...)
	knight, creature := m.Agent("Knight"), m.Agent("Creature")
	wantSame(t, declarations(creature), []string{"int hp", "int years", "int Weight readonly", "string Cry()", "void Hurt(int param0)"})
	wantSame(t, declarations(knight), []string{
		"short Rank readonly", "string Name", "Temper Temper", "Weapon Blade", "Spot Home", "Route Route", "vector<int> Loot",
		"Knight* Liege", "Creature* Foe", "vector<Knight*> Squires", "Banner* Banner", "vector<string> Medals", "double Speed",
		"void Double(ref int param0)", "bool Getaway()", "void Hurry(ref double param0)", "void Ride(Spot to, Temper temper)",
		"void Salute()", "bool Scout(ref Spot param0, ref Knight* param1)",
	})
	wantSame(t, itemList(m.Type("Temper").Enum), []string{"Placid=0", "Wary=1", "Furious=2"})
	wantSame(t, itemList(m.Type("Weapon").Enum), []string{"Dagger=1", "Sword=300"})
	hp := creature.Member("hp")
	wantSame(t,
		[]string{knight.Base, knight.Title(), knight.Description, creature.Title(), knight.Method("Ride").Title(), m.Instance("King").Class},
		[]string{"Creature", "Sir", "Fights.", "Creature", "Ride to", "Knight"})
	wantSame(t, []string{hp.Title(), hp.Description, hp.Default, hp.Min, hp.Max}, []string{"Health", "0 is dead.", "80", "0", "120"})
}

func TestDeclareRecordsTheGoNames(t *testing.T) {
	m := declaredMeta(t, "", slices.Concat(knightBindings(), laborerNodes(), []runtime.Binding{laborerBinding(), runtime.Bind[Juggler]("Juggler")})...)
	knight, juggler, work := m.Agent("Knight"), m.Agent("Juggler"), m.Agent("Laborer").Method("Job")
	for _, c := range []struct{ got, want meta.GoBinding }{
		{knight.Go, meta.GoBinding{Package: testPackage, Name: "Knight"}},
		{m.Type("Weapon").Enum.Go, meta.GoBinding{Package: testPackage, Name: "Blade"}},
		{m.Type("Route").Struct.Go, meta.GoBinding{Package: testPackage, Name: "Route"}},
		{m.Type("Spot").Struct.Fields[0].Go, meta.GoBinding{Field: "X", Type: "float32"}},
		{knight.Member("hp").Go, meta.GoBinding{Field: "MaxHP", Type: "int"}},
		{knight.Member("Squires").Go, meta.GoBinding{Field: "Squires", Type: "[]*" + testPackage + ".Knight"}},
		{knight.Member("Medals").Go, meta.GoBinding{Getter: "GetMedals", Setter: "SetMedals", Type: "[]string"}},
		{knight.Member("Weight").Go, meta.GoBinding{Getter: "Weight", Type: "int"}},
		{knight.Method("Scout").Go, meta.GoBinding{Method: "Scout", Type: "bool"}},
		{knight.Method("Double").Params[0].Go, meta.GoBinding{Type: "*int"}},
		{juggler.Method("Catch").Go, meta.GoBinding{Method: "Catch", Type: "(int, error)"}},
		{juggler.Method("List").Params[1].Go, meta.GoBinding{Type: "...int"}},
		{work.Go, meta.GoBinding{Package: testPackage, Name: "job"}},
		{work.Params[1].Go, meta.GoBinding{Field: "Ticks", Type: "int"}},
		{m.Class("Custom.Whim").Custom.Go, meta.GoBinding{Package: testPackage, Name: "whim"}},
	} {
		wantSame(t, c.got, c.want)
	}
	tally, anyAgents := m.Class("Custom.Tally").Custom, m.Class("Custom.Deadline").Custom
	wantSame(t, []string{tally.Title(), tally.Agent, paramList(tally.Params), anyAgents.Agent},
		[]string{"Add up", "Laborer", "(int Amount, ref int Sum, out int Before)", ""})
}

// designersWork has placeholders, texts, and much that the game knows nothing of.
const designersWork = `<?xml version="1.0" encoding="utf-8"?>
<meta>
  <!-- Ask before changing this. -->
  <types>
    <enumtype Type="ai::Temper" Namespace="ai" IsCustomized="true" DisplayName="脾气" Desc="">
      <enum NativeValue="WARY" Value="WARY" DisplayName="警惕" Desc="" MemberValue="1" />
      <enum NativeValue="Drunk" Value="Drunk" DisplayName="Drunk" Desc="" MemberValue="2" />
      <enum NativeValue="Asleep" Value="Asleep" DisplayName="Asleep" Desc="" MemberValue="9" />
      <enum NativeValue="Bored" Value="Bored" DisplayName="Bored" Desc="" MemberValue="5" />
    </enumtype>
    <struct Type="Quest" DisplayName="Quest" Desc="" />
  </types>
  <agents>
    <agent classfullname="Knight" DisplayName="骑士" Desc="" Studio="north">
      <Member Name="temper" DisplayName="Mood" Desc="Changes fast." Type="ai::Temper" defaultvalue="WARY" />
      <Member Name="getaway" DisplayName="getaway" Desc="" Type="bool" IsCustomized="true" defaultvalue="true" />
      <Member Name="speed" DisplayName="speed" Desc="" Type="float" Readonly="true" RangeMax="9" />
      <Method Name="double" DisplayName="Twice" Desc="Doubles." ReturnType="void" IsPlaceholder="true">
        <Param Name="n" Type="int" IsOut="true" DisplayName="number" Desc="Any." />
      </Method>
      <Method Name="Pray" DisplayName="Pray" Desc="" ReturnType="void" IsPlaceholder="true" />
      <Method Name="OnHorn" DisplayName="OnHorn" Desc="" ReturnType="void" istask="true" />
    </agent>
    <agent classfullname="Dragon" DisplayName="Dragon" Desc="" />
  </agents>
  <instances>
    <instance name="Smaug" class="Dragon" DisplayName="Smaug" Desc="" />
  </instances>
  <nodes>
    <node Name="Stopped" Kind="Condition" DisplayName="Halted?" Desc="" IsPlaceholder="true" />
    <node Name="Dance" Kind="Action" DisplayName="Dance" Desc="" IsPlaceholder="true" />
    <node Name="Deadline" Kind="Decorator" DisplayName="Deadline" Desc="" IsPlaceholder="true">
      <Param Name="grace" Type="int" DisplayName="grace" Desc="" />
    </node>
  </nodes>
  <notes>Keep me.</notes>
</meta>`

// writeMetaTwice checks that the second run changes nothing.
func writeMetaTwice(t *testing.T, path string, bindings ...runtime.Binding) *meta.Meta {
	t.Helper()
	var runs [2]string
	for i := range runs {
		noError(t, runtime.WriteMeta(path, bindings...))
		data, err := os.ReadFile(path)
		noError(t, err)
		runs[i] = string(data)
	}
	wantSame(t, runs[1], runs[0])
	m, err := meta.Load(path)
	noError(t, err)
	if problems := m.Link(); len(problems) > 0 {
		t.Error(problems)
	}
	return m
}

func TestWriteMetaMergesAndLosesNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.meta.xml")
	noError(t, os.WriteFile(path, []byte(designersWork), 0o600))
	m := writeMetaTwice(t, path, slices.Concat(knightBindings(), laborerNodes(), []runtime.Binding{laborerBinding()})...)
	for _, kept := range []string{
		"<!-- Ask before changing this. -->", "<notes>Keep me.</notes>", `Studio="north"`, `DisplayName="脾气"`, `DisplayName="警惕"`,
		`<struct Type="Quest" DisplayName="Quest" Desc="" />`,
		`<Member Name="temper" DisplayName="Mood" Desc="Changes fast." Type="ai::Temper" defaultvalue="WARY" GoField="Temper"`,
		`<Member Name="getaway" DisplayName="getaway" Desc="" Type="bool" IsCustomized="true" defaultvalue="true" />`,
		`Type="float" Readonly="true" RangeMax="9" GoGetter="Speed"`,
		`<Method Name="double" DisplayName="Twice" Desc="Doubles." ReturnType="void" GoMethod="Double">`,
		`<Param Name="n" Type="int" IsOut="true" DisplayName="number" Desc="Any." GoType="*int" />`,
		`<Method Name="Pray" DisplayName="Pray" Desc="" ReturnType="void" IsPlaceholder="true" />`,
		`<Method Name="OnHorn" DisplayName="OnHorn" Desc="" ReturnType="void" istask="true" />`,
		`<agent classfullname="Dragon" DisplayName="Dragon" Desc="" />`, `<instance name="Smaug"`,
		`DisplayName="Halted?" Desc="" GoPackage`, `<node Name="Dance" Kind="Action" DisplayName="Dance" Desc="" IsPlaceholder="true" />`,
	} {
		if !bytes.Contains(m.Bytes(), []byte(kept)) {
			t.Errorf("the meta lacks %s", kept)
		}
	}
	// Only an item whose number the game uses gets another.
	wantSame(t, itemList(m.Type("ai::Temper").Enum), []string{"WARY=1", "Drunk=10", "Asleep=9", "Bored=5", "Placid=0", "Furious=2"})
	unfinished := m.Class("Custom.Deadline").Custom
	wantSame(t, fmt.Sprint(paramList(unfinished.Params), unfinished.Placeholder), "(int grace, int Millis)true")
}

func TestWriteMetaFollowsTheGameAsItChanges(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.meta.xml")
	writeMetaTwice(t, path, append(laborerNodes(), laborerBinding(),
		runtime.Bind[Knight]("Knight", runtime.Hide("SetSpeed"), runtime.Describe("Speed", runtime.About{Readonly: true})))...)
	m := writeMetaTwice(t, path, runtime.Bind[Laborer]("Laborer"), runtime.Bind[Knight]("Knight", runtime.Hide("Ride", "Loot")))
	knight := m.Agent("Knight")
	wantSame(t, map[string]bool{
		"method": knight.Method("Ride").Placeholder, "action": m.Agent("Laborer").Method("Job").Placeholder,
		"node": m.Class("Custom.Whim").Custom.Placeholder, "field": knight.Member("Loot").Go == meta.GoBinding{},
		"setter": !knight.Member("Speed").Readonly,
	}, map[string]bool{"method": true, "action": true, "node": true, "field": true, "setter": true})
}

func TestWriteMetaRefusesWhatItCannotDeclareAndLeavesTheFile(t *testing.T) {
	type Quest struct{ Goal int }
	type Dragon struct{ Fire int }
	type Odd struct {
		Level  int            `default:"high"`
		Index  map[string]int `title:"Index"`
		Census int
		Quest  Quest
		Spot   Spot
		Dragon Dragon
		Blade  Blade
	}
	const designed = `<meta><agents><agent classfullname="Odd"><Member Name="census" Type="int" Static="true"/></agent>
		<agent classfullname="Dragon"/><agent classfullname="Misfit"><Member Name="speed" Type="float"/></agent></agents></meta>`
	path := filepath.Join(t.TempDir(), "game.meta.xml")
	for content, wants := range map[string][]string{
		designed: {
			"the default or range of Level", "Index cannot be declared", "census is static", "would both be called Quest",
			"cannot be called Dragon", "None of Blade is -1", "SetSpeed does not take just that", "an option names 1 parameters of Jump",
		},
		"<meta><agents>": {"game.meta.xml"},
	} {
		noError(t, os.WriteFile(path, []byte(content), 0o600))
		wantError(t, runtime.WriteMeta(path,
			runtime.Bind[Odd]("Odd", runtime.Struct[Spot]("Quest"), runtime.Enum("Blade", map[string]Blade{"None": -1})),
			runtime.Bind[Misfit]("Misfit", runtime.Hide("Home"), runtime.Describe("Jump", runtime.About{Params: []string{"high"}}))), wants...)
		after, err := os.ReadFile(path)
		noError(t, err)
		wantSame(t, string(after), content)
	}
}

func TestAMistypedFolderIsAnError(t *testing.T) {
	nowhere := filepath.Join(t.TempDir(), "nowhere")
	wantError(t, runtime.WriteMeta(filepath.Join(nowhere, "game.meta.xml")), "nowhere")
	_, err := runtime.Open(os.DirFS(nowhere))
	wantError(t, err, "the export folder cannot be read", "does not exist")
}
