package runtime_test

import (
	"testing"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/testdata/sketch"
)

func TestKeysBelongToTheAgentUnlessTheyAreSynced(t *testing.T) {
	trees := grove{}.Plant("main", sel(action("A", guard("siren", lower)), action("B")), nil).Plant("other", class("SetInt; Opl=int m; Opr=int n"), nil)
	trees["other"].Properties[1].Value = "Base"
	p := newPost(t, trees)
	second, err := p.world.Spawn(&watchman{}, "other")
	p.must(err)
	stranger, err := p.library.NewWorld(runtime.Options{}).Spawn(&watchman{}, "main")
	p.must(err)
	n, siren := keyOf[int](p, "n"), keyOf[bool](p, "siren")
	p.does("B")
	n.Set(p.agent, 5)
	siren.Set(second, true)
	p.does("A")
	if n.Get(second) != 0 || siren.Get(stranger) || keyOf[string](p, "word").Get(second) != "hush" {
		t.Error("a value has strayed, or lacks its default")
	}
	p.must(p.agent.SetTree("other")) // which sees the same key through the parent
	p.does("success")
	if got := keyOf[int](p, "m").Get(p.agent); got != 5 {
		t.Errorf("m is %d", got)
	}
}

func TestAnObjectKeyHoldsAgentsAndAnythingElse(t *testing.T) {
	p := postOf(t, action("A"))
	asWatchman, asLocator := keyOf[*watchman](p, "foe"), keyOf[runtime.Locator](p, "foe")
	p.must(p.agent.Set("foe", p.agent))
	snapshot, err := p.world.Snapshot(runtime.SnapshotOptions{})
	p.must(err)
	if keyOf[any](p, "foe").Set(p.agent, 42); asWatchman.Get(p.agent) != nil {
		t.Error("a number is read as a watchman")
	}
	p.must(p.world.Restore(snapshot, runtime.RestoreOptions{}))
	if asWatchman.Get(p.agent) != p.watchman || asLocator.Get(p.agent) != runtime.Locator(p.watchman) {
		t.Errorf("the key holds %v", asLocator.Get(p.agent))
	}
}

func TestAHandleThatDoesNotFitIsRefused(t *testing.T) {
	library := postOf(t, action("A")).library
	_, err := runtime.NewKey[string](library, "Senses", "n")
	wantError(t, err, "Base::n", "string cannot stand for int")
	_, err = runtime.NewKey[bool](library, "Base", "see")
	wantError(t, err, "Base has no key see")
	_, err = runtime.NewKey[bool](library, "Sense", "see")
	wantError(t, err, "Sense is not declared")
}

func TestKeysAndHandlesOutliveAReload(t *testing.T) {
	d := newDepot(t, "tree main Porter\n  Noop")
	key := func(name, spelling string) *meta.Key {
		return &meta.Key{Member: meta.Member{About: meta.About{Name: name}, Spelling: spelling}}
	}
	board := &meta.Blackboard{About: meta.About{Name: "Notes"}, Keys: []*meta.Key{key("count", "int")}}
	d.meta.Blackboards = append(d.meta.Blackboards, board)
	world := d.library.NewWorld(runtime.Options{})
	agent := d.spawn(world, &porter{})
	reload := func() error {
		d.declare()
		err := d.reload()
		world.Advance(1)
		return err
	}
	d.must(reload())
	count, err := runtime.NewKey[int](d.library, "Notes", "count")
	d.must(err)
	count.Set(agent, 7)
	board.Keys = []*meta.Key{key("label", "string"), key("count", "int")}
	d.must(reload())
	board.Keys = board.Keys[:1]
	if wantError(t, reload(), "handle", "no key count"); count.Get(agent) != 7 {
		t.Errorf("count is %d", count.Get(agent))
	}
}

func TestKeysAndReactionsAllocateNothing(t *testing.T) {
	sets := class("Service; EveryTick=true; Operator=Assign; Opl=int m; Opr2=int n")
	p := postOf(t, sel(sets, class("RandomWait", sketch.Positive("OnValueChange"), class("CooldownGuard; Tag=t; Time=const float 0")),
		class("UtilitySelector", class("DecoratorUtility; Score=int m", class("TimeLimit", class("MoveTo; "+toPost))))))
	n, place := keyOf[int](p, "n"), keyOf[runtime.Vector](p, "post")
	allocations := testing.AllocsPerRun(100, func() {
		n.Set(p.agent, 1-n.Get(p.agent))
		place.Set(p.agent, place.Get(p.agent))
		p.must(p.world.Tick())
	})
	if allocations > 0 {
		t.Errorf("%v allocations in a tick", allocations)
	}
}
