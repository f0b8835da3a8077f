package engine

import (
	"reflect"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/limit"
	"github.com/espalier-bt/espalier/runtime/exported"
	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// compiler turns one exported tree into a program.
type compiler struct {
	*batch
	program *program
	tree    *exported.Tree
	scope   meta.Scope
	// constants holds the program's scalar constants, one to a word.
	constants []uint64
	// strays is set if a node can go on past a child that is running, which leaves
	// a bookmark that no jump table accounts for.
	strays bool
	// weights passes each child's weight or score to its parent.
	weights  map[*node]operand
	families map[*node]meta.Family
	// code is nil unless there is generated code for the tree.
	code *linkage
	// states holds those of machine, the last in which one was looked for.
	machine *node
	states  map[int]*node
}

var instanceType = reflect.TypeFor[instance]()

var spareState, spareIndex = func() (slot[Status], slot[index]) {
	var inst instance
	return slot[Status](host.OffsetIn(&inst, &inst.spareState)), slot[index](host.OffsetIn(&inst, &inst.spareIndex))
}()

func (c *compiler) report(code string, message diag.Text) {
	c.program.problems = append(c.program.problems, diag.Diagnostic{Code: code, File: c.program.file, Message: message})
}

func (c *compiler) compile() {
	p := c.program
	agent, err := c.agentOf(p.text)
	if err != nil {
		p.problems = diag.From(err, p.file)
		return
	}
	if !c.class.Agent.Is(agent) {
		p.unfit = agent.Is(c.class.Agent)
		c.report("agent-type", diag.Say("the tree is for a %s, and cannot be run by a %s", agent.Name, c.class.Agent.Name))
		return
	}
	c.scope = meta.Scope{Meta: c.Meta(), Agent: agent}
	tidy, _ := c.tree.Properties.Lookup("TidyExits")
	p.tidy = strings.EqualFold(strings.TrimSpace(tidy), "true")
	p.instance.Add(instanceType)
	root := c.tree.Root()
	if excess := limit.Excess(extent(root)); !excess.IsZero() {
		c.report("too-large", excess)
		return
	}
	if c.findCode(); c.code != nil {
		c.code.recording = newRecording(root)
	}
	c.useBlackboard()
	c.addLocals()
	c.scope = c.scope.Indexed()
	c.addNode(root, nil)
	for _, n := range p.nodes {
		p.own = p.own.and(n.ownTraits())
	}
	p.problems.Sort()
}

// extent counts the nodes of a branch, and the levels below its top.
func extent(n *exported.Node) (nodes, depth int) {
	for _, child := range n.Children {
		below, levels := extent(child)
		nodes, depth = nodes+below, max(depth, levels+1)
	}
	return nodes + 1, depth
}

func (c *compiler) addLocals() {
	c.program.localsByName = make(map[string]int, len(c.tree.Locals))
	for _, declared := range c.tree.Locals {
		v := &meta.Member{About: meta.About{Name: declared.Name}, Local: true, Type: c.Meta().Type(declared.Type), Default: declared.Value}
		first, err := v.DefaultValue()
		if v.Type.Kind == meta.KindUnknown || v.Type.Kind == meta.KindVoid {
			err = diag.Say("the type %s is not declared", declared.Type)
		}
		if err != nil {
			c.report("local", diag.Say("local %s: %s", v.Name, diag.Because(err)))
			first = meta.Zero(v.Type)
		}
		value := c.types.Constant(first)
		c.scope.Locals = append(c.scope.Locals, v)
		offset, shared := c.adopt(LocalField, len(c.program.locals), value.Shape.Go)
		if !shared {
			offset = c.program.instance.Add(value.Shape.Go)
		}
		c.program.instance.StartAs(offset, value)
		if c.program.local(v.Name) == nil {
			c.program.localsByName[v.Name] = len(c.program.locals)
		}
		c.program.locals = append(c.program.locals, local{v, value.Shape, offset})
	}
}

// addNode compiles a node after its children, since what it does depends on them.
func (c *compiler) addNode(source *exported.Node, parent *node) *node {
	p := c.program
	n := &node{
		index: index(len(p.nodes)), parent: parent, state: spareState, position: spareIndex, bookmark: spareIndex,
		place: diag.Node{ID: source.ID, Class: source.Class}, line: source.Line, kind: source.Class,
	}
	p.nodes = append(p.nodes, n)
	for _, child := range source.Children {
		n.children = append(n.children, c.addNode(child, n))
		n.runs = n.runs || n.children[len(n.children)-1].runs
	}
	n.end = index(len(p.nodes))
	if b := c.newBuilder(n, source); b != nil {
		b.buildNode()
	}
	return n
}

// keep adds state to each instance that outlives a reset.
func keep[T any](c *compiler) slot[T] { return slot[T](c.program.instance.Add(reflect.TypeFor[T]())) }

// remember adds state that a reset clears. It cannot hold pointers.
func remember[T Status | index | bool | int64](c *compiler) slot[T] {
	s := keep[T](c)
	c.forgetOnReset(span{uintptr(s), reflect.TypeFor[T]().Size()})
	return s
}

func (c *compiler) forgetOnReset(s span) {
	spans := c.program.forgotten
	if last := len(spans) - 1; last >= 0 && spans[last].offset+spans[last].size == s.offset {
		spans[last].size += s.size
		return
	}
	c.program.forgotten = append(spans, s)
}

// link works out how the nodes of a sound tree hang together, and lays out their state.
func (c *compiler) link() {
	p := c.program
	c.spreadInterest(p.nodes[0])
	c.listOwing(p.nodes[0])
	p.reacts, p.shares = p.nodes[0].interest != interest{}, c.traitsOf(p).shares
	for _, n := range p.nodes {
		if n.flow != nil && !c.strays {
			foldChildren(n)
		}
		c.place(n)
	}
	for _, n := range p.nodes {
		if n.flow != nil && !n.folded {
			n.work = flowWork(n)
		}
		if n.runs && !n.folded && n.state == spareState {
			n.state = share[Status](c, StateField, n)
		}
		if n.subtree != 0 || n.plan != 0 {
			p.holders = append(p.holders, n)
		}
		n.plain = n.enter == nil && n.attached == nil && n.debt == nil
		n.instant = n.plain && n.act != nil && !n.runs
		n.tidies = n.tidies || p.tidy && n.runs && n.act == nil && (n.flow == nil || c.strays || canAbandon(n))
		n.light = n.attached == nil || len(n.attached.update)+len(n.attached.chain) == 0
	}
	p.instance.Finish()
	p.constants = host.AddressOf(&append(c.constants, 0)[0])
	if c.code != nil {
		c.linkCode()
	}
	p.tick = tickOf(p.nodes[0], p.reacts)
}

// place finds a node's head and anchor, once its ancestors have theirs.
func (c *compiler) place(n *node) {
	if n.anchor = n; n.parent != nil {
		if n.head = n.parent; n.head.folded {
			n.head = n.head.head
		}
		if !n.parent.drives {
			n.anchor = n.parent.anchor
		}
	}
	if !n.runs || n.folded {
		return
	}
	if n.flow != nil {
		n.position = share[index](c, PositionField, n)
	}
	if anchor := n.anchor; anchor != n {
		if anchor.bookmark == spareIndex {
			anchor.bookmark, anchor.resumes = share[index](c, BookmarkField, anchor), !anchor.walks
			if anchor.resumes {
				anchor.below = n
			}
		} else {
			anchor.below = nil
		}
		n.anchorBookmark = anchor.bookmark
		c.inheritChecks(n)
	}
}
