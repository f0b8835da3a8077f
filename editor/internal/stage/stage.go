// Package stage is the middle of the window. It shows the active document on
// the board, and turns what the user does there into edits.
package stage

import (
	"maps"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/espalier-bt/espalier/editor/internal/board"
	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/export/graph/cards"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/workspace"
)

// A Panel is the board and the documents' side of it.
type Panel struct {
	*fyne.Container
	Board *board.Board
	// OnZoom is called with the board's scale whenever the view changes.
	OnZoom func(float32)
	// RunItems, if set, gives the debugger's part of the current node's menu.
	RunItems func() []*fyne.MenuItem

	host    *kit.Host
	desk    *desk.Desk
	legend  legend
	cameras map[*workspace.Document]*board.Camera
	shown   *workspace.Document
	version int
	flow    graph.Flow
	folds   map[fold]bool
	trail   *trail
	actions actions
	ghosts  Ghosts
	layers  [layerCount]map[int]graph.Highlight
}

// New makes the panel.
func New(host *kit.Host, d *desk.Desk) (*Panel, error) {
	p := &Panel{host: host, desk: d, OnZoom: func(float32) {}, cameras: map[*workspace.Document]*board.Camera{}, folds: map[fold]bool{}}
	var err error
	if p.Board, err = board.New(host, delegate{p}); err != nil {
		return nil, err
	}
	p.legend, p.trail = newLegend(), newTrail(host, d)
	p.Container = container.NewStack(p.Board, p.legend.Container, p.trail.Container)
	p.makeActions()
	return p, nil
}

// Update follows the desk.
func (p *Panel) Update() {
	doc := p.desk.Active()
	maps.DeleteFunc(p.cameras, func(doc *workspace.Document, _ *board.Camera) bool { return !slices.Contains(p.desk.Tabs(), doc) })
	maps.DeleteFunc(p.folds, func(f fold, _ bool) bool { return p.cameras[f.doc] == nil })
	if p.uncover(p.desk.Selection()) || doc != p.shown || p.desk.Version() != p.version {
		p.shown, p.version = doc, p.desk.Version()
		p.display(doc)
	}
	var ids []int
	for _, n := range p.desk.Selection() {
		ids = append(ids, n.ID())
	}
	p.Board.SetSelection(ids)
	var shades map[int]graph.Tone
	if doc != nil {
		shades = cards.Shades(p.desk.Current())
	}
	p.Board.SetShades(shades)
	p.legend.explain(shades)
	p.trail.update()
}

func (p *Panel) display(doc *workspace.Document) {
	if doc == nil {
		p.Board.Display(graph.Model{}, &board.Camera{})
		p.Refresh()
		return
	}
	model := cards.Model(doc, doc.Check(), tr.Key)
	if model.Flow = p.flow; p.ghosts.Add != nil {
		p.ghosts.Add(&model)
	}
	p.applyFolds(doc, append([]*graph.Card{model.Root}, model.Detached...))
	p.Board.Display(model, p.Camera(doc))
}

// Add adds a node or attachment of a class as if it were dropped on the current node.
func (p *Panel) Add(class *meta.Class) {
	if p.desk.Active() == nil {
		return
	}
	p.carryOut(judgeNew(p.desk, class, p.currentSpot()))
}

func (p *Panel) currentSpot() spot {
	n := p.desk.Current()
	if n.IsAttachment() {
		n = n.Parent()
	}
	return spot{node: n, at: p.Board.Middle()}
}

// A delegate serves the board. Each call comes from a card, so a document is active.
type delegate struct{ *Panel }

func (d delegate) node(id int) *workspace.Node { return d.desk.Active().Node(id) }

func (d delegate) Zoomed(zoom float32) { d.OnZoom(zoom) }

func (d delegate) Select(ids ...int) {
	var nodes []*workspace.Node
	for _, id := range ids {
		if n := d.node(id); n != nil {
			nodes = append(nodes, n)
		}
	}
	d.desk.Select(nodes...)
}

func (d delegate) Open(hit graph.Hit, inWindow fyne.Position) {
	switch n := d.node(hit.ID); {
	case d.ghosts.Taps[hit.ID] != nil:
		d.ghosts.Taps[hit.ID]()
	case n == nil:
	case hit.Vacant():
		d.offer(spot{node: n, connector: hit.Box.Card.Connector}, inWindow)
	case hit.Pin == graph.Outlet && foldable(n):
		d.desk.Select(n)
		d.toggleFolds()
	case hit.Pin == graph.Outlet:
		d.offer(spot{node: n}, inWindow)
	case isReference(n):
		d.trail.enter(n)
	}
}
