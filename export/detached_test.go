package export_test

import (
	"errors"
	"testing"

	"github.com/espalier-bt/espalier/export"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/workspace"
)

func TestDetachedBranchesAndNamesAreNotExported(t *testing.T) {
	w, err := workspace.Create(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	d, err := w.CreateTree("t", meta.RootAgent)
	if err != nil {
		t.Fatal(err)
	}
	_, detaching := d.Insert(meta.ClassNamed("Action"), workspace.Place{Target: d.Root(), Where: workspace.Apart})
	if _, err := export.Tree(d); err == nil {
		t.Error("a tree with only a detached branch exports")
	}
	top, adding := d.Insert(meta.ClassNamed("Noop"), workspace.Place{Target: d.Root()})
	naming := d.SetLabel(top, "Idle")
	tree, exporting := export.Tree(d)
	if err := errors.Join(detaching, adding, naming, exporting); err != nil {
		t.Fatal(err)
	}
	if n := tree.Node; n.Class != "Noop" || len(n.Children)+len(n.Properties) > 0 {
		t.Errorf("the export holds %+v", n)
	}
}
