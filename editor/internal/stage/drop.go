package stage

import (
	"slices"

	"github.com/espalier-bt/espalier/editor/internal/board"
	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/export/graph/cards"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/workspace"
)

// fallbacks lists, for the zone aimed at, the zones to try in order. The
// marker shows which was taken, so a near miss lands instead of being refused.
var fallbacks = map[graph.Zone][]graph.Zone{
	graph.Onto:   {graph.Onto, graph.After},
	graph.Before: {graph.Before, graph.Onto},
	graph.After:  {graph.After, graph.Onto},
	graph.Around: {graph.Around, graph.Onto},
}

var wheres = map[graph.Zone]workspace.Where{
	graph.Onto: workspace.AsChild, graph.Before: workspace.Before, graph.After: workspace.After, graph.Around: workspace.AsParent,
}

// A spot is a target in the document's terms.
type spot struct {
	node      *workspace.Node // nil in empty space
	connector string          // set for one connector of the node, which then has no fallback
	zone      graph.Zone
	at        graph.Point
	exact     bool            // the zone has no fallback
	space     *workspace.Node // the root, if empty space takes a detached branch
	strip     *workspace.Node // the attachment under the pointer, if any
	stripZone graph.Zone
}

func (s spot) apart() workspace.Place {
	corner := s.at.Sub(stateGrip)
	return workspace.Place{Target: s.space, Where: workspace.Apart, X: float64(corner.X), Y: float64(corner.Y)}
}

func spotOf(doc *workspace.Document, t board.Target) spot {
	s := spot{zone: t.Zone, at: t.At, space: doc.Root()}
	if t.Strip != nil {
		if s.strip, s.stripZone = doc.Node(t.Strip.ID), graph.Before; t.At.Y > t.Strip.Rect.Center().Y {
			s.stripZone = graph.After
		}
	}
	if t.Box != nil {
		if s.node = doc.Node(t.Box.Card.ID); t.Box.Card.Vacant {
			s.connector = t.Box.Card.Connector
		}
	}
	return s
}

func refusal(err error) board.Verdict { return board.Verdict{Text: tr.Error(err)} }

func title(n *workspace.Node) string { return cards.Title(n, tr.Key) }

// judgeNew says what adding a node or attachment of a class to the active document would do.
func judgeNew(d *desk.Desk, class *meta.Class, s spot) board.Verdict {
	doc := d.Active()
	if err := doc.Allows(class); err != nil {
		return refusal(err)
	}
	switch {
	case class.IsAttachment():
		return judgeAttachment(doc, class, s, func() { d.Added(doc.Attach(s.node, class)) })
	case doc.IsMachine():
		return judgeNewState(d, class, s)
	}
	return judgePlace(s,
		func(at workspace.Place) (workspace.Landing, error) { return doc.PlaceNew(class, at) },
		func(at workspace.Place) { d.Added(doc.Insert(class, at)) })
}

// judgeTree says what adding a reference to a tree or machine to the active document would do.
func judgeTree(d *desk.Desk, tree *workspace.Document, s spot) board.Verdict {
	doc := d.Active()
	if doc.IsMachine() {
		return judgeTreeAsState(d, tree, s)
	}
	return judgePlace(s,
		func(at workspace.Place) (workspace.Landing, error) { return doc.PlaceReference(tree, at) },
		func(at workspace.Place) { d.Added(doc.InsertReference(tree, at)) })
}

func judgeAttachment(doc *workspace.Document, class *meta.Class, s spot, apply func()) board.Verdict {
	if s.node == nil || s.connector != "" {
		return board.Verdict{Text: tr.T("Drop it on the node that is to carry it")}
	}
	if err := doc.CanAttach(s.node, class); err != nil {
		return refusal(err)
	}
	return board.Verdict{Text: tr.T("Attach to %s", title(s.node)), Apply: apply}
}

func judgePlace(s spot, try func(workspace.Place) (workspace.Landing, error), apply func(workspace.Place)) (verdict board.Verdict) {
	switch {
	case s.node != nil:
	case s.space == nil:
		return board.Verdict{Text: tr.T("Drop it on or beside a node")}
	default:
		return judgeSpace(s, try, apply)
	}
	zones := fallbacks[s.zone]
	if s.connector != "" || s.exact {
		zones = zones[:1]
	}
	for _, zone := range zones {
		at := workspace.Place{Target: s.node, Where: wheres[zone], Connector: s.connector}
		landing, err := try(at)
		if err == nil {
			return board.Verdict{Text: landingText(at, landing), Zone: zone, Apply: func() { apply(at) }}
		}
		if zone == s.zone {
			verdict = board.Verdict{Text: tr.Error(err), Zone: zone}
		}
	}
	return verdict
}

// judgeSpace leaves a branch detached, unless it is the first of its tree.
func judgeSpace(s spot, try func(workspace.Place) (workspace.Landing, error), apply func(workspace.Place)) board.Verdict {
	if len(s.space.Children()) == 0 {
		return judgePlace(spot{node: s.space}, try, apply)
	}
	if _, err := try(s.apart()); err != nil {
		return refusal(err)
	}
	return board.Verdict{Text: tr.T("Leave it here, detached"), Apply: func() { apply(s.apart()) }}
}

func landingText(at workspace.Place, landing workspace.Landing) string {
	connector := landing.Parent.Class().Connector(landing.Connector)
	switch {
	case at.Where == workspace.AsParent:
		return tr.T("As the parent of %s", title(at.Target))
	case connector != nil && connector.Title != "":
		return tr.T("As the “%s” of %s", tr.Key(connector.Title), title(landing.Parent))
	case at.Where == workspace.Before:
		return tr.T("Before %s", title(at.Target))
	case at.Where == workspace.After:
		return tr.T("After %s", title(at.Target))
	}
	return tr.T("Into %s", title(at.Target))
}

// shift returns the edit that swaps an item with the sibling before (-1) or after (1) it, or nil if it has none.
func shift(n *workspace.Node, by int) func() error {
	if n.Parent() == nil || n.IsState() || n.IsDetached() {
		return nil
	}
	if n.IsTransition() {
		return shiftTransition(n, by)
	}
	siblings := n.Parent().ChildrenAt(n.Connector())
	if n.IsAttachment() {
		siblings = n.Parent().Attachments()
	}
	to, where := slices.Index(siblings, n)+by, workspace.After
	switch {
	case to < 0 || to >= len(siblings) || !n.CanSwapWith(siblings[to]):
		return nil
	case n.IsAttachment():
		return func() error { return n.Document().MoveAttachment(n, n.Parent(), to) }
	case by < 0:
		where = workspace.Before
	}
	return func() error { return n.Document().Move(n, workspace.Place{Target: siblings[to], Where: where}) }
}
