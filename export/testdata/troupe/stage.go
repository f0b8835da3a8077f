package troupe

import (
	"fmt"
	"reflect"
	goruntime "runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/exported"
)

// stage plays one tree on an actor, an understudy and a stub. All that happens to them follows from its dice.
type stage struct {
	dice
	t    *testing.T
	tree *exported.Tree
	// rough is set if game code may panic and meddle.
	rough bool
	// libraries are the one in use and the one that a snapshot moves the agents to. home is where they started.
	libraries [2]*runtime.Library
	home      *runtime.Library
	patches   fstest.MapFS
	world     *runtime.World
	actors    []*Actor
	objects   map[uint64]any
	// inspections are the functions that stop those under way.
	inspections []func()
	// log holds what has happened in this tick.
	log []string
	// calledByGenerated is set once the stack of a call has shown generated code.
	calledByGenerated bool
}

func (s *stage) note(format string, args ...any) { s.log = append(s.log, fmt.Sprintf(format, args...)) }

func (s *stage) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatalf("%s: %v", s.tree.Name, err)
	}
}

// generatedModule starts the names of generated functions.
const generatedModule = "example.com/"

func (s *stage) noteCaller() {
	var callers [32]uintptr
	s.calledByGenerated = s.calledByGenerated || slices.ContainsFunc(callers[:goruntime.Callers(2, callers[:])], func(pc uintptr) bool {
		return strings.HasPrefix(goruntime.FuncForPC(pc-1).Name(), generatedModule)
	})
}

func (s *stage) newWorld() {
	s.world = s.libraries[0].NewWorld(runtime.Options{
		Seed: s.Uint64(),
		Log:  func(agent *runtime.Agent, text string) { s.note("%v logs %s", agent, text) },
		Stub: func(call runtime.Call) (meta.Value, error) {
			s.note("%v calls %v at %v", call.Agent, call, call.Place)
			return s.value(call.Method.Result), nil
		},
	})
}

func (s *stage) open() {
	s.newWorld()
	lead, understudy := &Actor{}, &Understudy{}
	s.actors, s.objects = []*Actor{lead, &understudy.Actor}, map[uint64]any{}
	for i, object := range []any{lead, understudy} {
		a, tree := s.actors[i], s.tree.Name
		if i == 0 && s.tree.AgentType != "Actor" {
			tree = partName(0)
		}
		a.stage, a.Buddy = s, lead
		s.fill(reflect.ValueOf(&a.Traits).Elem())
		agent, err := s.world.Spawn(object, tree)
		s.must(err)
		a.id, s.objects[agent.ID()] = agent.ID(), object
	}
	s.must(s.world.SetInstance(instance, understudy))
	if s.oneIn(4) {
		_, err := s.world.SpawnStub("", s.tree.Name)
		s.must(err)
	}
}

// anyActor may return nil.
func (s *stage) anyActor() *Actor { return pick(s.dice, s.actors[0], s.actors[0], s.actors[1], nil) }

func (s *stage) stirTraits(a *Actor) {
	for _, field := range reflect.ValueOf(&a.Traits).Elem().Fields() {
		if s.oneIn(2) {
			s.fill(field)
		}
	}
}

// stirVariables writes some of those that the runtime stores.
func (s *stage) stirVariables(agent *runtime.Agent) {
	if agent == nil {
		return
	}
	for _, v := range agent.Variables() {
		var value any
		switch {
		case !v.Local && !v.Custom && !v.Static && v.Key == nil, !s.oneIn(3):
			continue
		case v.Name == fewLocal:
			value = s.IntN(5) - 1
		case v.Type.Kind.IsReference():
			value = pick(s.dice, s.objects[1], s.objects[2], nil)
		default:
			value = s.value(v.Type)
		}
		s.must(agent.Set(v.Name, value))
	}
}

