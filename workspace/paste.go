package workspace

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/xmlfile"
)

// apartStep is how far from each other branches are put down that are detached together.
const apartStep = 10

// PlacePasted says where [Document.Paste] would put the clip's first item, or why it would refuse.
func (d *Document) PlacePasted(c Clip, at Place) (Landing, error) {
	return d.placeClipped((&reader{Document: d}).item(c.tops()[0], nil), at)
}

// FirstClass returns the class of a clip's first item, which is an attachment's only if it holds no nodes.
func (d *Document) FirstClass(c Clip) *meta.Class { return (&reader{Document: d}).classOf(c.tops()[0]) }

func (d *Document) placeClipped(n *Node, at Place) (Landing, error) {
	if n.IsAttachment() {
		return Landing{Parent: at.Target}, d.CanAttach(at.Target, n.class)
	}
	if err := d.Allows(n.class); err != nil && (n.known() || d.machine) {
		return Landing{}, err
	}
	return d.place(n, at)
}

// Paste adds what a clip holds, with new ids, and returns the tops. Branches go one after another from the place,
// states keep their arrangement from its X and Y, and attachments go on its target.
// The locals that they use are added unless the tree has them, under other names if theirs are taken.
func (d *Document) Paste(c Clip, at Place) (tops []*Node, err error) {
	err = d.do(diag.Say("Paste"), func() error {
		p := paster{Document: d, ids: map[string]int{}}
		for _, e := range c.tops() {
			tops = append(tops, p.build(e, nil, ""))
		}
		p.bringLocals(c)
		p.redirect()
		for _, n := range tops {
			p.relink(n)
		}
		if err := p.putAll(tops, at); err != nil {
			return err
		}
		if slices.ContainsFunc(p.all, func(n *Node) bool { return n.follows }) {
			d.settle()
		}
		return nil
	}, at.Target)
	if err != nil {
		return nil, err
	}
	return tops, nil
}

// A paster makes the nodes of a clip at home in a document.
type paster struct {
	*Document
	all []*Node
	ids map[string]int // by the id in the clip
}

func (p *paster) build(e *xmlfile.Element, parent *Node, connector string) *Node {
	n := (&reader{Document: p.Document}).item(e, parent)
	n.id, n.source, n.connector = p.newID(), nil, connector
	p.all, p.ids[e.Get("Id")] = append(p.all, n), n.id
	if n.IsAttachment() {
		return n
	}
	n.comment, n.link = commentIn(e), linkIn(e)
	for _, a := range e.All(attachmentElement) {
		n.attachments = append(n.attachments, p.build(a, n, ""))
	}
	for _, holder := range e.All(connectorElement) {
		for _, below := range holder.All(nodeElement) {
			n.children = n.withChild(p.build(below, n, connectorOf(n.class, holder)), len(n.children))
		}
	}
	return n
}

// redirect leads transitions to the copies of their targets. One whose target was not copied leads nowhere.
func (p *paster) redirect() {
	for _, n := range p.all {
		if old, leads := n.fields.lookup(targetField); leads {
			target := meta.NoState
			if id, copied := p.ids[old]; copied {
				target = strconv.Itoa(id)
			}
			n.fields = n.fields.with(targetField, target)
		}
	}
}

// relink lets a copy of an instance follow its prefab, and makes plain nodes of one whose prefab cannot be had here.
func (p *paster) relink(n *Node) {
	for _, child := range n.children {
		p.relink(child)
	}
	if n.link.Name == "" {
		return
	}
	prefab, err := p.workspace.linkedPrefab(n.link)
	if err != nil || p.mayContain(prefab) != nil {
		n.link = noLink
	} else if original, err := n.original(); err == nil && !n.link.Overridden {
		n.commented = n.comment != original.comment
		p.newFollower().follow(n)
	} else {
		n.link.Overridden = true
	}
}

