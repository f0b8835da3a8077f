package form

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/workspace"
)

func TestTheInspectorSaysHowANodeDiffersFromItsPrefab(t *testing.T) {
	d := desktest.New(t)
	doc := d.Active()
	top := desktest.Add(t, doc.Root(), "Sequence")
	wait, noop := desktest.Add(t, top, "Wait"), desktest.Add(t, top, "Noop")
	_, err := doc.SaveAsPrefab(top, "nap")
	desktest.Check(t, err)
	added := desktest.Add(t, top, "True")
	_, err = doc.Attach(wait, meta.ClassNamed("Precondition"))
	desktest.Check(t, errors.Join(err, doc.Set(wait, "Time", "const float 250"), doc.Delete(noop)))

	says := func(n *workspace.Node, wanted ...string) {
		t.Helper()
		var all string
		for _, row := range Rows(d, n) {
			all += row.Text + "\n"
		}
		for _, want := range wanted {
			if !strings.Contains(all, want) {
				t.Errorf("%q is not in:\n%s", want, all)
			}
		}
	}
	says(wait, "250 ms (prefab: 1 s)", "Only here: ")
	says(top, "Only here: True", "Only in the prefab: ", "Overridden: Wait 250 ms")
	says(added, "Added here")

	rows := Rows(d, wait)
	rows[slices.IndexFunc(rows, func(row Row) bool { return row.Text == "Revert Node" })].Follow()
	says(wait, "Follows the prefab", "Apply to Prefab")
}
