package runtime_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/exported"
)

// reload expects the given trees to be swapped, and returns the error.
func (d *depot) reload(trees ...string) error {
	d.t.Helper()
	changes, err := d.library.Reload()
	if !slices.Equal(changes.Trees, trees) {
		d.t.Errorf("swapped %v (%v), want %v", changes.Trees, err, trees)
	}
	return err
}

const shift = `
	tree main Porter; TidyExits=true
	  local laps int 0
	  Sequence
	    Compute; Opl=int laps; Opr1=int laps; Operator=Add; Opr2=const int 1
	    ReferencedBehavior; ReferenceBehavior=const string "carry"
	    Report(int laps)!`

const carrying = `
	tree carry Porter; TidyExits=true
	  Sequence
	    Haul(3)`

func midShift(t *testing.T) (*depot, *runtime.World, *porter) {
	d := newDepot(t, shift+carrying, customProperty("wage", "int", "1"))
	world, p := d.library.NewWorld(runtime.Options{}), &porter{}
	d.must(d.spawn(world, p).Set("wage", 8))
	d.frames(world, p, "enter 3, step 1")
	return d, world, p
}

func TestAReloadKeepsThePlaceWhereItsNodesStillExist(t *testing.T) {
	d, world, p := midShift(t)
	d.must(d.reload())
	d.export(`
		tree carry Porter; TidyExits=true
		  local extra int 7
		  Sequence
		    Report(1)!; id=5
		    Haul(3); id=1
		    Report(int extra)!; id=6`)
	d.must(d.reload("carry"))
	d.frames(world, p, "step 2", hauled+", report 7, report 1", "report 1, enter 3, step 1")
}

func TestAReloadAbortsOnlyTheTreeThatCannotGoOn(t *testing.T) {
	for name, c := range map[string]struct{ outline, tree, want string }{
		"the running node is gone": {"tree carry Porter; TidyExits=true\n  Sequence\n    Report(9)!; id=4", "carry", "exit true, report 9, report 1"},
		"it calls something else":  {"tree carry Porter; TidyExits=true\n  Sequence\n    Report(9)!", "carry", "exit true, report 9, report 1"},
		"its parent is another":    {"tree carry Porter; TidyExits=true\n  Selector\n    Haul(1)", "carry", "exit true, enter 1, " + hauled + ", report 1"},
		"the caller has changed":   {strings.Replace(shift, `ReferencedBehavior; ReferenceBehavior=const string "carry"`, "Noop", 1), "main", "exit true, report 2"},
	} {
		t.Run(name, func(t *testing.T) {
			d, world, p := midShift(t)
			d.export(c.outline)
			d.must(d.reload(c.tree))
			d.frames(world, p, c.want)
			d.has(world.Agents()[0], "wage", "8")
		})
	}
}

func TestAReloadReachesSuspendedTrees(t *testing.T) {
	d, world, p := midShift(t)
	d.export("tree break Porter\n  WaitFrames; Frames=const int 2")
	d.must(world.Agents()[0].PushTree("break"))
	d.frames(world, p, "")
	d.export(strings.Replace(shift, "Report(int laps)", "Report(40)", 1))
	d.must(d.reload("main"))
	d.frames(world, p, "step 2", hauled+", report 40")
}

func TestABadFileLeavesTheOldTreeRunning(t *testing.T) {
	for name, c := range map[string]struct {
		spoil func(d *depot)
		why   []string
	}{
		"half written": {func(d *depot) { d.files["carry.xml"].Data = d.files["carry.xml"].Data[:120] }, []string{"carry.xml:"}},
		"empty":        {func(d *depot) { d.files["carry.xml"].Data = nil }, []string{"carry.xml"}},
		"gone":         {func(d *depot) { delete(d.files, "carry.xml") }, []string{"carry.xml", "no tree named"}},
		"wrong":        {func(d *depot) { d.export("tree carry Porter\n  Hawl(3)") }, []string{"carry.xml", "Action #0", "Hawl"}},
		"needs a tree that is not there yet": {func(d *depot) {
			d.export("tree carry Porter\n  ReferencedBehavior; ReferenceBehavior=const string \"lift\"")
		}, []string{"carry.xml", `"lift"`}},
	} {
		t.Run(name, func(t *testing.T) {
			d, world, p := midShift(t)
			c.spoil(d)
			d.export(strings.Replace(shift, "Report(int laps)", "Report(40)", 1))
			wantError(t, d.reload("main"), c.why...)
			d.frames(world, p, "step 2", hauled+", report 40")

			d.export("tree carry Porter\n  Report(2)!")
			d.must(d.reload("carry"))
			d.frames(world, p, "report 2, report 40")
		})
	}
}

