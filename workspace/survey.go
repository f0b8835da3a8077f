package workspace

import (
	"cmp"
	"iter"
	"slices"

	"github.com/espalier-bt/espalier/meta"
)

// survey is what has been worked out about how a tree can run. It also depends on the trees that it names.
type survey struct {
	outcomes map[*Node]outcomes
	repairs  *repairs
	logic    *logic
	// sureCalls is what [Document.sureCalls] returns, once knowsCalls is set.
	sureCalls  []subtree
	knowsCalls bool
	checked    memo[*Node, bool]
	answers    memo[*question, bool]
	locals     memo[localUse, bool]
}

// A memo keeps what would otherwise be worked out again for each of many siblings, levels or callers.
type memo[K comparable, V any] map[K]V

func (m *memo[K, V]) get(key K, workOut func() V) V {
	value, known := (*m)[key]
	if !known {
		value = workOut()
		m.set(key, value)
	}
	return value
}

func (m *memo[K, V]) set(key K, value V) {
	if *m == nil {
		*m = memo[K, V]{}
	}
	(*m)[key] = value
}

// forgetSurvey drops the tree's survey, and those that looked into the tree.
func (d *Document) forgetSurvey() {
	surveyors := d.surveyors
	d.survey, d.surveyors = survey{}, nil
	for other := range surveyors {
		other.forgetSurvey()
	}
}

// namedTree returns the tree that a subtree node or an event names, or nil if that is not known before it runs.
func (n *Node) namedTree() *Document {
	name := n.Reference()
	if name == "" {
		return nil
	}
	tree, err := n.document.workspace.Tree(name)
	if err != nil {
		return nil
	}
	if tree.surveyors == nil {
		tree.surveyors = map[*Document]bool{}
	}
	tree.surveyors[n.document] = true
	return tree
}

// steps lists the enabled children that run as nodes, which those of a custom condition do not.
func (n *Node) steps() []*Node {
	return slices.DeleteFunc(slices.Clone(n.children), func(child *Node) bool { return !child.isStep() })
}

func (n *Node) isStep() bool { return !n.disabled && n.connector != meta.CustomCondition }

// reachable is like steps, but leaves out those after a child that never lets a Sequence or Selector go on.
func (n *Node) reachable() []*Node {
	steps := n.steps()
	if n.is("Sequence", "Selector") {
		if at := slices.IndexFunc(steps, func(step *Node) bool { return !step.can(goesOn[n.class.Name]) }); at >= 0 {
			return steps[:at+1]
		}
	}
	return steps
}

// anyBelow reports whether a test holds for a node or a reachable one below it, in its own tree.
func (n *Node) anyBelow(test func(*Node) bool) bool {
	return test(n) || slices.ContainsFunc(n.reachable(), func(step *Node) bool { return step.anyBelow(test) })
}

// anyWithin is like anyBelow, but looks into subtrees too.
func (n *Node) anyWithin(test func(*Node) bool) bool {
	entered := map[*Document]bool{}
	var deeply func(*Node) bool
	deeply = func(n *Node) bool {
		if test(n) {
			return true
		}
		subtree := n.namedTree()
		if subtree == nil || !n.isSubtree() || entered[subtree] {
			return false
		}
		entered[subtree] = true
		return subtree.root.anyBelow(deeply)
	}
	return n.anyBelow(deeply)
}

// A question is a test of nodes that the callers of a tree ask of it.
type question struct{ test func(*Node) bool }

// holds is like the root's anyWithin, but each tree that it looks into remembers the answer.
func (d *Document) holds(q *question) bool {
	entered := map[*Document]bool{}
	var search func(*Document) bool
	search = func(tree *Document) bool {
		if answer, known := tree.survey.answers[q]; known || entered[tree] {
			return answer
		}
		entered[tree] = true
		found := tree.root.anyBelow(func(n *Node) bool { return q.test(n) || n.isSubtree() && n.namedTree() != nil && search(n.namedTree()) })
		if found {
			tree.survey.answers.set(q, true)
		}
		return found
	}
	if search(d) {
		return true
	}
	// Not before now is a no certain, since trees may run each other in circles.
	for tree := range entered {
		tree.survey.answers.set(q, false)
	}
	return false
}

