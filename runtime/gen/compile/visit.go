package compile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/runtime/internal/engine"
)

func (f *function) start(n *node) *block {
	if f.starts[n] == nil {
		f.starts[n] = f.block("node", n.Index)
	}
	return f.starts[n]
}

// A shortcut is an anchor's resume done by a jump into the middle of its region.
// That is the same as the engine's climb if no node between has anything to check.
type shortcut struct {
	anchor *node
	// stillRunning is where the anchor goes on if the resumed node is still running.
	stillRunning *block
}

// visit draws a node's entry, update check, work and exit, as the engine's visit does them.
// way is nil if the bookmark cannot lead straight to the node.
func (f *function) visit(n *node, way *shortcut, to exits) {
	b := f.place(f.start(n))
	b.comment = describe(n.Place, n.Settings)
	holdsBookmark := n.TakesBookmark && (!isInlined(n) || n.Work != engine.FlowWork && n.Work != engine.PassingWork)
	resumed := way != nil && holdsBookmark
	done := exits{f.block("succeeded", n.Index), f.block("failed", n.Index), f.block("running", n.Index)}
	left := to
	if resumed {
		f.resumable[way.anchor] = append(f.resumable[way.anchor], n)
		f.resumptions[n] = b
		left.success, left.failure = f.block("passed", n.Index), f.block("lost", n.Index)
	}
	if isInlined(n) {
		f.visitInLine(b, n, way, done, left)
	} else {
		f.left = append(f.left, n)
		f.dispatch(b, n, fmt.Sprintf("t.Visit(%d)", n.Index), left)
	}
	if isInlined(n) && holdsBookmark {
		f.takeBookmark(done.running, n, way)
	}
	if resumed {
		f.place(left.failure).do("%s = 0", f.bookmark(n.Anchor)).jump(to.failure)
		f.place(left.success).do("%s = 0", f.bookmark(n.Anchor)).jump(to.success)
	}
}

// dispatch goes on by the result of a call to the engine.
func (f *function) dispatch(b *block, n *node, call string, to exits) {
	if n.Runs {
		b.choose(call, choice{f.gen("Running"), to.running}, choice{f.gen("Failure"), to.failure})
		b.jump(to.success)
	} else {
		b.branch(equal(call, f.gen("Success")), to.success, to.failure)
	}
}

func (f *function) visitInLine(b *block, n *node, way *shortcut, done, to exits) {
	worked, stillRunning := done, to.running
	if n.Index == 0 && f.outline.MayEnd {
		worked = exits{f.block("maySucceed", 0), f.block("mayFail", 0), f.block("mayRun", 0)}
		stillRunning = worked.running
	}
	begin := func(b *block) *block { return f.update(f.enter(b, n, to.failure), n, worked.failure) }
	switch {
	case n.Resumes && f.outline.Strays:
		f.work(f.resume(begin(b), n, worked), n, nil, worked)
	case n.Resumes && len(n.Update) > 0:
		b = begin(b)
		f.work(f.resume(b, n, worked), n, &shortcut{n, stillRunning}, worked)
		f.addShortcuts(b, n)
	case n.Resumes: // only a running anchor has a bookmark, so that can be tested first
		f.work(begin(f.resume(b, n, worked)), n, &shortcut{n, stillRunning}, worked)
		f.addShortcuts(b, n)
	case n.Anchor == n || len(n.Update) > 0:
		f.work(begin(b), n, nil, worked)
	default:
		f.work(begin(b), n, way, worked)
	}
	if worked != done {
		f.obeyEnd(worked.running, "Running", done.running)
		f.obeyEnd(worked.failure, "Failure", done.failure)
		f.obeyEnd(worked.success, "Success", done.success)
	}
	if f.place(done.running).jump(to.running); n.HasState {
		done.running.do("%s = %s", f.state(n), f.gen("Running"))
	}
	f.exit(done.failure, n, "Failure", n.OnFailure, to.failure)
	f.exit(done.success, n, "Success", n.OnSuccess, to.success)
}

func (f *function) obeyEnd(b *block, result string, next *block) {
	f.place(b).do("if t.MustEnd() {\nreturn t.End(%s)\n}", f.gen(result)).jump(next)
}

// takeBookmark adds to the block in which a node is left running.
func (f *function) takeBookmark(b *block, n *node, way *shortcut) {
	bookmark := f.bookmark(n.Anchor)
	if way == nil {
		b.do("if %s == 0 {\n%[1]s = %d\n}", bookmark, n.Index)
		return
	}
	// The bookmark is only set here if the node was resumed, and then there is nothing to store.
	stores := b.statements
	b.statements = nil
	b.leaveIf(bookmark+" != 0", "", way.stillRunning)
	b.statements = append(b.statements, stores...)
	b.do("%s = %d", bookmark, n.Index)
}

// resume leaves an anchor's bookmark to the engine, and returns the block that follows if there is none.
func (f *function) resume(b *block, n *node, to exits) *block {
	resume, walk := f.place(f.block("resume", n.Index)), f.place(f.block("walk", n.Index))
	b.branch(equal(f.bookmark(n), "0"), walk, resume)
	f.dispatch(resume, n, fmt.Sprintf("t.Resume(%d)", n.Index), to)
	return walk
}

