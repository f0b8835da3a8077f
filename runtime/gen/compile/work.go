package compile

import (
	"fmt"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime/internal/engine"
)

// work draws what a node does once it has been entered and checked.
func (f *function) work(b *block, n *node, way *shortcut, to exits) {
	switch n.Work {
	case engine.FlowWork:
		f.flow(b, n, way, to)
	case engine.PassingWork:
		b.jump(f.start(n.Children[0]))
		f.visit(n.Children[0], way, to)
	case engine.DecoratorWork:
		f.decorator(b, n, to)
	case engine.ParallelWork:
		f.parallel(b, n, to)
	case engine.MonitorWork:
		f.monitor(b, n, to)
	default:
		f.leaf(b, n, to)
	}
}

// entryRule returns the statements of a class's own entry rule, if they are known and never refuse.
func (f *function) entryRule(n *node) (statements []string, known bool) {
	switch {
	case !n.HasEntryRule:
		return nil, true
	case n.Work == engine.ParallelWork:
		for i := 0; f.outline.Tidy && i < len(n.Children); i++ {
			statements = append(statements, f.state(n.Children[i])+" = "+f.gen("Idle"))
		}
		return statements, true
	case n.Work == engine.DecoratorWork:
		count, _ := n.Settings.Operand("Count") // the engine has compiled it
		if count.Form == meta.Constant && count.Type.Kind.IsSigned() && count.Value.Int() != 0 {
			return []string{fmt.Sprintf("%s = %d", f.passes(n), count.Value.Int())}, true
		}
	}
	return nil, false
}

func (f *function) leaf(b *block, n *node, to exits) {
	switch class := n.Place.Class; {
	case class == "True", class == "Noop":
		b.jump(to.success)
	case class == "False":
		b.jump(to.failure)
	case f.isDirect(n.Operation):
		f.operate(b, n.Operation, n, to)
	default:
		f.dispatch(b, n, fmt.Sprintf("t.Act(%d)", n.Index), to)
	}
}

// flow draws a head's jump table.
func (f *function) flow(b *block, head *node, way *shortcut, to exits) {
	approaches := map[*node]*block{}
	approach := func(step *node, otherwise *block) *block {
		if step == nil {
			return otherwise
		} else if approaches[step] == nil {
			approaches[step] = f.block("step", step.Index)
		}
		return approaches[step]
	}
	var places []choice
	var first *node
	var draw func(*node)
	draw = func(parent *node) {
		for _, step := range parent.Children {
			if step.Folded {
				f.place(&block{comment: describe(step.Place, step.Settings), reached: true})
				draw(step)
				continue
			}
			if first == nil {
				first = step
			}
			if step.Runs || step.Reacts { // an abort can take the head back to one that never runs
				places = append(places, choice{fmt.Sprint(step.Index), approach(step, nil)})
			}
			if f.place(approach(step, nil)).jump(f.start(step)); head.Interruptible {
				approaches[step].branch(truth(fmt.Sprintf("t.Interrupts(%d)", head.Index)), to.failure, f.start(step))
			}
			waits := f.block("waits", step.Index)
			f.visit(step, way, exits{approach(step.AfterSuccess, to.success), approach(step.AfterFailure, to.failure), waits})
			if f.place(waits).jump(to.running); step.Runs {
				waits.do("%s = %d", f.position(head), step.Index)
			}
		}
	}
	draw(head)
	if b.jump(approaches[first]); head.Runs {
		b.leaveIf(f.position(head)+" == 0", "", approaches[first])
		b.choose(f.position(head), places...)
	}
}

func (f *function) decorator(b *block, n *node, to exits) {
	var child exits
	counted := func(otherwise *block) *block {
		count := f.block("count", n.Index).do("if %s > 0 {\n%[1]s--\n}", f.passes(n))
		count.branch(equal(f.passes(n), "0"), to.success, otherwise)
		return count
	}
	var counts []*block
	switch n.Place.Class {
	case "DecoratorNot":
		child = exits{to.failure, to.success, to.running}
	case "DecoratorAlwaysSuccess":
		child = exits{to.success, to.success, to.success}
	case "DecoratorAlwaysFailure":
		child = exits{to.failure, to.failure, to.failure}
	case "DecoratorAlwaysRunning":
		child = exits{to.running, to.running, to.running}
	case "DecoratorLoop":
		counts = append(counts, counted(to.running))
		child = exits{counts[0], counts[0], counts[0]}
	case "DecoratorLoopUntil":
		if n.Settings.Flag("Until") {
			counts = append(counts, counted(to.running), counted(to.success))
			child = exits{counts[1], counts[0], counts[0]}
		} else {
			counts = append(counts, counted(to.running), counted(to.failure))
			child = exits{counts[0], counts[1], counts[0]}
		}
	}
	if n.Settings.Flag("DecorateWhenChildEnds") {
		child.running = to.running
	}
	b.jump(f.start(n.Children[0]))
	f.visit(n.Children[0], nil, child)
	for _, count := range counts {
		f.place(count)
	}
}

