// Package stage is the middle of the window. It shows the active document on
// the board, and turns what the user does there into edits.
package stage

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/espalier-bt/espalier/editor/internal/board"
	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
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

	host    *kit.Host
	desk    *desk.Desk
	notice  *kit.Text
	legend  legend
	cameras map[*workspace.Document]*board.Camera
	shown   *workspace.Document
	version int
}

// New makes the panel.
func New(host *kit.Host, d *desk.Desk) (*Panel, error) {
	p := &Panel{host: host, desk: d, OnZoom: func(float32) {}, cameras: map[*workspace.Document]*board.Camera{}}
	var err error
	if p.Board, err = board.New(host, delegate{p}); err != nil {
		return nil, err
	}
	p.notice = kit.NewText("", look.Muted)
	p.notice.Whole, p.legend = true, newLegend()
	p.Container = container.NewStack(p.Board, container.NewCenter(p.notice), p.legend.Container)
	return p, nil
}

// Update follows the desk.
func (p *Panel) Update() {
	doc := p.desk.Active()
	maps.DeleteFunc(p.cameras, func(doc *workspace.Document, _ *board.Camera) bool { return !slices.Contains(p.desk.Tabs(), doc) })
	if doc != p.shown || p.desk.Version() != p.version {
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
}

func (p *Panel) display(doc *workspace.Document) {
	if doc == nil {
		p.notice.Set(tr.T("Open a tree on the left, or make a new one."), look.Muted)
		p.Board.Display(graph.Model{}, &board.Camera{})
		p.Refresh()
		return
	}
	p.notice.Set("", look.Muted)
	p.Board.Display(cards.Model(doc, doc.Check(), tr.Key), p.Camera(doc))
}

// Drag returns the drag that adds a node or attachment of a class.
func (p *Panel) Drag(class *meta.Class) kit.Drag {
	style := cards.StyleOf(class)
	return p.Board.Carry(board.Cargo{Icon: style.Icon, Tone: style.Tone, Label: tr.Of(class, class.Title), Judge: func(t board.Target) board.Verdict {
		if p.desk.Active() == nil {
			return board.Verdict{Text: tr.T("Open a tree first")}
		}
		return judgeNew(p.desk, class, spotOf(p.desk.Active(), t))
	}})
}

// Add adds a node or attachment of a class as if it were dropped on the current node.
func (p *Panel) Add(class *meta.Class) {
	if p.desk.Active() == nil {
		return
	}
	if verdict := judgeNew(p.desk, class, p.currentSpot()); verdict.Apply != nil {
		verdict.Apply()
	} else {
		p.desk.Report(errors.New(verdict.Text))
	}
}

func (p *Panel) currentSpot() spot {
	n := p.desk.Current()
	if n.IsAttachment() {
		n = n.Parent()
	}
	return spot{node: n, at: p.Board.Middle()}
}

// OfferAdd opens a search of what can be added to the current node.
func (p *Panel) OfferAdd() { p.offer(p.currentSpot(), p.Board.Beside()) }

// Shift swaps the current item with the sibling before (-1) or after (1) it.
func (p *Panel) Shift(by int) {
	if edit := shift(p.desk.Current(), by); edit != nil {
		p.desk.Report(edit())
	}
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
	case n == nil:
	case hit.Vacant():
		d.offer(spot{node: n, connector: hit.Box.Card.Connector}, inWindow)
	case n.Reference() != "":
		d.desk.OpenNamed(d.desk.Workspace().Tree, n.Reference())
	}
}

func (d delegate) Tip(hit graph.Hit) string {
	n := d.node(hit.ID)
	if n == nil {
		return ""
	}
	lines := slices.Compact([]string{tr.Of(n.Class(), n.Class().Title), title(n)})
	lines = []string{strings.Join(lines, ": ")}
	if comment := n.Comment().Text; comment != "" {
		lines = append(lines, comment)
	}
	for _, problem := range d.desk.ProblemsOf(n) {
		lines = append(lines, "• "+tr.Problem(problem))
	}
	return strings.Join(lines, "\n")
}

func (d delegate) Lift(hit graph.Hit) *board.Cargo {
	n := d.node(hit.ID)
	if wire := liftWire(d.desk, n, hit); wire != nil {
		return wire
	}
	if n == nil || n.Parent() == nil {
		return nil
	}
	style := cards.StyleOf(n.Class())
	return &board.Cargo{Icon: style.Icon, Tone: style.Tone, Label: title(n), Judge: func(t board.Target) board.Verdict {
		return judgeMove(d.desk, n, spotOf(n.Document(), t))
	}}
}