// order is something that a game tells an agent, between its ticks or within one.
func (s *stage) order(agent *runtime.Agent) {
	part := s.IntN(partCount)
	var args []any
	for _, p := range agent.Type().Method(taskOf(part)).Params {
		args = append(args, s.value(p.Type))
	}
	tracer := func(trace runtime.Trace) { s.note("%v traces %v", agent, trace) }
	switch s.IntN(14) {
	case 0:
		s.note("%v is reset: %v", agent, agent.Reset())
	case 1:
		s.note("%v starts over: %v", agent, agent.SetTree(s.tree.Name))
	case 2:
		s.note("%v is given %s: %v", agent, partName(part), agent.PushTree(partName(part)))
	case 3:
		pushed, err := agent.Queue().Push(partName(part), s.IntN(2), args...)
		s.note("%v is commanded %s: %v %v", agent, partName(part), pushed, err)
	case 4:
		agent.SetTracer(tracer)
		s.note("%v is traced", agent)
	case 5:
		s.inspections = append(s.inspections, agent.Inspect(tracer))
		s.note("%v is inspected", agent)
	default:
		s.note("%v is fired %s%v: %v", agent, taskOf(part), args, agent.Fire(taskOf(part), args...))
	}
}

// meddle gives an order from within a tick, or ticks another agent there.
func (s *stage) meddle(a *Actor) {
	if !s.rough {
		return
	}
	if other := s.world.Agent(3 - a.id); other != nil && s.oneIn(4) {
		s.tickAgent(other)
	} else if agent := s.world.Agent(a.id); agent != nil && s.oneIn(2) {
		s.order(agent)
	}
}

func (s *stage) tickAgent(agent *runtime.Agent) {
	status, err := agent.Tick()
	s.note("%v ticks: %v %v", agent, status, err)
}

// move takes the world to the other library by a snapshot.
func (s *stage) move() {
	s.note("the world is moved")
	snapshot, err := s.world.Snapshot(runtime.SnapshotOptions{})
	s.must(err)
	s.libraries[0], s.libraries[1] = s.libraries[1], s.libraries[0]
	s.newWorld()
	s.must(s.world.Restore(snapshot, runtime.RestoreOptions{Adapt: true, Object: func(id uint64, _ string) any { return s.objects[id] }}))
}

// patch reloads with a file that takes the place of the tree, for which there is no code, or else without it.
func (s *stage) patch() {
	file := s.tree.Name + string(exported.XML)
	if s.patches[file] != nil {
		delete(s.patches, file)
	} else {
		edited := *s.tree
		edited.Locals = append(slices.Clone(edited.Locals), exported.Local{Name: "unused", Type: "int", Value: "0"})
		data, err := exported.XML.Encode(&edited)
		s.must(err)
		s.patches[file] = &fstest.MapFile{Data: data}
	}
	s.note("the tree is reloaded; patched: %t", s.patches[file] != nil)
	for _, library := range s.libraries {
		_, err := library.Reload()
		s.must(err)
	}
}

// tick makes one frame with what comes before it, and returns all that can be seen of it.
func (s *stage) tick() []string {
	for _, stop := range s.inspections {
		stop()
	}
	s.log, s.inspections = nil, nil
	// Agents come back to the first form sooner than they leave it.
	if away := len(s.patches) > 0; s.oneIn(40) || away && s.oneIn(2) {
		s.patch()
	}
	if away := s.libraries[0] != s.home; s.oneIn(20) || away && s.oneIn(2) {
		s.move()
	}
	s.world.Advance(time.Duration(s.IntN(250)) * time.Millisecond)
	for _, agent := range s.world.Agents() {
		if s.oneIn(2) {
			agent.SetTracer(nil)
			s.stirVariables(agent)
		}
		if s.oneIn(5) {
			s.order(agent)
		}
	}
	if a := s.anyActor(); a != nil && s.oneIn(2) {
		s.stirTraits(a)
		a.Buddy = s.anyActor()
	}
	if s.oneIn(3) {
		s.note("the world ticks: %v", s.world.Tick())
	} else {
		for _, agent := range s.world.Agents() {
			s.tickAgent(agent)
		}
	}
	return s.state()
}

func (s *stage) state() []string {
	for _, a := range s.actors {
		s.note("%v has %v %v %v %+v", a, a.Buddy, a.level, a.morale, a.Traits)
	}
	for _, agent := range s.world.Agents() {
		s.note("%v runs %v", agent, agent.Running())
	}
	snapshot, err := s.world.Snapshot(runtime.SnapshotOptions{})
	s.must(err)
	return append(s.log, string(snapshot))
}

// close despawns the agents, which ends whatever they were running.
func (s *stage) close() []string {
	s.log = nil
	for _, agent := range s.world.Agents() {
		s.note("%v is despawned: %v", agent, agent.Despawn())
	}
	return s.log
}