func (f *function) parallel(b *block, n *node, to exits) {
	successes, failures := f.variable(fmt.Sprint("successes", n.Index), "int"), f.variable(fmt.Sprint("failures", n.Index), "int")
	b.do("%s, %s = 0, 0", successes, failures)
	for _, child := range n.Children {
		next := f.block("after", child.Index)
		tally := exits{f.block("countSuccess", child.Index), f.block("countFailure", child.Index), next}
		if b.jump(f.start(child)); n.HasEntryRule { // it runs each child once
			b.choose(f.state(child), choice{f.gen("Success"), tally.success}, choice{f.gen("Failure"), tally.failure})
		}
		f.visit(child, nil, tally)
		f.place(tally.failure).do("%s++", failures).jump(next)
		f.place(tally.success).do("%s++", successes).jump(next)
		b = f.place(next)
	}
	enough := func(count string, one bool) string {
		if one {
			return count + " > 0"
		}
		return fmt.Sprint(count, " == ", len(n.Children))
	}
	someRun := condition{fmt.Sprint(successes, "+", failures, " < ", len(n.Children)), fmt.Sprint(successes, "+", failures, " == ", len(n.Children))}
	ends := func(next *block) *block {
		if n.Settings.Text("ExitPolicy") != "EXIT_ABORT_RUNNINGSIBLINGS" || !n.Runs {
			return next
		}
		abort := f.place(f.block("abort", n.Index)).do("if %s {\nt.AbortChildren(%d)\n}", someRun.holds, n.Index)
		abort.jump(next)
		return abort
	}
	b.leaveIf(enough(failures, n.Settings.Text("FailurePolicy") == "FAIL_ON_ONE"), "", ends(to.failure))
	b.leaveIf(enough(successes, n.Settings.Text("SuccessPolicy") == "SUCCEED_ON_ONE"), "", ends(to.success))
	if b.jump(to.failure); n.Runs {
		b.branch(someRun, to.running, to.failure)
	}
}

// monitor draws a SelectorLoop. Its branches are never visited: it visits their guards and bodies.
func (f *function) monitor(b *block, n *node, to exits) {
	// The first branch whose guard holds aborts the one that was active. The position is set again if any is left running.
	active := f.position(n)
	for _, branch := range n.Children {
		guard, body := branch.Children[0], branch.Children[1]
		chosen, next := f.block("chosen", branch.Index), f.block("after", branch.Index)
		b.jump(f.start(guard))
		f.place(&block{comment: describe(branch.Place, branch.Settings), reached: true})
		f.visit(guard, nil, exits{chosen, next, next})
		f.place(chosen).jump(f.start(body))
		if aborts := active + " != 0"; n.Runs {
			if !n.Settings.Flag("ResetChildren") {
				aborts += fmt.Sprint(" && ", active, " != ", branch.Index)
			}
			chosen.do("if %s {\nt.Abort(int(%s))\n}\n%[2]s = 0", aborts, active)
		}
		ended := exits{f.block("succeeded", branch.Index), f.block("failed", branch.Index), f.block("running", branch.Index)}
		f.visit(body, nil, ended)
		if branch.Runs {
			ended.running.do("%s, %s = %s, %d", f.state(branch), active, f.gen("Running"), branch.Index)
			ended.failure.do("%s = %s", f.state(branch), f.gen("Failure"))
			ended.success.do("%s = %s", f.state(branch), f.gen("Success"))
		}
		f.place(ended.running).jump(to.running)
		f.place(ended.success).jump(to.success)
		f.place(ended.failure).jump(next)
		b = f.place(next)
	}
	b.jump(to.failure)
}