func TestATreeThatFailedToLoadGetsAnotherTry(t *testing.T) {
	d := newDepot(t, shift)
	world := d.library.NewWorld(runtime.Options{})
	_, err := world.Spawn(&porter{}, "main")
	wantError(t, err, `"carry"`)
	d.export(carrying)
	d.must(d.reload())
	p := &porter{}
	d.spawn(world, p)
	d.frames(world, p, "enter 3, step 1")
}

func TestAReloadTakesInANewMeta(t *testing.T) {
	static := customProperty("total", "int", "0")
	static.Static = true
	d := newDepot(t, shift+carrying, customProperty("wage", "int", "1"), customProperty("friend", "Porter*", "null"), static)
	world, p := d.library.NewWorld(runtime.Options{}), &porter{}
	agent := d.spawn(world, p)
	stub, err := world.SpawnStub("", "carry")
	d.must(errors.Join(err, agent.Set("wage", 8), agent.Set("total", 3), world.SetInstance("Boss", stub)))
	d.must(errors.Join(agent.Set("friend", stub), stub.Set("friend", stub), stub.Set("Strength", 6)))
	d.frames(world, p, "enter 3, step 1")

	d.declare(customProperty("bonus", "string", "none"))
	d.export(carrying + "\n\t    Report(int friend.Porter::Strength)!\n\t    Report(int Boss.Porter::Strength)!")
	if changes, err := d.library.Reload(); err != nil || !changes.Meta {
		t.Fatalf("got %v, %v", changes, err)
	}
	d.frames(world, p, "step 2")
	d.has(stub, "Strength", "6")
	d.must(stub.Set("Strength", 7))
	d.frames(world, p, hauled+", report 7, report 7, report 1")
	d.has(agent, "wage", "8")
	d.has(agent, "total", "3")
	d.has(agent, "bonus", `"none"`)
}

func TestAMetaThatBreaksATreeInUseIsNotUsed(t *testing.T) {
	d, world, p := midShift(t)
	agent := d.meta.Agent("Porter")
	agent.Methods = slices.DeleteFunc(agent.Methods, func(m *meta.Method) bool { return m.Name == "Report" })
	d.declare()
	wantError(t, d.reload(), "main.xml", "Report", "the new meta is not used")
	d.files["meta/depot"+meta.ExportSuffix].Data = []byte("<meta")
	wantError(t, d.reload(), "meta/depot")
	d.frames(world, p, "step 2", hauled+", report 1")
}

func TestWhatGameCodeDoesDuringASwapIsNotLost(t *testing.T) {
	d, world, p := midShift(t)
	d.export("tree carry Porter\n  Noop\ntree home Porter\n  Report(5)!")
	p.onExit = func(node runtime.Node) {
		d.must(node.Agent().SetTree("home"))
		panic("dropped it")
	}
	d.must(d.reload("carry"))
	wantError(t, world.Tick(), "Porter#1, tree carry, Action #1", "dropped it")
	if got := p.taken(); got != "exit true, report 5" {
		t.Errorf("got %q", got)
	}
}

func TestWorldsTickWhileTheirLibraryReloads(t *testing.T) {
	var version atomic.Int64
	library, err := runtime.NewLibrary(probeMeta(t), func(name string) (*exported.Tree, error) {
		return sourceOf(outlines(fmt.Sprintf(`
			tree main Probe
			  Sequence
			    WaitFrames; Frames=const int 2
			    ReferencedBehavior; ReferenceBehavior=string s0
			tree idle Probe
			  Assignment; Opl=int i0; Opr=const int %d`, version.Load())))(name)
	})
	if err != nil {
		t.Fatal(err)
	}
	const last = 30
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			world := library.NewWorld(runtime.Options{})
			agent, err := world.SpawnStub("", "main")
			for seen := int64(0); err == nil && seen != last; {
				world.Advance(1)
				if err = world.Tick(); err == nil {
					value, _ := agent.Get("i0")
					seen = value.Int()
				}
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	done := make(chan struct{})
	go func() { group.Wait(); close(done) }()
	for {
		version.Store(min(version.Load()+1, last))
		if _, err := library.Reload(); err != nil {
			t.Fatal(err)
		}
		select {
		case <-done:
			return
		default:
		}
	}
}
