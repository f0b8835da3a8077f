package engine

import (
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// Status is a node's state, or the result of visiting it.
type Status uint8

// The numbers are behaviac's. As a delivered result, Idle means that there is none.
const (
	Idle Status = iota
	Success
	Failure
	Running
)

func (s Status) isResult() bool { return s >= Success && s <= Running }

func (s Status) isFinal() bool { return s == Success || s == Failure }

func statusOf(success bool) Status {
	if success {
		return Success
	}
	return Failure
}

// program is a tree compiled for one class. Nothing in it changes once it is loaded.
type program struct {
	name, file string
	text       *text
	class      *host.Class
	// nodes[0] is the root.
	nodes     []*node
	constants host.Pointer
	// tick is tickTree for an agent's current tree, in a run that is not careful and uses its instance.
	tick         operation
	locals       []local
	localsByName map[string]int
	instance     host.Template
	// forgotten are the parts of an instance that a reset clears.
	forgotten  []span
	tidy       bool
	blackboard *meta.Blackboard
	// own are its traits without the trees that it names. reacts and shares include those.
	own            traits
	reacts, shares bool
	// owing is what listOwing has found.
	owing []*node
	// holders lists the nodes that can hold a subtree or a plan.
	holders []*node
	names   func() nodeNames

	// isGenerated is set if generated code runs it. Otherwise interpreted may say why not.
	isGenerated bool
	interpreted diag.Text
	// variables finds those of its outline.
	variables []func(*run) host.Pointer

	// needs lists the trees that it names by a constant.
	needs []*program
	// problems are its own; err covers what it needs too.
	problems diag.List
	err      error
	// unfit is set if the tree is for a subclass, which only some callers are.
	unfit bool
}

type local struct {
	*meta.Member
	shape  *host.Shape
	offset uintptr
}

type span struct{ offset, size uintptr }

// instance is the start of the block that holds one agent's state for one tree.
type instance struct {
	program *program
	// posted is the status with which an End node has asked the tree to finish.
	posted Status
	// Nodes that never stay Running write here, so that a visit needs no test.
	spareState Status
	spareIndex index
}

func (p *program) newInstance() *instance {
	inst := host.At[instance](p.instance.New(), 0)
	inst.program = p
	return inst
}

func (p *program) local(name string) *local {
	if at, known := p.localsByName[name]; known {
		return &p.locals[at]
	}
	return nil
}

func (inst *instance) root() *node { return inst.program.nodes[0] }

func (inst *instance) cell(l *local) host.Cell { return l.shape.Cell(host.AddressOf(inst), l.offset) }

// index is a node's place in its program. Where a node is kept in an instance, 0 means none.
type index uint16

// slot is the offset of a T in every instance of a program.
type slot[T any] uint32

func (s slot[T]) in(inst *instance) *T { return host.At[T](host.AddressOf(inst), uintptr(s)) }

// operation is the work of a leaf, or what an attachment does.
type operation func(*run) Status

// node is one node of a program. The fields that every visit reads come first.
type node struct {
	// A leaf has act. Other nodes have work, which gets the result of the child
	// that a resume has just finished, if any.
	act  operation
	work func(r *run, delivered Status) Status
	// enter is the class's own entry rule, if it has one; false refuses the node.
	enter func(*run) bool
	// generated, if set, does a whole visit that delivers nothing and may take shortcuts.
	generated operation
	// next is where the node's head goes after its Failure and its Success; nil
	// if the head finishes.
	next [2]*node
	// below is the only node that this one can resume, or the child that it waits for.
	below *node

	state slot[Status]
	// position is the child that a composite is at, or the node itself once it is past a first stage. Entry clears it.
	position slot[index]
	// bookmark is an anchor's own, and anchorBookmark the one that this node can take.
	bookmark, anchorBookmark slot[index]

	index index
	// runs is set if the node, or one below it, can return Running.
	runs bool
	// light is set if it has no update check or generated visit, and plain if it has no attachments, entry rule or debt.
	light, plain bool
	// instant is set on a plain leaf that cannot run.
	instant bool
	resumes bool
	// tidies is set if the node can finish above a running one, which it must then abort.
	tidies bool
	// attached is nil unless the node has attachments or inherits update checks.
	attached *attached

	// end is the index after the node's last descendant.
	end      index
	children []*node
	// head is the nearest ancestor that is not folded.
	parent, head *node
	// anchor is the anchor of the node's region: itself, if it is one.
	anchor *node
	flow   *flow
	folded bool
	// drives is set if the node's children are anchors, and walks if this anchor never resumes.
	drives, walks bool
	// subtree holds the instance of the tree that the node runs, if it runs one.
	subtree     slot[*instance]
	endsMachine bool
	// debt is set if game code must be told when the node exits.
	debt *debt
	// reference is set if the node runs a subtree.
	reference *reference
	// interest covers the node and all below it, subtrees too.
	interest interest
	// junction is set on a composite.
	junction *junction
	// planner is nil for a node that cannot be part of a plan.
	planner planner
	// plan holds the plan of a task that makes one.
	plan slot[*step]

	// explained is a Condition's act for an inspection, which wants to know the values.
	explained operation
	// order holds the indices of the children, if the node runs them in an order of its own.
	order slot[index]
	// hasStages is set if its position can be itself.
	hasStages bool
	// keepsResult is set if its parent reads its last result.
	keepsResult bool
	// parts are the rest of its state, and kind says what they mean.
	parts []part
	kind  string

	place diag.Node
	line  int
}

// after returns the step that follows this one's Success or Failure.
func (n *node) after(result Status) *node { return n.next[result&1] }

func (n *node) contains(i index) bool { return n.index <= i && i < n.end }
