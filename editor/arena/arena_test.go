package arena_test

import (
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/espalier-bt/espalier/assets"
	"github.com/espalier-bt/espalier/editor/arena"
	"github.com/espalier-bt/espalier/editor/preview"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/workspace"
)

const observers = "sentry/observers"

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func example(t testing.TB) *workspace.Workspace {
	t.Helper()
	w, err := workspace.CreateFrom(t.TempDir(), assets.Example())
	check(t, err)
	return w
}

// A play is a run in an arena.
type play struct {
	*arena.Arena
	t       testing.TB
	session *preview.Session
}

func start(t testing.TB, w *workspace.Workspace, tree string) play {
	t.Helper()
	a, err := arena.Load(w, tree)
	check(t, err)
	session, problems := preview.Start(w, tree, preview.Options{Stage: a})
	check(t, problems.Err())
	a.Join(session)
	return play{a, t, session}
}

// edit changes a tree's saved set-up.
func edit(t *testing.T, w *workspace.Workspace, tree string, change func(arena.Setup) arena.Setup) {
	t.Helper()
	a, err := arena.Load(w, tree)
	check(t, err)
	_, err = a.Change(change(a.Setup()))
	check(t, err)
}

func (p play) body(name string) arena.Body { return *p.At(p.Tick()).Find(name) }

func (p play) steps(ticks int) {
	for range ticks {
		p.session.Step()
	}
}

// until steps until something is true of a body, and returns how many ticks that took.
func (p play) until(name, what string, holds func(arena.Body) bool) (ticks int) {
	p.t.Helper()
	for ; !holds(p.body(name)); ticks++ {
		if p.session.Step(); ticks > 400 {
			p.t.Fatalf("%s never %s: %+v", name, what, p.body(name))
		}
	}
	return ticks
}

func (p play) putBefore(name string, distance float64) {
	b := p.body(name)
	p.Place("player", arena.Pose{Point: b.Ahead(b.Heading, distance)})
}

func (p play) value(variable string) string {
	p.t.Helper()
	v, err := p.session.World().Agents()[0].Get(variable)
	check(p.t, err)
	return v.Phrase()
}

func (p play) errors() (all []string) {
	for _, frame := range p.session.Poll().Frames {
		for _, event := range frame.Events {
			if event.Kind == runtime.Failed {
				all = append(all, event.Name)
			}
		}
	}
	return all
}

func doing(errand arena.Errand, name string) func(arena.Body) bool {
	return func(b arena.Body) bool { return b.Doing[errand].Busy && b.Doing[errand].Name == name }
}

func TestBothSentriesPatrolChaseAndSearch(t *testing.T) {
	for _, tree := range []string{observers, "sentry/conditional_aborts"} {
		p := start(t, example(t), tree)
		for _, post := range []string{"gate", "tower", "gate"} {
			p.until("guard", "reaches "+post, func(b arena.Body) bool {
				if doing(arena.Moving, "player")(b) {
					t.Fatalf("%s sees the player from its beat", tree)
				}
				return b.Distance(p.body(post).Point) < 0.51
			})
		}
		p.until("guard", "leaves", doing(arena.Moving, "tower"))
		p.putBefore("guard", -3)
		if p.steps(4); p.value("target") != "null" {
			t.Errorf("%s sees behind its back", tree)
		}
		p.putBefore("guard", 4)
		p.until("guard", "chases", doing(arena.Moving, "player"))
		p.until("guard", "attacks", doing(arena.Animating, "attack"))
		seen := p.body("player").Point
		p.Place("player", arena.Pose{Point: arena.Point{X: 50}})
		if p.until("guard", "searches", doing(arena.Animating, "look_around")); p.body("guard").Distance(seen) > 1.01 {
			t.Errorf("%s searches at %v, not at %v", tree, p.body("guard").Point, seen)
		}
		p.until("guard", "patrols again", doing(arena.Moving, "gate"))
		if said := p.errors(); said != nil {
			t.Error(said)
		}
	}
}

