package runtime_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/testdata/sketch"
)

// watchman implements every interface of the game tasks. He walks along x, one unit a tick, and turns 45 degrees a tick.
type watchman struct {
	Owned     bool
	at        runtime.Vector
	heading   float64
	blocked   bool
	animation int
	did       []string
	serve     func(runtime.Service)
}

func (w *watchman) note(format string, args ...any) {
	w.did = append(w.did, fmt.Sprintf(format, args...))
}

func (w *watchman) Position() runtime.Vector { return w.at }
func (w *watchman) StopMoving()              { w.note("halt") }
func (w *watchman) StopRotating()            { w.note("steady") }
func (w *watchman) StopAnimation(n string)   { w.note("cut(%s)", n) }
func (w *watchman) StopTask(name string)     { w.note("drop(%s)", name) }

func (w *watchman) RunService(s runtime.Service) { w.serve(s) }

func (w *watchman) Do(what string) runtime.Status {
	w.note("%s", what)
	return runtime.Running
}

func (w *watchman) MoveToward(target runtime.Vector, _ float32) runtime.Status {
	if w.blocked {
		return runtime.Failure
	}
	w.at.X += float32(math.Copysign(1, float64(target.X-w.at.X)))
	w.note("x=%v", w.at.X)
	return runtime.Running
}

func (w *watchman) Facing() runtime.Vector {
	y, x := math.Sincos(w.heading * math.Pi / 180)
	return runtime.Vector{X: float32(3 * x), Y: float32(3 * y)}
}

func (w *watchman) RotateToward(runtime.Vector) runtime.Status {
	w.heading += 45
	w.note("%v°", w.heading)
	return runtime.Running
}

func (w *watchman) StartAnimation(name string, looping bool) bool {
	w.animation = 2
	w.note("play(%s,%t)", name, looping)
	return name != "unknown"
}

func (w *watchman) IsAnimating(string) bool {
	w.animation--
	return w.animation >= 0
}

func (w *watchman) RunTask(name, data string, first bool) runtime.Status {
	if w.note("%s(%s,%t)", name, data, first); w.blocked {
		return runtime.Success
	}
	return runtime.Running
}

// post runs a grove on a watchman.
type post struct {
	t *testing.T
	*watchman
	library *runtime.Library
	world   *runtime.World
	agent   *runtime.Agent
}

func newPost(t *testing.T, trees grove) *post {
	t.Helper()
	p := &post{t: t, watchman: &watchman{}}
	var err error
	p.library, err = runtime.NewLibrary(sentryMeta(), sourceOf(trees), runtime.Bind[watchman]("Sentry"))
	p.must(err)
	p.world = p.library.NewWorld(runtime.Options{})
	p.agent, err = p.world.Spawn(p.watchman, "main")
	p.must(err)
	return p
}

func postOf(t *testing.T, tree sketch.Node) *post {
	return newPost(t, grove{}.Plant("main", tree, nil))
}