// bringLocals gives the document the clip's locals, and has the pasted operands name them as the document does.
func (p *paster) bringLocals(c Clip) {
	m := p.workspace.meta
	theirs := meta.Scope{Meta: m, Agent: cmp.Or(m.Agent(c.root.Get("AgentType")), p.Scope().Agent), Blackboard: p.Scope().Blackboard}
	clipped := c.root.All(localElement)
	for _, e := range clipped {
		theirs.Locals = append(theirs.Locals, readLocal(e).member(m))
	}
	var names []string
	for i, e := range clipped {
		ours := p.adopt(readLocal(e), theirs).member(m)
		if names = append(names, ours.Name); ours.Name != theirs.Locals[i].Name {
			theirs.Locals = append(theirs.Locals, ours)
			p.replace(theirs, theirs.Locals[i], ours)
		}
	}
	for _, name := range names { // an operand spells a local with the tree's agent type
		if ours := p.Scope().Variable(name); ours != nil {
			p.replace(p.Scope(), ours, ours)
		}
	}
}

func (p *paster) replace(scope meta.Scope, old, replacement *meta.Member) {
	for _, n := range p.all {
		for name, text := range replacedTexts(meta.Settings{Class: n.class, Scope: scope, Lookup: n.fields.lookup}, old, replacement) {
			n.fields = n.fields.with(name, text)
			if owner := cmp.Or(n.parent, n); old.Name != replacement.Name { // its prefab would bring back the old name
				if !n.IsAttachment() {
					owner = n
				}
				owner.link.Overridden = owner.link.Name != ""
			}
		}
	}
}

// adopt returns the document's local that can stand for one of a clip, and adds it if there is none.
// A task's parameter that the document lacks becomes an ordinary local.
func (d *Document) adopt(l local, theirs meta.Scope) local {
	m, own := d.workspace.meta, l.name
	stem := l.name
	if l.member(m).IsTaskParam() {
		stem = l.displayName
	}
	if d.checkLocalName(stem+"_0") != nil {
		stem = "local"
	}
	for try := 0; ; try++ {
		name := [...]string{own, stem, stem + strconv.Itoa(try)}[min(try, 2)]
		if name != own && theirs.Variable(name) != nil {
			continue
		}
		if at := d.localIndex(name); at >= 0 && m.Type(d.allLocals()[at].spelling).Same(m.Type(l.spelling)) {
			return d.allLocals()[at]
		}
		if d.checkLocalName(name) == nil {
			if l.name, l.source = name, nil; name != own {
				l.displayName, l.hidden = name, false
			}
			d.setLocals(append(slices.Clone(d.declared), l))
			return l
		}
	}
}

func (p *paster) putAll(tops []*Node, at Place) error {
	next := at
	firstX, firstY := tops[0].Position()
	for _, n := range tops {
		if n.IsAttachment() {
			next = Place{Target: at.Target}
		}
		landing, err := p.placeClipped(n, next)
		switch {
		case err != nil:
		case n.IsAttachment():
			err = p.hang(n, landing.Parent, len(landing.Parent.attachments))
		case landing.Connector == States:
			x, y := n.Position()
			err = p.putState(n, landing, at.X+x-firstX, at.Y+y-firstY)
		default:
			err = p.drop(n, next, landing)
			next = next.Following(n)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *paster) putState(n *Node, landing Landing, x, y float64) error {
	name, named := n.fields.lookup(nameField)
	taken := func(state *Node) bool { return state.written().Text(nameField) == n.written().Text(nameField) }
	for i := 2; named && slices.ContainsFunc(p.States(), taken); i++ {
		n.fields = n.fields.with(nameField, name+strconv.Itoa(i))
	}
	return p.attachState(n, landing, x, y)
}

// Following returns the place for the next of several nodes, when n has gone to this one.
func (at Place) Following(n *Node) Place {
	if at.Where == Apart {
		at.X, at.Y = at.X+apartStep, at.Y+apartStep
		return at
	}
	return Place{Target: n, Where: After}
}
