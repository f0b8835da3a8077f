package sketch

import (
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/scenario"
)

const scoutMeta = `<meta>
  <agents>
    <agent classfullname="Scout" base="behaviac::Agent">
      <Member Name="buddy" Type="Scout" /><Member Name="squad" Type="vector&lt;Scout&gt;" />
      <Method Name="Follow" ReturnType="behaviac::EBTStatus"><Param Name="who" Type="Scout" /></Method>
      <Method Name="Nearest" ReturnType="Scout" />
    </agent>
    <agent classfullname="Captain" base="Scout" />
    <agent classfullname="Horse" base="behaviac::Agent" />
  </agents>
  <nodes><node Name="Whistle" Kind="Action"><Param Name="times" Type="int" /></node></nodes>
  <blackboards>
    <blackboard Name="Base"><key Name="target" Type="espalier::Object" /><key Name="leader" Type="Scout" /></blackboard>
    <blackboard Name="Field" Parent="Base"><key Name="count" Type="int" Synced="true" /></blackboard>
    <blackboard Name="Camp"><key Name="count" Type="int" /><key Name="fire" Type="espalier::Vector" /></blackboard>
  </blackboards>
</meta>`

// Scout returns the types and trees that [CheckScout] needs.
func Scout(t *testing.T) (*meta.Meta, Grove) {
	t.Helper()
	m, err := meta.Parse("scout.meta.xml", []byte(scoutMeta))
	if err != nil {
		t.Fatal(err)
	}
	return m, Outlines(`
	tree chase Scout; TidyExits=true; Blackboard=Field
	  MoveTo; Target=espalier::Object @Key.Base::target; Radius=const float 1
	    @GameService; Service=Look; Key=espalier::Object @Key.Base::target; EveryTick=true
	tree whistle Scout; TidyExits=true; Blackboard=Field
	  Custom.Whistle; Arg.times=const int 2
	    @LocationGuard; Target=espalier::Object @Key.Base::target; Radius=const float 1`)
}

// CheckScout plays scenarios with keys, game stubs and commands on a library of what [Scout] returns.
func CheckScout(t *testing.T, library *runtime.Library) {
	const (
		chase  = `"tree": "chase", "stubs": {"MoveTo": ["BT_RUNNING"]}`
		idle   = `"agent": "Scout", "stubs": {"Follow": "BT_RUNNING"}`
		follow = `{"command": "Follow", "args": ["Captain"]}`
		three  = `"push": [` + follow + `, {"command": "Nearest"}, {"command": "chase"}]`
	)
	for name, c := range map[string]struct{ head, steps, want string }{
		"a service with no stub leaves its key": {chase,
			`{"set": {"target": "玩家"}}, {"expect": {"calls": ["Serve(\"Look\")", "MoveTo(玩家,1)"], "vars": {}, "values": {"target": "玩家"}}}`, ""},
		"a step replaces a service's stub": {chase, `{"stubs": {"Serve": ["a", "b"]}}, {"stubs": {"Serve": ["c", "d"]}, "expect": {"vars": {"target": "c"}}},
			{"stubs": {"Serve": null}, "expect": {"calls": ["Serve(\"Look\")", "StopMoving()"], "status": "BT_FAILURE"}}`, ""},
		"a location and a custom node": {`"tree": "whistle", "stubs": {"IsAtLocation": [false, true], "Whistle(2)": ["BT_SUCCESS"]}`,
			`{"set": {"target": "well"}, "expect": {"status": "BT_FAILURE"}}, {"expect": {"calls": ["IsAtLocation(well,1)", "Whistle(2)"]}}`, ""},
		"keys of other blackboards": {chase, `{"set": {"count": 1, "Camp::count": 2, "fire": {"x": 3}},
			"expect": {"vars": {"Field::count": 1, "Camp::count": 2, "Camp::fire": {"x": 3}}}}`, ""},
		"agents": {chase, `{"set": {"buddy": "Scout", "leader": "Captain"}, "expect": {"vars": {"buddy": "Scout", "leader": "Captain"}}}`, ""},
		"commands": {idle + `, "queue_capacity": 3`, `{` + three + `, "expect": {"calls": ["Follow(Captain)"], "queue": ["Follow(Captain)", "Nearest()", "chase()"]}},
			{"remove": ["Follow"], "pause": true, "expect": {"calls": [], "queue": ["Nearest()", "chase()"]}},
			{"clear_queue": true, "push": [` + follow + `], "pause": false, "expect": {"calls": ["Follow(Captain)"], "queue": ["Follow(Captain)"]}}`, ""},

		"another label":         {chase, `{"set": {"target": "a"}, "expect": {"values": {"target": "b"}}}`, "s.json: error: step 1, tick 1: target is a, not b"},
		"an unlisted key":       {chase, `{"set": {"Camp::count": 1}, "expect": {"vars": {}}}`, "Camp::count changed to 1"},
		"a misspelt key":        {chase, `{}, {"expect": {"values": {"targte": null}}}`, "step 2, tick 2: Scout has no property or key targte"},
		"an ambiguous key":      {idle, `{"set": {"count": 1}}`, `several blackboards have a key count; name one, as in "Camp::count"`},
		"a number for a label":  {chase, `{"set": {"target": 1}}`, "key target: the type espalier::Object takes null or a name in quotes, not 1"},
		"a label for an agent":  {chase, `{"set": {"buddy": "bob"}}`, `property buddy: an agent is given by the name of its type, such as "Scout", not "bob"`},
		"an agent of no kin":    {chase, `{"set": {"leader": "Horse"}}`, "the type Scout is needed, not Horse"},
		"an agent in a list":    {chase, `{"set": {"squad": ["Scout"]}}`, "can only be null"},
		"an agent from a stub":  {`"agent": "Scout", "stubs": {"Nearest": ["Scout"]}`, `{"push": [{"command": "Nearest"}]}`, "can only be null"},
		"a task with no stub":   {`"tree": "chase"`, `{"set": {"target": "a"}}`, "no stub for MoveTo(a,1)"},
		"a misspelt later stub": {chase, `{"stubs": {"Moveto": []}}`, "step 1, tick 1: the stub of Moveto"},
		"another queue":         {idle, `{` + three + `, "expect": {"queue": []}}`, "the queue is [Follow(Captain) chase()], not []"},
		"an unknown command":    {idle, `{"push": [{"command": "Fly"}]}`, "step 1, tick 1: the command Fly is no method, and cannot run as a tree"},
		"no command":            {idle, `{"push": [{}]}`, "a push names no command"},
		"too many arguments":    {idle, `{"push": [{"command": "chase", "args": [1]}]}`, "chase takes 0 arguments, but is given 1"},
		"a wrong argument":      {idle, `{"push": [{"command": "Follow", "args": [1]}]}`, "argument who of Follow"},
		"nothing to remove":     {idle, `{"remove": ["Follow"]}`, `"Follow" cannot be removed: the queue is []`},
		"no room at all":        {idle + `, "queue_capacity": 0`, `{}`, "s.json:1: error: queue_capacity cannot be 0"},
		"an unknown agent type": {`"agent": "Ghost"`, `{}`, "Ghost"},
	} {
		s, err := scenario.Parse("s.json", []byte(`{`+c.head+`, "steps": [`+c.steps+`]}`))
		if err == nil {
			err = s.Run(library)
		}
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s:\ngot  %v\nwant %s", name, err, c.want)
		}
	}
}
