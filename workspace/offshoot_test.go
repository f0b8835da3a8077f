package workspace_test

import (
	"os"
	"slices"
	"testing"

	"github.com/espalier-bt/espalier/workspace"
)

func TestUndoRemovesANewFileUnlessItMayBeNeeded(t *testing.T) {
	for kind, part := range map[workspace.Entry]func(*workspace.Document) error{
		{Name: "parts/count"}: func(d *workspace.Document) error {
			_, err := d.Extract(d.Node(1), "parts/count")
			return err
		},
		{Name: "count", Prefab: true}: func(d *workspace.Document) error {
			_, err := d.SaveAsPrefab(d.Node(1), "count")
			return err
		},
	} {
		for reason, need := range map[string]func(source, made *workspace.Document){
			"":       func(_, _ *workspace.Document) {},
			"saved":  func(source, _ *workspace.Document) { ok(t, source.Save()) },
			"edited": func(_, made *workspace.Document) { ok(t, made.SetLabel(made.Top(), "mine")) },
			"used":   func(source, _ *workspace.Document) { must(source.CopyAs("other"))(t) },
		} {
			d := open(t, counting)
			w := d.Workspace()
			ok(t, part(d))
			made, parted := must(w.Load(kind))(t), model(d)
			need(d, made)
			ok(t, d.Undo())
			_, err := os.Stat(made.Path())
			if stays := reason != ""; stays != (err == nil) || stays != slices.Contains(w.Entries(), kind) || stays == made.Gone() {
				t.Errorf("%v, %q: the workspace has %v, and of the file: %v", kind, reason, w.Entries(), err)
			}
			if ok(t, d.Redo()); reason == "" {
				equal(t, model(d), parted)
			}
			equal(t, w.Check().HasErrors(), false)
		}
	}
}

func TestRedoLeavesAnotherTreeOfTheSameNameAlone(t *testing.T) {
	d := open(t, counting)
	must(d.Extract(d.Node(1), "count"))(t)
	ok(t, d.Undo())
	must(d.Workspace().CreateTree("count", ""))(t)
	refused(t, d.Redo(), "already")
	equal(t, string(d.Bytes()), counting)
}
