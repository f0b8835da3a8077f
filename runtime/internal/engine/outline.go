package engine

import (
	"fmt"
	"hash/fnv"
	"io"
	"slices"

	"github.com/espalier-bt/espalier/meta"
)

// Outline is all that generated code depends on in a compiled tree. It is the
// same for a stub, from which code is generated, and for the struct that runs it.
type Outline struct {
	Nodes []*Outlined
	// Operations are in the order of their numbers, which have gaps.
	Operations []*Operation
	Locals     []*meta.Member
	Variables  []Variable
	// LocalAt and VariableAt give the places in those lists.
	LocalAt    map[*meta.Member]int
	VariableAt map[Variable]int
	// Strays is the compiler's, and MayEnd is set if an End node can reach the root.
	Tidy, Strays, MayEnd bool
}

// Variable is a use of a key, or of a property that the runtime stores.
type Variable struct {
	Member  *meta.Member
	Written bool
}

// Work is what a node does, as far as generated code can do it.
type Work uint8

// The kinds of work.
const (
	// EngineWork is left to the engine, with the rest of the node's visit.
	EngineWork Work = iota
	LeafWork
	FlowWork
	PassingWork
	DecoratorWork
	ParallelWork
	MonitorWork
)

// Outlined is a node of an Outline.
type Outlined struct {
	Traits
	Settings             meta.Settings
	Place                Place
	Children             []*Outlined
	Parent, Head, Anchor *Outlined
	// AfterSuccess and AfterFailure are the steps that follow it in its head, or nil.
	AfterSuccess, AfterFailure *Outlined
	// Operation is a leaf's, or nil.
	Operation                           *Operation
	Entry, Update, OnSuccess, OnFailure []Check
}

// Traits are the plain facts of an Outlined. Most are those of a node.
type Traits struct {
	Index, End                            int
	Work                                  Work
	Runs, Folded, Resumes, Walks, Tidies  bool
	HasState, HasBookmark, TakesBookmark  bool
	HasEntryRule, Interruptible, HasPlans bool
	// Reacts is set if entry and exit do more than preconditions and effectors.
	Reacts bool
}

// Check is a precondition or an effector. Its Operation is nil if it has none that can be outlined.
type Check struct {
	*Operation
	OrElse bool
}

// Outline compiles a tree as it would be for generated code that has the given members.
func (l *Library) Outline(tree string, agent *meta.Agent, members []Member) (*Outline, error) {
	e := l.newest.Load()
	e.mutex.Lock()
	defer e.mutex.Unlock()
	b := e.newBatch(e.types.Stub(agent))
	delete(e.programs, programKey{tree, b.class})
	p, err := b.need(tree)
	if err != nil {
		return nil, err
	}
	c := b.pending[0]
	c.code = newLinkage(&Code{Members: members})
	if b.finish(); p.err != nil {
		return nil, p.err
	}
	return c.outline(), nil
}

func (c *compiler) outline() *Outline {
	p := c.program
	o := &Outline{Operations: c.code.sorted(), Locals: c.scope.Locals, Tidy: p.tidy, Strays: c.strays}
	o.LocalAt, o.VariableAt = map[*meta.Member]int{}, map[Variable]int{}
	for i, local := range o.Locals {
		o.LocalAt[local] = i
	}
	for range p.nodes {
		o.Nodes = append(o.Nodes, &Outlined{})
	}
	for _, n := range p.nodes {
		c.outlineNode(o, n)
		o.MayEnd = o.MayEnd || n.subtree != 0 || n.place.Class == "End"
	}
	for _, op := range o.Operations {
		for i, operand := range op.Operands {
			c.noteVariables(o, operand, i == 0 && (op.Does == meta.Assigns || op.Does == meta.Computes))
		}
	}
	return o
}

func (c *compiler) outlineNode(o *Outline, n *node) {
	outlined := func(n *node) *Outlined {
		if n == nil {
			return nil
		}
		return o.Nodes[n.index]
	}
	built := c.code.built[n]
	*outlined(n) = Outlined{
		Traits: Traits{
			Index: int(n.index), End: int(n.end), Work: built.workOf(n),
			Runs: n.runs, Folded: n.folded, Resumes: n.resumes, Walks: n.walks, Tidies: n.tidies,
			HasState: n.state != spareState, HasBookmark: n.bookmark != spareIndex, TakesBookmark: n.anchorBookmark != 0,
			Interruptible: n.flow != nil && n.flow.interrupt != nil, HasPlans: n.plan != 0,
		},
		Settings: built.Settings, Place: built.place(),
		Parent: outlined(n.parent), Head: outlined(n.head), Anchor: outlined(n.anchor),
		AfterSuccess: outlined(n.after(Success)), AfterFailure: outlined(n.after(Failure)),
	}
	to := outlined(n)
	for _, child := range n.children {
		to.Children = append(to.Children, outlined(child))
	}
	if to.Work != EngineWork {
		to.HasEntryRule = n.enter != nil
	}
	if to.Work == LeafWork && n.place.Class != "State" { // which does more than call its method
		to.Operation = c.code.operations[built.source]
	}
	if n.attached != nil {
		c.outlineAttached(to, n.attached)
	}
}

