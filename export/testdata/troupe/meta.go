package troupe

import (
	"testing"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
)

// designed holds what Go cannot declare: stored properties, keys, tasks, and types narrower than Go's.
const designed = `<meta>
  <agents><agent classfullname="Actor" base="behaviac::Agent">
    <Member Name="Roomy" Type="short" /><Member Name="Spare" Type="ubyte" /><Member Name="Letter" Type="char" />
    <Member Name="Fine" Type="float" /><Member Name="Finest" Type="float" />
    <Member Name="Morale" Type="float" /><Member Name="Pause" Type="int" />
    <Member Name="tally" Type="int" IsCustomized="true" defaultvalue="2" /><Member Name="seen" Type="bool" IsCustomized="true" />
    <Member Name="weight" Type="float" IsCustomized="true" /><Member Name="bag" Type="vector&lt;int&gt;" IsCustomized="true" defaultvalue="2:1|2" />
    <Member Name="census" Type="int" Static="true" defaultvalue="1" /><Member Name="curfew" Type="bool" Static="true" />
    <Method Name="Code" ReturnType="behaviac::EBTStatus" />
    <Method Name="Padded" ReturnType="short"><Param Name="n" Type="short" /></Method>
    <Method Name="Finer" ReturnType="float"><Param Name="f" Type="float" /></Method>
    <Method Name="Peek" ReturnType="void"><Param Name="f" Type="const float&amp;" IsRef="true" IsConst="true" /></Method>
    <Method Name="OnPing" ReturnType="void" istask="true" />
    <Method Name="OnHit" ReturnType="void" istask="true"><Param Name="damage" Type="int" /><Param Name="force" Type="float" /></Method>
    <Method Name="OnCall" ReturnType="void" istask="true"><Param Name="who" Type="string" /><Param Name="urgent" Type="bool" /></Method>
  </agent></agents>
  <blackboards>
    <blackboard Name="Base">
      <key Name="k" Type="bool" /><key Name="n" Type="int" /><key Name="x" Type="float" /><key Name="word" Type="string" Default="hush" />
      <key Name="siren" Type="bool" Synced="true" /><key Name="wave" Type="int" Synced="true" />
    </blackboard>
    <blackboard Name="Senses" Parent="Base">
      <key Name="see" Type="bool" /><key Name="foe" Type="espalier::Object" /><key Name="goal" Type="espalier::Vector" />
    </blackboard>
  </blackboards>
</meta>`

const instance = "Star"

var tasks = []string{"OnPing", "OnHit", "OnCall"}

func bindings() []runtime.Binding {
	return []runtime.Binding{
		runtime.Bind[Actor]("Actor", runtime.Instance(instance), runtime.Action[walk, cast]("Walk"),
			runtime.Enum("Mood", map[string]Mood{"Sulky": 300, "Bored": 0, "Keen": 1, "Wild": 3}),
			runtime.Enum("Rank", map[string]Rank{"Extra": 0, "Lead": 2}),
			runtime.Enum("Gait", map[string]Gait{"Creep": 0, "Trot": 1, "Dash": 2})),
		runtime.Bind[Understudy]("Understudy"),
		runtime.ActionNode[walk, cast]("Stroll"), runtime.ConditionNode[notice, cast]("Notice"),
		runtime.DecoratorNode[fickle, cast]("Fickle"), runtime.CompositeNode[chorus, cast]("Chorus"), runtime.SelectorNode[whim, cast]("Whim"),
	}
}

// Meta returns the game's types, as an export holds them.
func Meta(t testing.TB) *meta.Meta {
	t.Helper()
	m, err := meta.Parse("troupe.meta.xml", []byte(designed))
	if err == nil {
		err = runtime.Declare(m, bindings()...)
	}
	if err == nil {
		m, err = meta.Parse("troupe"+meta.ExportSuffix, m.ExportBytes())
	}
	if err != nil {
		t.Fatal(err)
	}
	return m
}