func TestErrandsTakeTheTimeThatIsSetUp(t *testing.T) {
	w := example(t)
	edit(t, w, observers, func(s arena.Setup) arena.Setup {
		guard := *s.Find("guard")
		guard.Pose, guard.Speed, guard.TurnRate = arena.Pose{Point: s.Find("gate").Ahead(180, 4.5), Heading: 90}, 2, 100
		return s.With("guard", guard)
	})
	p := start(t, w, observers)
	// The turn ends within 10 degrees, and the walk, which begins in that tick, within half a unit.
	if ticks := p.until("guard", "walks", doing(arena.Moving, "gate")); ticks != 8 {
		t.Errorf("80 degrees at 100 a second took %d ticks", ticks)
	}
	if ticks := 1 + p.until("guard", "arrives", func(b arena.Body) bool { return !b.Doing[arena.Moving].Busy }); ticks != 20 {
		t.Errorf("4 units at 2 a second took %d ticks", ticks)
	}
	p.putBefore("guard", 0.9)
	p.until("guard", "attacks", doing(arena.Animating, "attack"))
	if p.steps(4); math.Abs(float64(p.body("guard").Doing[arena.Animating].Progress)-0.5) > 0.01 {
		t.Errorf("0.4 s into 0.8 s: %+v", p.body("guard").Doing[arena.Animating])
	}
}

func TestTheBossDoesItsCustomTaskAndTheTankLoadsAtItsDepot(t *testing.T) {
	w := example(t)
	boss := start(t, w, "boss/boss")
	boss.putBefore("ogre", 5)
	boss.until("ogre", "stomps", doing(arena.Animating, "stomp"))
	check(t, boss.session.Set("health", "40"))
	boss.until("ogre", "summons", doing(arena.Working, "Summon"))
	if ticks := boss.until("ogre", "ends", func(b arena.Body) bool { return !b.Doing[arena.Working].Busy }); ticks != 20 {
		t.Errorf("a task of 2 s took %d ticks", ticks)
	}

	tank := start(t, w, "tank/tank")
	tank.putBefore("tank", 10)
	tank.until("tank", "goes for shells", doing(arena.Moving, "depot"))
	tank.until("tank", "loads", func(arena.Body) bool { return tank.value("shells") == "1" })
	tank.Place("depot", arena.Pose{Point: arena.Point{X: 9, Y: 9}})
	if tank.steps(15); tank.value("shells") != "1" {
		t.Errorf("away from its depot the tank has loaded %s shells", tank.value("shells"))
	}
}

func TestSensorsWritePropertiesAndOneThatCannotIsLoggedOnce(t *testing.T) {
	w := example(t)
	edit(t, w, "guard", func(arena.Setup) arena.Setup {
		guard := arena.NewThing(arena.Agent, "guard", arena.Point{})
		guard.Sensors = []arena.Sensor{
			{Outlet: arena.Outlet{Variable: "health"}, Sense: arena.Distance},
			{Outlet: arena.Outlet{Variable: "stamina"}, Sense: arena.Position},
		}
		return arena.Setup{guard, arena.NewThing(arena.Player, "far", arena.Point{X: 30}), arena.NewThing(arena.Player, "near", arena.Point{X: 3, Y: 4})}
	})
	p := start(t, w, "guard")
	if p.steps(3); p.value("health") != "5" {
		t.Errorf("the nearest player is %s away", p.value("health"))
	}
	if said := p.errors(); len(said) != 1 || !strings.Contains(said[0], "stamina cannot give the type int") {
		t.Errorf("the log has %q", said)
	}
}

func TestAMethodWalksToTheMarkerThatItsArgumentNames(t *testing.T) {
	w := example(t)
	edit(t, w, "guard", func(arena.Setup) arena.Setup {
		guard := arena.NewThing(arena.Agent, "guard", arena.Point{})
		guard.Sensors = []arena.Sensor{{Outlet: arena.Outlet{Method: "MoveTo"}, Sense: arena.Walk}}
		return arena.Setup{guard, arena.NewThing(arena.Marker, "Gate", arena.Point{X: 5}), arena.NewThing(arena.Marker, "Tower", arena.Point{Y: 5})}
	})
	p := start(t, w, "guard")
	p.until("guard", "leaves the gate", doing(arena.Moving, "Tower"))
	if at := p.body("guard").Point; math.Abs(at.X-4.5) > 0.3 {
		t.Errorf("it has turned back at %v", at)
	}
	check(t, p.session.Set("alertness", "99"))
	if p.steps(1); p.body("guard").Doing[arena.Moving].Busy {
		t.Error("the walk outlasts its node")
	}
}

