package runtime_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/testdata/sketch"
)

// gardener draws random reactive trees.
type gardener struct {
	*rand.Rand
	// inPlace leaves out what means something else across the edge of a subtree.
	inPlace bool
}

func (g gardener) pick(options ...string) string { return options[g.IntN(len(options))] }
func (g gardener) key() string                   { return g.pick("k", "a", "b", "c", "siren", "owned") }
func (g gardener) aborts() string                { return g.pick(none, self, lower, both, both) }
func (g gardener) time(field string) string {
	return fmt.Sprintf("%s=const float %d", field, 100*(1+g.IntN(5)))
}

func (g gardener) attachments() (all []sketch.Node) {
	for g.IntN(5) < 2 {
		switch g.IntN(9) {
		case 0:
			all = append(all, class("CooldownGuard; ObserverAborts="+g.aborts()+"; Tag="+g.pick("", "", "t")+"; "+g.time("Time")))
		case 1:
			all = append(all, sensing(g.key(), g.pick("EveryTick=true", "TickOnStart=false", "Deviation=const float 90")+"; "+g.time("Interval")))
		case 2:
			all = append(all, class("Effector; Phase=Both; Operator=Assign; Opl=bool "+g.key()+"; Opr2=Sense()"))
		case 3:
			all = append(all, guard("n", g.aborts(), "Operator=Greater", "Opr2=const int 0", "Notify=OnValueChange"))
		case 4:
			if !g.inPlace {
				all = append(all, class(g.pick(
					"Precondition; Phase=Both; Operator=Equal; Opl=Sense(); Opr2=const bool true",
					"Event; ReferenceFilename=errand; Task=OnPing(); TriggerMode=Return")))
			}
		default:
			all = append(all, guard(g.key(), g.aborts(), "Operator="+g.pick("IsSet", "NotSet")))
		}
	}
	return all
}

func (g gardener) leaf() sketch.Node {
	switch g.IntN(10) {
	case 0, 1:
		return condition(g.key())
	case 2:
		return class("SetInt; Opl=int n; Random=true; Max=const int 2")
	case 3:
		return class(g.pick("RandomWait; "+g.time("Time"), "MoveTo; Target=espalier::Vector post; "+g.time("Timeout"), "PlayAnimation"), g.attachments()...)
	case 4:
		if !g.inPlace {
			return class(g.pick(`QueueAction; Method=Do("queued")`, `QueueTree; ReferenceBehavior=const string "errand"; Priority=int n`, "RemoveCommand", "End"))
		}
	}
	return class(fmt.Sprintf(`Action; Method=Do("%d")`, g.IntN(1000)), g.attachments()...)
}

func (g gardener) tree(depth int) sketch.Node {
	if depth == 0 || g.IntN(6) == 0 {
		return g.leaf()
	}
	parts, wrapper := g.attachments(), ""
	var text string
	switch g.IntN(10) {
	case 0, 1:
		return class(g.pick("TimeLimit; "+g.time("Time"), "Retry", "PassLoop", "DecoratorNot", "DecoratorAlwaysSuccess",
			"ConditionalLoop; Opl=bool "+g.key()+"; ObserverAborts="+g.aborts()), append(parts, g.tree(depth-1))...)
	case 2:
		text = "Parallel; FailurePolicy=" + g.pick("FAIL_ON_ONE", "FAIL_ON_ALL") + "; ChildFinishPolicy=" + g.pick("CHILDFINISH_LOOP", "CHILDFINISH_ONCE")
	case 3:
		wrapper = g.pick("Priority", "Utility")
		text = wrapper + "Selector"
	case 4:
		if !g.inPlace {
			branch := func() sketch.Node { return class("WithPrecondition", condition(g.key()), g.tree(depth-1)) }
			return class("SelectorLoop", append(parts, branch(), branch())...)
		}
		fallthrough
	default:
		text = g.pick("Sequence", "Selector", "Selector", "SelectorStochastic") +
			"; ConditionalAborts=" + g.pick(none, g.aborts()) + "; ScopesObservers=" + g.pick("false", "false", "false", "true")
	}
	for range 2 + g.IntN(2) {
		child := g.tree(depth - 1)
		if wrapper != "" {
			child = class("Decorator"+wrapper+"; Score="+g.pick("int n", "Rate()"), child)
		}
		parts = append(parts, child)
	}
	return class(text, parts...)
}

// stir writes some keys, as a game would between two ticks.
func stir(r *replay, tick int) {
	g := gardener{Rand: rand.New(rand.NewPCG(r.seed, ^uint64(tick)))}
	for g.IntN(2) == 0 {
		key := g.key()
		if key != "owned" {
			key = "Base::" + key
		}
		r.must(r.agent.Set(key, g.IntN(2) == 0))
	}
}