func (p *post) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// does makes one tick of a second for each part of want, which ends in the tree's result unless that is Running.
func (p *post) does(want string) {
	p.t.Helper()
	var ticks []string
	for range strings.Count(want, "|") + 1 {
		status, err := p.agent.Tick()
		if p.must(err); status != runtime.Running {
			p.note("%s", status)
		}
		p.world.Advance(time.Second)
		ticks, p.did = append(ticks, strings.Join(p.did, " ")), nil
	}
	if got := strings.Join(strings.Fields(strings.Join(ticks, " | ")), " "); got != want {
		p.t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func keyOf[T any](p *post, name string) runtime.Key[T] {
	p.t.Helper()
	key, err := runtime.NewKey[T](p.library, "Senses", name)
	p.must(err)
	return key
}

const toPost = "Target=espalier::Vector post"

func TestMoveTo(t *testing.T) {
	p := postOf(t, class("MoveTo; Radius=const float 1; "+toPost+"; "+seconds("Timeout", 3)))
	p.does("success")
	target := keyOf[runtime.Vector](p, "post")
	target.Set(p.agent, runtime.Vector{X: 3})
	p.does("x=1 | x=2 | halt success")
	target.Set(p.agent, runtime.Vector{X: 50})
	p.does("x=3 | x=4 | x=5 | x=6 halt failure | x=7")
	p.blocked = true
	p.does("failure")
}

func TestMoveToFollowsAnObject(t *testing.T) {
	p := postOf(t, class("MoveTo; Target=espalier::Object foe"))
	p.does("failure")
	foe, quarry := keyOf[any](p, "foe"), &watchman{at: runtime.Vector{X: 9}}
	foe.Set(p.agent, quarry)
	p.does("x=1")
	quarry.at.X = -9
	p.does("x=0")
	other, err := p.world.Spawn(&watchman{at: runtime.Vector{X: -5}}, "")
	p.must(err)
	foe.Set(p.agent, other)
	p.does("x=-1")
	foe.Set(p.agent, nil)
	p.does("halt failure")
	foe.Set(p.agent, "a rumour")
	_, err = p.agent.Tick()
	wantError(t, err, "Sentry#1, tree main, MoveTo #1", "foe", "runtime.Locator")
}

func TestRotateTo(t *testing.T) {
	p := postOf(t, class("RotateTo; Target=const espalier::Vector {x=-1;y=5;z=0;}; Precision=const float 12"))
	p.does("45° | 90° | steady success | success")
}

func TestIsAtLocation(t *testing.T) {
	near := class("LocationGuard; Radius=const float 2; ObserverAborts=LowerPriority; Target=const espalier::Vector {x=4;y=0;z=0;}")
	p := postOf(t, sel(action("A", near), class("MoveTo; Target=const espalier::Vector {x=9;y=0;z=0;}")))
	p.does("x=1 | x=2 | halt A")
	postOf(t, action("A", class("LocationGuard; Inverse=true; "+toPost))).does("failure")
}

func TestPlayAnimation(t *testing.T) {
	postOf(t, class(`PlayAnimation; Animation=const string "wave"`)).does("play(wave,false) | | success | play(wave,false)")
	postOf(t, class(`PlayAnimation; Animation=const string "unknown"`)).does("play(unknown,false) failure")
	postOf(t, class("PlayAnimation; Looping=true")).does("play(idle,true) | | | |")
}

func TestCustomTask(t *testing.T) {
	p := postOf(t, class(`CustomTask; TaskName=Dig; Data=const string "deep"`))
	p.does("Dig(deep,true) | Dig(deep,false)")
	p.blocked = true
	p.does("Dig(deep,false) success | Dig(deep,true) success")
}

func TestAnAbortedTaskTellsTheGameToStopOnce(t *testing.T) {
	far := "Target=const espalier::Vector {x=-99;y=1;z=0;}"
	for task, want := range map[string]string{
		"MoveTo; " + far: "halt", "RotateTo; " + far: "steady", "PlayAnimation": "cut(idle)", "CustomTask; TaskName=Dig": "drop(Dig)",
	} {
		for how, abort := range map[string]func(*post) error{
			"an observer": func(p *post) error { return p.agent.Set("k", true) },
			"a reset":     func(p *post) error { return p.agent.Reset() },
			"a despawn":   func(p *post) error { return p.agent.Despawn() },
		} {
			p := postOf(t, class(task, guard("k", self, "Operator=NotSet")))
			p.must(p.world.Tick())
			p.must(abort(p))
			p.must(p.world.Tick())
			if got := strings.Count(strings.Join(p.did, " "), want); got != 1 {
				t.Errorf("%s, stopped by %s: %q", task, how, p.did)
			}
		}
	}
}

func TestAnAgentWithoutTheInterfacesIsRefusedAtLoad(t *testing.T) {
	type statue struct{}
	tree := seq(class("GameService; Service=Look"), class("LocationGuard; "+toPost),
		class("MoveTo; "+toPost), class("RotateTo; "+toPost), class("PlayAnimation"), class("CustomTask; TaskName=Dig"))
	library, err := runtime.NewLibrary(sentryMeta(), sourceOf(grove{}.Plant("main", tree, nil)), runtime.Bind[statue]("Sentry"))
	if err == nil {
		err = library.Load("main")
	}
	wantError(t, err, "MoveTo #4", "*runtime_test.statue does not implement runtime.Mover",
		"runtime.Rotator", "runtime.Animator", "runtime.TaskRunner", "runtime.ServiceRunner", "runtime.Locator")
}

func TestAGameServiceGetsTheAgentTreeAndKey(t *testing.T) {
	p := postOf(t, sel(class("GameService; Service=Look; Key=bool see; "+seconds("Interval", 2)), action("A", guard("see", lower)), action("B")))
	see := keyOf[bool](p, "see")
	p.serve = func(s runtime.Service) {
		p.note("%s(%s,%s,%s)", s.Name, s.Agent, s.Tree, s.Key)
		see.Set(s.Agent, p.world.Now() > 0)
	}
	p.does("Look(Sentry#1,main,see) B | B | Look(Sentry#1,main,see) A")
}

func TestSetTasks(t *testing.T) {
	p := postOf(t, seq(class("SetBool; Opl=bool k"), class("SetFloat; Opl=float x; Opr=const float 1.5"), class("SetInt; Opl=int m; Opr=const int 4"),
		class(`SetString; Opl=string word; Opr=const string "站住"`), class("SetVector; Opl=espalier::Vector post; Opr=const espalier::Vector {x=1;y=2;z=3;}"),
		class("SetInt; Opl=int n; Random=true; Opr=const int -1; Max=const int 2")))
	n, counts := keyOf[int](p, "n"), map[int]int{}
	for range 2000 {
		p.must(p.world.Tick())
		counts[n.Get(p.agent)]++
	}
	for value := -1; value <= 2; value++ {
		if len(counts) != 4 || counts[value] < 430 || counts[value] > 570 {
			t.Fatalf("the draws were %v", counts)
		}
	}
	got := fmt.Sprintln(keyOf[bool](p, "k").Get(p.agent), keyOf[float64](p, "x").Get(p.agent), keyOf[int32](p, "m").Get(p.agent),
		keyOf[string](p, "word").Get(p.agent), keyOf[runtime.Vector](p, "post").Get(p.agent))
	if got != "true 1.5 4 站住 {1 2 3}\n" {
		t.Errorf("the keys hold %s", got)
	}
}

func TestStubsStandInForTheGameTasks(t *testing.T) {
	sketch.Reaction{Tree: sel(seq(guard("k", self, "Operator=NotSet"),
		class("MoveTo; Target=espalier::Object foe", class("LocationGuard; Inverse=true; Target=espalier::Object foe")),
		class("RotateTo; "+toPost), class(`CustomTask; TaskName=Dig`), class("PlayAnimation; Looping=true")), action("B")),
		Stimuli: "foe=wolf | | k=true",
		Want:    `IsAtLocation(wolf,1) MoveTo(wolf,0.5) | MoveTo(wolf,0.5) RotateTo({x=0;y=0;z=0;},10) CustomTask("Dig","") PlayAnimation("idle",true) | StopAnimation("idle") +B`,
		Script:  script{"MoveTo": "run ok", "RotateTo": "ok", "CustomTask": "ok", "PlayAnimation": "ok"},
	}.Check(t)
}

func TestPlansUseKeysGuardsAndGameTasks(t *testing.T) {
	plan := func(attachments ...sketch.Node) sketch.Node {
		return class("Task; IsHTN=true",
			class("Method", seq(class("Action; Method=Do(\"A\")", class("Effector; Operator=Assign; Opl=bool k; Opr2=const bool true")), action("B", guard("a", none)))),
			class("Method", seq(
				class("MoveTo; Target=const espalier::Vector {x=1;y=0;z=0;}", class("Effector; Operator=Assign; Opl=bool b; Opr2=const bool true")),
				action("C", append(attachments, guard("b", none), guard("k", none, "Operator=NotSet"))...))))
	}
	p := postOf(t, plan())
	p.does("x=1")
	if keyOf[bool](p, "k").Get(p.agent) || keyOf[bool](p, "b").Get(p.agent) {
		t.Error("planning has written to the real keys")
	}
	p.does("halt C")
	_, err := postOf(t, plan(guard("c", self))).agent.Tick()
	wantError(t, err, "Action #1002", "inside a planned task")
}

func TestAGamesVectorIsDeclaredAsTheBuiltInOne(t *testing.T) {
	type scout struct{ Home runtime.Vector }
	m := meta.New()
	if err := runtime.Declare(m, runtime.Bind[scout]("Scout")); err != nil || len(m.Structs) > 0 || m.Agent("Scout").Member("Home").Type != meta.Vector {
		t.Errorf("declared as %s (%v)", m.Bytes(), err)
	}
}

func TestTheMethodsOfTheGameTasksAreNotDeclared(t *testing.T) {
	m := meta.New()
	err := runtime.Declare(m, runtime.Bind[watchman]("Sentry"))
	var names []string
	for _, method := range m.Agent("Sentry").Methods {
		names = append(names, method.Name)
	}
	if got := fmt.Sprint(names, m.Structs, err); got != "[Do Facing Position] [] <nil>" {
		t.Errorf("declared %s", got)
	}
}
