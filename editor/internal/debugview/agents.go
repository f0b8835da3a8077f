package debugview

import (
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/espalier-bt/espalier/editor/debugger"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/runtime/record"
)

// Agents is the page on which the watched agent is chosen.
type Agents struct {
	*fyne.Container
	View
	list    *kit.List
	filter  *kit.Entry
	shown   []record.Agent
	watched uint64
}

// NewAgents makes the page.
func (v View) NewAgents() *Agents {
	list := v.Host.NewList(tr.T("No agents."))
	filter := list.NewSearch(tr.T("Filter by name, type or tree"))
	return &Agents{Container: container.NewBorder(kit.Inset(2, 3, filter), nil, nil, nil, list.Container), View: v, list: list, filter: filter}
}

// Update follows the source.
func (p *Agents) Update() {
	key := func(a record.Agent) string { return strconv.FormatUint(a.ID, 10) }
	if agents := p.Debugger.Agents(); !slices.Equal(agents, p.shown) {
		items := make([]kit.Item, len(agents))
		for i, a := range agents {
			items[i] = kit.Item{
				Key: key(a), Icon: "agent", Text: debugger.NameOf(a), Note: a.Tree, Keywords: a.Type + " " + a.Tree + " #" + key(a),
				OnTap: func() { p.Debugger.Watch(a.ID) },
			}
		}
		p.shown = agents
		p.list.SetItems(items)
	}
	if p.Host.Window.Canvas().Focused() != p.filter || p.watched != p.Debugger.Watched().ID { // the filter marks its best match
		p.watched = p.Debugger.Watched().ID
		p.list.SetCurrent(key(p.Debugger.Watched()))
	}
}
