package meta_test

import (
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/meta"
)

var castleWithBlackboards = strings.Replace(castle, "</meta>", `  <blackboards>
    <blackboard Name="Chase" Parent="Senses">
      <key Name="quarry" Type="Guard*" />
      <key Name="hp" Type="float" Default="2.5" Mine="kept" />
    </blackboard>
    <blackboard Name="Senses" Desc="What is noticed.">
      <key Name="alarm" Type="bool" Synced="true" Category="Shared" />
      <key Name="seenAt" Type="espalier::Vector" Default="{x=1;y=2;z=0;}" />
    </blackboard>
  </blackboards>
</meta>`, 1)

func TestKeysAreOperandsLikeAnyOther(t *testing.T) {
	m := parse(t, castleWithBlackboards)
	scope := meta.Scope{Meta: m, Agent: m.Agent("Guard"), Blackboard: m.Blackboard("Chase")}
	for text, want := range map[string]string{
		"bool @Key.Chase::alarm":          "bool @Key.Senses::alarm",
		"bool alarm":                      "bool @Key.Senses::alarm",
		"int @Key.Chase::hp":              "float @Key.Chase::hp",
		"int hp":                          "int Self.town::Person::hp",
		"int quarry.Guard::hp":            "int quarry.town::Person::hp",
		`Say("a",float @Key.Chase::hp)`:   `Self.town::Person::Say("a",float @Key.Chase::hp)`,
		"bool @Key.Chase::alarn":          "the blackboard Chase has no key alarn (did you mean alarm?)",
		"espalier::Vector @Key.X::seenAt": "espalier::Vector @Key.Senses::seenAt",
	} {
		o, err := scope.Parse(text, nil)
		got := o.String()
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s is read as %s, want %s", text, got, want)
		}
	}
	if first := scope.Candidates()[0]; first.Phrase() != "alarm" || !first.Variable.Key.Synced {
		t.Errorf("the first candidate is %s", first)
	}
	if string(m.Bytes()) != castleWithBlackboards {
		t.Errorf("written as\n%s", m.Bytes())
	}
}

func TestFaultyBlackboardsAreReported(t *testing.T) {
	for edit, want := range map[[2]string]string{
		{`Name="Senses"`, `Name="Senses" Parent="Chase"`}: "derives from itself",
		{`Parent="Senses"`, `Parent="Sense"`}:             "the parent Sense of the blackboard Chase",
		{`key Name="quarry"`, `key Name="alarm"`}:         "Chase::alarm is declared twice",
		{`Default="2.5" Mine`, `Default="2,5" Mine`}:      "the default of hp",
	} {
		m := parse(t, strings.Replace(castleWithBlackboards, edit[0], edit[1], 1))
		if got := m.Link().Error(); !strings.Contains(got, want) || len(m.Blackboard("Chase").AllKeys()) == 0 {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