func (n *Node) is(classes ...string) bool { return slices.Contains(classes, n.class.Name) }

func (n *Node) isSubtree() bool {
	return !n.IsAttachment() && n.class.Family != meta.Commands && treeField(n.class) != nil
}

// drives reports whether a node ticks its children itself while they run. A
// running tree resumes at the first such node, or else at the running leaf.
func (n *Node) drives() bool {
	return n.is("Parallel", "SelectorLoop") || n.class.Family == meta.Decorators && !n.is("DecoratorWeight")
}

// carried lists the enabled attachments in one role: a class's Flag.
func (n *Node) carried(role string) []*Node {
	return slices.DeleteFunc(enabled(n.attachments), func(a *Node) bool { return a.class.Flag != role })
}

func (n *Node) text(field string) string { return n.Settings().Text(field) }

func (n *Node) flag(field string) bool {
	return n.class.Field(field) != nil && n.Settings().Flag(field)
}

// constant returns the value of a field that holds a constant.
func (n *Node) constant(field string) (meta.Value, bool) {
	o, err := n.Settings().Operand(field)
	return o.Value, err == nil && o.Form == meta.Constant
}

// guarded reports whether a precondition can fail the node in a phase other than the one given.
func (n *Node) guarded(exceptIn string) bool {
	return slices.ContainsFunc(n.carried("precondition"), func(a *Node) bool {
		return a.text(phaseField) != exceptIn && meta.OperationOf(a.text(operatorField)) == meta.Compares
	})
}

// A use is an operand, or a part of one, as a node evaluates it.
type use struct {
	meta.Operand
	// field is the node's. side and operator are an effect's own, and empty for an argument or index.
	field, side, operator string
	written               bool
}

func (u use) isLocal() bool {
	return u.Via != nil && u.Via.Local || u.Form == meta.Variable && u.Variable.Local
}

// uses yields what the node's own fields evaluate, and those of a transition's effects.
func (n *Node) uses() iter.Seq[use] {
	return func(yield func(use) bool) {
		if !usesIn(n.Settings(), "", yield) {
			return
		}
		for _, effect := range n.Effects() {
			if !usesIn(effect, effectsField, yield) {
				return
			}
		}
	}
}

// usesIn reports whether yield wants more. holder is the field that holds the settings, if they are an effect's.
func usesIn(s meta.Settings, holder string, yield func(use) bool) bool {
	for _, field := range s.Class.Fields {
		if field.Kind != meta.OperandField || field.Name == prototypeField || field.Name == functorField || !s.Applies(field) {
			continue
		}
		if o, err := s.Operand(field.Name); err == nil && o.Form != meta.Unset {
			u := use{Operand: o, field: cmp.Or(holder, field.Name), side: field.Name, operator: s.Text(operatorField)}
			if u.written = field.Assigned != nil && field.Assigned(s); !u.walk(yield) {
				return false
			}
		}
	}
	return true
}

// walk yields the use, and then its index and arguments.
func (u use) walk(yield func(use) bool) bool {
	if !yield(u) || u.Index != nil && !(use{Operand: *u.Index, field: u.field}).walk(yield) {
		return false
	}
	for i, arg := range u.Args {
		if !(use{Operand: arg, field: u.field, written: u.Form == meta.Call && u.Method.Params[i].Writes}).walk(yield) {
			return false
		}
	}
	return true
}

// findUse returns the first use that passes a test in some nodes, their attachments and all below them.
func findUse(test func(use) bool, nodes ...*Node) (use, bool) {
	for _, n := range enabled(nodes) {
		for u := range n.uses() {
			if test(u) {
				return u, true
			}
		}
		if u, found := findUse(test, slices.Concat(n.attachments, n.children)...); found {
			return u, true
		}
	}
	return use{}, false
}
