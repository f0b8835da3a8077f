package engine

import (
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// reference is what a subtree node knows of the tree that it runs.
type reference struct {
	// Either the program is known, or path gives its name in the tick.
	program           *program
	path              operand
	args, plannedArgs []operand
	// params names the locals that take the arguments.
	params []string
}

// needTree returns the program of a tree that the node names, or reports why there is none.
func (b *builder) needTree(field, name string) *program {
	p, err := b.need(name)
	for _, d := range diag.From(err, "") {
		if d.File == "" {
			b.problem("missing-tree", field, d.Message)
		} else {
			b.program.problems = append(b.program.problems, d)
		}
	}
	if p != nil && !slices.Contains(b.program.needs, p) {
		b.program.needs = append(b.program.needs, p)
	}
	return p
}

func (b *builder) reference() *reference {
	ref := &reference{path: b.required("ReferenceBehavior", reads)}
	if ref.path.Form == meta.Constant && IsMade(ref.path.Value.Text()) {
		b.problem("missing-tree", "ReferenceBehavior", diag.Say("there is no tree named %q", ref.path.Value.Text()))
	} else if ref.path.Form == meta.Constant {
		ref.program = b.needTree("ReferenceBehavior", ref.path.Value.Text())
	}
	task, _ := b.parse("Task")
	if task.Form != meta.Call {
		return ref
	}
	var err error
	if ref.args, err = b.arguments(task); err != nil {
		b.problem("operand", "Task", diag.Because(err))
	}
	ref.plannedArgs, _ = b.forPlanning().arguments(task) // its errors are the same
	for i, arg := range ref.args {
		ref.params = append(ref.params, meta.TaskParam(i))
		if ref.program != nil {
			b.links = append(b.links, func() {
				if err := ref.program.accepts(ref.params[i], arg.Type); err != nil {
					b.problem("operand", "Task", diag.Because(err))
				}
			})
		}
	}
	return ref
}

// accepts checks an argument against the local that takes it. One that has no local is dropped.
func (p *program) accepts(param string, given *meta.Type) error {
	if l := p.local(param); l != nil && !l.Type.Accepts(given) {
		return diag.Say("the task of %s takes the type %s where it is given %s", p.name, l.Type.Name, given.Name)
	}
	return nil
}

// resolve returns the program to run, or nil after an error. last is the instance from the entry before, if any.
func (ref *reference) resolve(r *run, last *instance) *program {
	p := ref.program
	if p == nil {
		path := ref.path.fetch(r)
		if !path.OK() {
			return nil
		}
		if last != nil && strings.EqualFold(path.Text(), last.program.name) {
			return last.program
		}
		if IsMade(path.Text()) {
			r.fail(diag.Say("there is no tree named %q", path.Text()))
			return nil
		}
		var err error
		if p, err = r.world.edition.load(path.Text(), r.agent.class); p == nil {
			r.fail(err)
			return nil
		}
	}
	if p.err != nil {
		r.fail(p.err)
		return nil
	}
	return p
}

// fits checks the arguments against a tree that was not known until now.
func (ref *reference) fits(r *run, p *program) bool {
	for i := 0; ref.program == nil && i < len(ref.args); i++ {
		if err := p.accepts(ref.params[i], ref.args[i].Type); err != nil {
			r.fail(err)
			return false
		}
	}
	return true
}

// bind copies the arguments, evaluated in the caller, into the subtree's locals.
func (ref *reference) bind(r *run, sub *instance, args []operand) bool {
	if !ref.fits(r, sub.program) {
		return false
	}
	for i, arg := range args {
		value := arg.fetch(r)
		if !value.OK() {
			return false
		}
		if l := sub.program.local(ref.params[i]); l != nil {
			sub.cell(l).Set(value)
		}
	}
	return true
}

func buildReference(b *builder) {
	n, ref := b.node, b.reference()
	n.runs, n.subtree, n.planner = true, keep[*instance](b.compiler), ref
	if n.reference = ref; ref.program != nil {
		n.kind += " " + ref.program.name
	}
	n.enter = func(r *run) bool {
		r.spend(n, subtreeCost)
		sub := n.subtree.of(r)
		if *sub != nil && len((*sub).program.owing) > 0 {
			r.inside(*sub, r.release)
		}
		switch p := ref.resolve(r, *sub); {
		case p == nil:
			return false
		case *sub == nil || (*sub).program != p:
			*sub = p.newInstance()
		default:
			(*sub).reset()
		}
		return ref.bind(r, *sub, ref.args)
	}
	n.work = func(r *run, _ Status) (result Status) {
		sub := *n.subtree.of(r)
		r.inside(sub, func() { result = r.visit(sub.root(), Idle) })
		if n.attached == nil || !r.tryTransitions(n, result) {
			return result
		}
		if result == Running {
			r.blame(n)
			r.inside(sub, func() { r.stop(sub.root(), abortAll) })
		}
		return Success
	}
}