func TestOneSentrysAlarmBringsAnother(t *testing.T) {
	w := example(t)
	first := start(t, w, observers)
	other := *first.Setup().Find("guard")
	other.Name, other.Point, other.Tree = "other", arena.Point{X: -15, Y: 15}, "sentry/conditional_aborts"
	other.Sensors = other.Sensors[2:]
	if restart, err := first.Change(first.Setup().With("", other)); !restart || err != nil {
		t.Fatalf("a new agent: restart %v, %v", restart, err)
	}
	p := start(t, w, observers)
	p.putBefore("guard", 4)
	p.until("other", "comes to help", doing(arena.Moving, "player"))
	if p.session.Watch(p.body("other").ID); p.session.Watched() == p.body("guard").ID {
		t.Error("the second agent cannot be watched")
	}
}

func TestARewindRepeatsDragsAndThePastCanBeShown(t *testing.T) {
	p := start(t, example(t), observers)
	scenes := []arena.Scene{p.At(0)}
	for tick := 1; tick <= 300; tick++ {
		switch tick {
		case 40, 170:
			p.putBefore("guard", 4)
		case 70, 200:
			p.Place("player", arena.Pose{Point: arena.Point{X: 20}})
		case 120:
			guard := *p.Setup().Find("guard")
			guard.Speed = 5
			_, err := p.Change(p.Setup().With("guard", guard))
			check(t, err)
		}
		p.steps(1)
		scenes = append(scenes, p.At(p.Tick()))
	}
	for _, tick := range []int64{290, 175, 125, 60, 45, 3, 0} {
		if diff := cmp.Diff(scenes[tick], p.At(tick), cmpopts.EquateApprox(0, 0.01), cmpopts.IgnoreFields(arena.Activity{}, "Ticks", "Last")); diff != "" {
			t.Errorf("tick %d is shown otherwise:\n%s", tick, diff)
		}
		check(t, p.session.Rewind(tick))
		if diff := cmp.Diff(scenes[tick], p.At(p.Tick()), cmpopts.IgnoreFields(arena.Body{}, "Thing")); diff != "" {
			t.Errorf("after a rewind to tick %d:\n%s", tick, diff)
		}
	}
	if p.Join(p.session); p.body("guard").Thing.Speed != 5 {
		t.Error("the rewind has undone a change of the set-up")
	}
}

func TestSetUpsAreSavedAndBadOnesRefused(t *testing.T) {
	w := example(t)
	edit(t, w, observers, func(s arena.Setup) arena.Setup {
		return s.With("gate", arena.NewThing(arena.Marker, "door", arena.Point{X: 1})).Without("tower")
	})
	a, err := arena.Load(w, observers)
	check(t, err)
	setup := a.Setup()
	if sensors := setup.Find("guard").Sensors; len(sensors) != 3 || sensors[2].Of != "door" {
		t.Errorf("the sensors are %+v", sensors)
	}
	for want, bad := range map[string]arena.Setup{
		"has that name":  setup.With("", *setup.Find("door")),
		"needs an agent": setup.Without("guard"),
		"million units":  setup.With("door", arena.NewThing(arena.Marker, "door", arena.Point{X: math.NaN()})),
		"speed":          setup.With("", arena.Thing{Name: "idler", Kind: arena.Agent}),
	} {
		if _, err := a.Change(bad); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}

	damaged := []byte(`{"version": 1, "arena": {"guard": [{"name": "g", "kind": "agent", "sped": 2}]}}`)
	check(t, os.WriteFile(preview.SetupPath(w), damaged, 0o600))
	a, err = arena.Load(w, "guard")
	if err == nil || !strings.Contains(err.Error(), "sped") || !strings.Contains(err.Error(), "castle.preview.json") {
		t.Errorf("got %v", err)
	}
	_, err = a.Change(setup)
	if left, _ := os.ReadFile(preview.SetupPath(w)); err == nil || !slices.Equal(left, damaged) {
		t.Errorf("the damaged arena was replaced (%v)", err)
	}
}

func TestTheSuggestedArenaPlaysAtOnce(t *testing.T) {
	w := example(t)
	doc, err := w.Tree(observers)
	check(t, err)
	if got := arena.NeedsOf(doc).Performances; !slices.Equal(got, []string{"attack", "look_around"}) {
		t.Errorf("the animations are %v", got)
	}
	edit(t, w, observers, func(arena.Setup) arena.Setup { return arena.Suggest(doc, "player") })
	p := start(t, w, observers)
	p.until("observers", "patrols", doing(arena.Moving, "tower"))
	p.putBefore("observers", 4)
	p.until("observers", "chases", doing(arena.Moving, "player"))
}