func randomGrove(seed uint64) (name string, trees grove) {
	g := gardener{Rand: rand.New(rand.NewPCG(seed, 4))}
	name = fmt.Sprint("main", seed)
	sometimes := func(n, parent sketch.Node) bool { return g.IntN(6) == 0 && sketch.Splittable(n, parent) }
	errand := gardener{g.Rand, true}.tree(2)
	return name, grove{}.Plant(name, g.tree(4), sometimes).Plant("errand", errand, nil)
}

// ledger checks the order of a tree's entries and exits.
type ledger struct {
	parents map[runtime.Place]runtime.Place
	open    map[runtime.Place]bool
	counts  map[runtime.TraceKind]int
	faults  []string
}

func newLedger(trees grove) *ledger {
	l := &ledger{parents: map[runtime.Place]runtime.Place{}, open: map[runtime.Place]bool{}, counts: map[runtime.TraceKind]int{}}
	for name, tree := range trees {
		var note func(n sketch.Node, parent runtime.Place)
		note = func(n sketch.Node, parent runtime.Place) {
			place := runtime.Place{Tree: name, Node: n.ID, Class: n.Class}
			if l.parents[place] = parent; n.Class == "ReferencedBehavior" {
				sub, _ := n.Properties.Lookup("ReferenceBehavior")
				l.parents[runtime.Place{Tree: strings.Split(sub, `"`)[1], Node: -1, Class: "Behavior"}] = place
			}
			for i, child := range n.Children {
				if n.Class == "WithPrecondition" && i == 0 {
					note(child, parent) // a branch is entered only once its guard has passed
				} else {
					note(child, place)
				}
			}
		}
		note(tree.Node, runtime.Place{Tree: name, Node: -1, Class: "Behavior"})
	}
	return l
}

func (l *ledger) fault(format string, args ...any) {
	l.faults = append(l.faults, fmt.Sprintf(format, args...))
}

func (l *ledger) trace(t runtime.Trace) {
	parent, hasParent := l.parents[t.Place]
	if !strings.HasPrefix(t.Place.Tree, "main") {
		return // several errands can be under way at once
	}
	l.counts[t.Kind]++
	switch t.Kind {
	case runtime.Entered:
		if l.open[t.Place] || hasParent && !l.open[parent] {
			l.fault("%v is entered twice, or without its parent", t.Place)
		}
		for other := range l.open {
			if hasParent && l.parents[other] == parent && parent.Class != "Parallel" && (parent.Class != "SelectorLoop" || t.Place.Class == "WithPrecondition") {
				l.fault("%v is entered before its sibling %v has left", t.Place, other)
			}
		}
		l.open[t.Place] = true
	case runtime.Exited, runtime.Aborted:
		if !l.open[t.Place] {
			l.fault("%v leaves without an entry", t.Place)
		}
		delete(l.open, t.Place)
		for other := range l.open {
			if l.parents[other] == t.Place {
				l.fault("%v leaves before its child %v", t.Place, other)
			}
		}
	}
}

func TestInRandomReactiveTreesEveryEntryHasOneExitInOrder(t *testing.T) {
	aborts := 0
	for seed := range uint64(600) {
		name, trees := randomGrove(seed)
		l := newLedger(trees)
		r := newReplay(t, sentryMeta(), sourceOf(trees), name, seed)
		r.stir, r.tracer = stir, l.trace
		r.run(30, func(*replay) {})
		r.must(r.agent.Despawn())
		if aborts += l.counts[runtime.Aborted]; len(l.open)+len(l.faults) > 0 {
			t.Fatalf("seed %d: still open: %v; faults: %q", seed, l.open, l.faults)
		}
		if i := slices.IndexFunc(r.log, func(line string) bool { return strings.Contains(line, "agent Sentry") }); i >= 0 {
			t.Fatalf("seed %d: %s", seed, r.log[i])
		}
	}
	if aborts < 5000 {
		t.Errorf("only %d aborts were seen", aborts)
	}
}

func TestSnapshotsAndReloadsChangeNothingInRandomReactiveTrees(t *testing.T) {
	t.Parallel()
	for seed := range uint64(300) {
		name, trees := randomGrove(seed)
		checkContinuity(t, sentryMeta(), sourceOf(trees), name, stir)
	}
}

func TestRandomReactiveTreesActTheSameAcrossSubtrees(t *testing.T) {
	for seed := range uint64(300) {
		tree := gardener{rand.New(rand.NewPCG(seed, 5)), true}.tree(4)
		calls := func(split func(n, parent sketch.Node) bool) []string {
			r := newReplay(t, sentryMeta(), sourceOf(grove{}.Plant("main", tree, split)), "main", seed)
			r.stir, r.tracer = stir, func(runtime.Trace) {}
			return slices.DeleteFunc(r.run(30, func(*replay) {}), func(line string) bool { return strings.HasPrefix(line, "tick ") })
		}
		if diff := cmp.Diff(calls(nil), calls(sketch.Splittable)); diff != "" {
			t.Fatalf("seed %d (-in place +in subtrees):\n%s", seed, diff)
		}
	}
}