// addShortcuts comes once the anchor's region has been drawn.
func (f *function) addShortcuts(b *block, anchor *node) {
	var choices []choice
	for _, n := range f.resumable[anchor] {
		choices = append(choices, choice{fmt.Sprint(n.Index), f.resumptions[n]})
	}
	b.choose(f.bookmark(anchor), choices...)
}

// enter draws the entry of a node that is not running, and returns the block that follows.
func (f *function) enter(b *block, n *node, refused *block) *block {
	rule, hasRule := f.entryRule(n)
	byEngine := n.Reacts || !hasRule || !f.areDirect(n.Entry)
	resets := slices.Concat(f.resets(n), rule)
	if !byEngine && len(n.Entry)+len(resets) == 0 {
		return b
	}
	entry, entered := f.place(f.block("enter", n.Index)), f.block("entered", n.Index)
	if f.resumptions[n] == b {
		f.resumptions[n] = entered
	}
	if b.jump(entry); n.Runs {
		b.branch(equal(f.state(n), f.gen("Running")), entered, entry)
	}
	if byEngine {
		entry.branch(truth(fmt.Sprintf("t.Enter(%d)", n.Index)), entered, refused)
		return f.place(entered)
	}
	refusal, allowed := f.block("refused", n.Index), f.block("allowed", n.Index)
	f.check(entry, n, n.Entry, allowed, refusal)
	if f.place(refusal).jump(refused); n.HasState {
		refusal.do("%s = %s", f.state(n), f.gen("Failure"))
	}
	if f.place(allowed).jump(entered); len(resets) > 0 {
		allowed.do("%s", strings.Join(resets, "\n"))
	}
	return f.place(entered)
}

func (f *function) resets(n *node) (statements []string) {
	if (n.Work == engine.FlowWork || n.Work == engine.MonitorWork) && n.Runs {
		statements = append(statements, f.position(n)+" = 0")
	}
	if n.HasBookmark {
		statements = append(statements, f.bookmark(n)+" = 0")
	}
	return statements
}

// update draws the update check, and returns the block that follows if it passes.
func (f *function) update(b *block, n *node, failed *block) *block {
	if len(n.Update) == 0 {
		return b
	}
	passes, fails := f.block("updated", n.Index), f.block("stopped", n.Index)
	if f.areDirect(n.Update) {
		f.check(b, n, n.Update, passes, fails)
	} else {
		b.branch(truth(fmt.Sprintf("t.MayUpdate(%d)", n.Index)), passes, fails)
	}
	if f.place(fails).jump(failed); n.Resumes {
		fails.do("t.FailUpdate(%d)", n.Index)
	}
	return f.place(passes)
}

func (f *function) areDirect(checks []engine.Check) bool {
	return !slices.ContainsFunc(checks, func(c engine.Check) bool { return !f.isDirect(c.Operation) })
}

// check tests every precondition, and joins the values from left to right.
func (f *function) check(b *block, n *node, checks []engine.Check, yes, no *block) {
	if len(checks) <= 1 {
		if b.jump(yes); len(checks) == 1 {
			f.operate(b, checks[0].Operation, n, exits{yes, no, no})
		}
		return
	}
	ok := f.variable("ok", "bool")
	b.do("%s = true", ok)
	for i, c := range checks {
		decides, next := f.block("decided", n.Index), f.block("checked", n.Index)
		if i > 0 && c.OrElse {
			f.operate(b, c.Operation, n, exits{decides, next, next})
		} else {
			f.operate(b, c.Operation, n, exits{next, decides, decides})
		}
		f.place(decides).do("%s = %t", ok, i > 0 && c.OrElse).jump(next)
		b = f.place(next)
	}
	b.branch(truth(ok), yes, no)
}

func (f *function) exit(b *block, n *node, result string, effectors []engine.Check, next *block) {
	if f.place(b); n.Tidies {
		f.tidy(b, n)
	}
	if n.Reacts || !f.areDirect(effectors) {
		b.do("t.Exit(%d, %s)", n.Index, f.gen(result)).jump(next)
		return
	}
	if n.HasState {
		b.do("%s = %s", f.state(n), f.gen(result))
	}
	for _, e := range effectors {
		applied := f.block("applied", n.Index)
		f.operate(b, e.Operation, n, exits{applied, applied, applied})
		b = f.place(applied)
	}
	b.jump(next)
}

// tidy spares the call where the children's own states show that nothing runs below.
func (f *function) tidy(b *block, n *node) {
	var running []string
	for _, child := range n.Children {
		if child.Folded || child.Reacts || child.Walks {
			b.do("t.Tidy(%d)", n.Index)
			return
		} else if child.Runs {
			running = append(running, f.state(child)+" == "+f.gen("Running"))
		}
	}
	if len(running) > 0 {
		b.do("if %s {\nt.Tidy(%d)\n}", strings.Join(running, " || "), n.Index)
	}
}