// workOf leaves to the engine whatever differs between a stub and a struct.
func (b *builder) workOf(n *node) Work {
	switch class := b.Class.ExportName(); {
	case b.Class.Custom != nil, b.code.uncertain[n], n.debt != nil, n.attached != nil && n.attached.chain != nil:
		return EngineWork
	case n.flow != nil:
		return FlowWork
	case n.act != nil:
		return LeafWork
	case class == "Parallel":
		return ParallelWork
	case class == "SelectorLoop":
		return MonitorWork
	case slices.Contains([]string{"Behavior", "Task", "Method", "DecoratorWeight", "DecoratorPriority", "DecoratorUtility"}, class) && n.plan == 0:
		return PassingWork
	case slices.Contains([]string{"DecoratorNot", "DecoratorAlwaysSuccess", "DecoratorAlwaysFailure", "DecoratorAlwaysRunning", "DecoratorLoopUntil"}, class),
		class == "DecoratorLoop" && !b.Flag("DoneWithinFrame"):
		return DecoratorWork
	}
	return EngineWork
}

func (c *compiler) outlineAttached(to *Outlined, a *attached) {
	to.Reacts = len(a.guards)+len(a.services)+len(a.leaving) > 0 || a.condition != nil || a.memory.size > 0 || a.tried != 0
	checks := func(all []precondition) (outlined []Check) {
		for _, p := range all {
			outlined = append(outlined, Check{c.code.operations[p.source], p.orElse})
		}
		return outlined
	}
	to.Entry, to.Update = checks(a.entry), checks(a.update)
	for _, e := range a.effectors {
		if e.onSuccess {
			to.OnSuccess = append(to.OnSuccess, Check{Operation: c.code.operations[e.source]})
		}
		if e.onFailure {
			to.OnFailure = append(to.OnFailure, Check{Operation: c.code.operations[e.source]})
		}
	}
}

func (c *compiler) noteVariables(o *Outline, operand meta.Operand, written bool) {
	for _, arg := range operand.Args {
		c.noteVariables(o, arg, false)
	}
	member := operand.Variable
	if operand.Form != meta.Variable || member.Local || member.Key == nil && operand.Owner != meta.Self {
		return
	}
	v := Variable{member, written}
	if _, noted := o.VariableAt[v]; !noted && (member.Key != nil || member.Static || member.Custom && !c.code.fields[member.Name]) {
		o.VariableAt[v], o.Variables = len(o.Variables), append(o.Variables, v)
	}
}

// Digest tells outlines of one tree apart. The tree's own hash covers its text.
func (o *Outline) Digest() string {
	hash := fnv.New64a()
	note(hash, o.Tidy, o.Strays, o.MayEnd)
	for _, n := range o.Nodes {
		note(hash, n.Traits, n.Anchor.Index)
	}
	for _, l := range o.Locals {
		note(hash, l.Type.Kind)
	}
	for _, v := range o.Variables {
		note(hash, v.Member.Name, v.Written)
	}
	for _, op := range o.Operations {
		note(hash, op.Number, op.Does, op.Result)
		for _, operand := range op.Operands {
			operand.Walk(func(part meta.Operand) { noteOperand(hash, part) })
		}
	}
	return fmt.Sprintf("%016x", hash.Sum64())
}

func noteOperand(hash io.Writer, o meta.Operand) {
	if o.Form != meta.Unset {
		note(hash, o.Form, o.Type.Kind, o.Value.Int())
	}
	if v := o.Variable; v != nil {
		note(hash, v.Local, v.Static, v.Readonly, v.Key != nil)
	} else if o.Method != nil {
		for _, p := range o.Method.Params {
			note(hash, p.Type.Kind, p.Writes)
		}
	}
}

func note(hash io.Writer, facts ...any) {
	_, _ = fmt.Fprintln(hash, facts...) // a hash takes any bytes
}
