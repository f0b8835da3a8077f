package review

import (
	"cmp"
	"strings"

	"fyne.io/fyne/v2/theme"

	"github.com/espalier-bt/espalier/editor/internal/declared"
	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/workspace"
)

var differenceLooks = map[workspace.DifferenceKind]graph.Highlight{
	workspace.Added:      {Tone: graph.Green, Icon: "plus"},
	workspace.Removed:    {Tone: graph.Red, Icon: "minus"},
	workspace.Moved:      {Tone: graph.Violet, Icon: "moved"},
	workspace.Changed:    {Tone: graph.Orange, Icon: "changed"},
	workspace.Rearranged: {Tone: graph.Gray, Icon: "moved"},
}

func highlightOf(kind workspace.DifferenceKind, tip string) graph.Highlight {
	h := differenceLooks[kind]
	h.Name, h.Tip = string(kind), tip
	return h
}

func (p *Panel) differenceView(file desk.File) view {
	v := view{title: tr.T("Differences"), closes: true, highlights: map[int]graph.Highlight{}}
	v.entries = []entry{remark(tr.T("Compared with %s", p.comparison.name()))}
	old, now := p.oldVersion(file), workspace.Version{Document: p.desk.Active()}
	if old == nil {
		v.entries = append(v.entries, remark(tr.T("Asking git…")))
		return v
	}
	if now.Document == nil {
		now.Meta = p.desk.Workspace().Meta()
	}
	found, err := workspace.Comparison{}, old.err
	if err == nil {
		found, err = old.Compare(now, tr.Key)
	}
	switch {
	case err != nil:
		v.entries = append(v.entries, entry{icon: "warning", iconInk: look.Problem(graph.Warning), text: tr.Error(err)})
	case len(found.Differences) == 0:
		v.entries = append(v.entries, entry{icon: "success", iconInk: theme.ColorNameSuccess, text: tr.T("Nothing differs.")})
	default:
		v.title = tr.N("%d difference", "%d differences", len(found.Differences))
		p.listDifferences(&v, old.Document, found)
	}
	return v
}

func (p *Panel) listDifferences(v *view, old *workspace.Document, found workspace.Comparison) {
	removed := &ghosts{old: old, Comparison: found, ids: map[int]int{}}
	for _, d := range found.Differences {
		values := make([]string, len(d.Values))
		for i, value := range d.Values {
			values[i] = tr.T("%s: %s", value.Title, value.Old+" → "+value.New)
		}
		detail := strings.Join(values, "\n")
		h := highlightOf(d.Kind, strings.TrimSpace(d.Text+"\n"+detail))
		v.entries = append(v.entries, entry{
			icon: h.Icon, iconInk: look.Tone(h.Tone), text: d.Text, detail: detail, stop: true, onTap: func() { p.goToDifference(d, removed) },
		})
		switch {
		case old == nil, d.Kind == workspace.Rearranged:
		case d.Declaration != "":
			v.note(workspace.RootID, highlightOf(workspace.Changed, h.Tip))
		case d.Kind == workspace.Removed:
			for _, id := range removed.take(d.Old) {
				v.note(id, h)
			}
		case d.Kind == workspace.Added:
			for _, n := range untwinned(d.New, found) {
				v.highlights[n.ID()] = h
			}
		default:
			v.note(cmp.Or(d.New, removed.nearest(d.Old)).ID(), h)
		}
	}
	if len(removed.tops) > 0 {
		v.ghosts.Add = removed.add
	}
}

// untwinned lists a node and those that have come or gone with it.
func untwinned(top *workspace.Node, c workspace.Comparison) []*workspace.Node {
	all := []*workspace.Node{top}
	for _, below := range [][]*workspace.Node{top.Attachments(), top.Children()} {
		for _, n := range below {
			if c.Twin(n) == nil {
				all = append(all, untwinned(n, c)...)
			}
		}
	}
	return all
}

func (p *Panel) goToDifference(d workspace.Difference, removed *ghosts) {
	switch {
	case d.New != nil:
		p.desk.GoTo(d.New, "")
	case d.Old != nil:
		p.desk.GoTo(removed.nearest(d.Old), "")
		if id, isGhost := removed.ids[d.Old.ID()]; isGhost {
			p.stage.Board.Reveal(id)
		}
	default:
		p.goToDeclaration(d.Declaration)
	}
}

// goToDeclaration shows the owner of one that is gone.
func (p *Panel) goToDeclaration(name string) {
	if place, found := declared.Named(p.desk.Workspace().Meta(), name); found {
		p.desk.Show(place.Declaration)
	} else if at := strings.LastIndex(name, "::"); at > 0 {
		p.goToDeclaration(name[:at])
	}
}
