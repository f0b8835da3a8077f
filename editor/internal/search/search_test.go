package search

import (
	"errors"
	"fmt"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/workspace"
)

func TestNodesAreFoundByTextTypeAndID(t *testing.T) {
	d := desktest.New(t)
	main := d.Active()
	top := desktest.Add(t, main.Root(), "Sequence")
	wait := desktest.Add(t, top, "Wait")
	desktest.Check(t, errors.Join(main.Set(wait, "Time", "const float 750"), main.SetComment(top, workspace.Comment{Text: "先巡逻, then wait"})))
	nap := desktest.Add(t, desktest.AddTree(t, d, "home/nap").Root(), "Wait")
	p := New(kit.NewHost(test.NewTempApp(t).NewWindow("")), d)
	for query, want := range map[string]string{
		"WAIT": "[home/nap #0 main #0 main #1]", "type：wait": "[home/nap #0 main #1]", "巡逻": "[main #0]", "750 wait": "[main #1]",
		"#1": "[main #1]", "#0 in:home": "[home/nap #0]", "type:wait #7": "[]", " ": "[]",
	} {
		var places []string
		p.Query.SetText(query)
		for _, item := range p.results {
			places = append(places, item.Note)
		}
		if got := fmt.Sprint(places); got != want {
			t.Errorf("%q found %s, want %s", query, got, want)
		}
	}
	p.Query.SetText("type:wait")
	for _, want := range []*workspace.Node{nap, wait, nap} {
		if p.key(fyne.KeyReturn); d.Current() != want {
			t.Errorf("Enter went to %s #%d", d.Active().Name(), d.Current().ID())
		}
	}
	desktest.Check(t, main.Delete(wait))
	if p.Update(); len(p.results) != 1 {
		t.Errorf("%d results are left", len(p.results))
	}
}
