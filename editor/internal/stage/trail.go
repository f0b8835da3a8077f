package stage

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/workspace"
)

// A trail remembers through which reference each tree was entered, and offers the way back in a corner of the board.
type trail struct {
	*fyne.Container
	desk    *desk.Desk
	button  *kit.Button
	sign    *fyne.Container
	callers map[*workspace.Document]*workspace.Node
}

func newTrail(host *kit.Host, d *desk.Desk) *trail {
	t := &trail{desk: d, callers: map[*workspace.Document]*workspace.Node{}}
	t.button = host.NewButton(kit.Face{}, t.back)
	back := kit.NewFill(look.Canvas, 4)
	back.Border = look.Muted
	t.sign = container.NewStack(back, t.button)
	t.Container = container.NewBorder(kit.Inset(6, 6, kit.Across(0, t.sign)), nil, nil, nil)
	return t
}

// enter opens the tree that a node names.
func (t *trail) enter(n *workspace.Node) {
	if tree, err := t.desk.Workspace().Tree(n.Reference()); t.desk.Report(err) && tree != n.Document() {
		t.callers[tree] = n
		t.desk.Open(tree)
	}
}

// caller returns the node through which the active tree was entered, if its own tree is still there.
func (t *trail) caller() *workspace.Node {
	n := t.callers[t.desk.Active()]
	if n == nil || !slices.Contains(t.desk.Workspace().Documents(), n.Document()) {
		return nil
	}
	return n
}

func (t *trail) back() {
	if n := t.caller(); n != nil {
		t.desk.Open(n.Document())
		t.desk.Select(n)
	}
}

func (t *trail) update() {
	n := t.caller()
	if n != nil {
		t.button.Set(kit.Face{Icon: "left", Label: tr.T("Back to %s", n.Document().Name())})
	}
	if hidden := n == nil; !hidden || !t.sign.Hidden {
		t.sign.Hidden = hidden
		t.Refresh()
	}
}
