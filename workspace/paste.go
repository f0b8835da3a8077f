package workspace

import (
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
		if excess := d.measure(); !excess.IsZero() {
			return excess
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
			n.children = append(n.children, p.build(below, n, connectorOf(n.class, holder)))
		}
	}
	slices.SortStableFunc(n.children, func(a, b *Node) int { return n.rank(a.connector) - n.rank(b.connector) })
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

func (p *paster) putAll(tops []*Node, at Place) error {
	firstX, firstY := tops[0].Position()
	names := map[string]bool{}
	for _, state := range p.States() {
		names[state.written().Text(nameField)] = true
	}
	next, siblings := at, row{}
	for _, n := range tops {
		if n.IsAttachment() {
			siblings.end()
			next = Place{Target: at.Target}
		}
		landing, err := p.placeClipped(n, next)
		switch {
		case err != nil:
		case n.IsAttachment():
			err = p.hang(n, landing.Parent, len(landing.Parent.attachments))
		case landing.Connector == States:
			n.takeFreeName(names)
			x, y := n.Position()
			err = p.attachState(n, landing, at.X+x-firstX, at.Y+y-firstY)
			next.Target = p.root
		default:
			err = p.drop(n, next, landing)
			next = next.Following(n)
		}
		if err != nil {
			return err
		}
		if !n.IsAttachment() {
			siblings.extend(landing)
		}
	}
	siblings.end()
	return nil
}

func (n *Node) takeFreeName(taken map[string]bool) {
	name, named := n.fields.lookup(nameField)
	for i := 2; named && taken[n.written().Text(nameField)]; i++ {
		n.fields = n.fields.with(nameField, name+strconv.Itoa(i))
	}
	taken[n.written().Text(nameField)] = true
}

// A row is the children of a node that is being given many, one after another. Each of those steps copies and
// records the whole list, so until the end the node holds only the latest, and the others wait here.
type row struct {
	parent        *Node
	before, after []*Node
}

// extend is told where a node has just been put.
func (r *row) extend(landing Landing) {
	if r.parent == nil && landing.takesMany() {
		children := landing.Parent.children
		at := slices.Index(children, landing.Parent.ChildrenAt(landing.Connector)[landing.Index])
		r.parent, r.before, r.after = landing.Parent, slices.Clone(children[:at]), children[at+1:]
		r.parent.children = children[at : at+1]
	} else if r.parent != nil {
		r.before, r.parent.children = append(r.before, r.parent.children[0]), r.parent.children[1:]
	}
}

func (r *row) end() {
	if r.parent != nil {
		r.parent.children = slices.Concat(r.before, r.parent.children, r.after)
	}
	*r = row{}
}

func (l Landing) takesMany() bool {
	connector := l.Parent.class.Connector(l.Connector)
	return l.Connector == States || l.Connector == detachedElement || connector != nil && connector.Many
}

// Following returns the place for the next of several nodes, when n has gone to this one.
func (at Place) Following(n *Node) Place {
	if at.Where == Apart {
		at.X, at.Y = at.X+apartStep, at.Y+apartStep
		return at
	}
	return Place{Target: n, Where: After}
}
