// Package desktest sets up desks for the tests of the panels.
package desktest

import (
	_ "embed"
	"testing"
	"testing/fstest"

	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/workspace"
)

//go:embed zoo.meta.xml
var types []byte

// New returns a desk on a temporary workspace whose agent type, Cat, has
// members of many types. An empty tree named main is open. A refusal fails the test.
func New(t testing.TB) *desk.Desk {
	t.Helper()
	w, err := workspace.CreateFrom(t.TempDir(), fstest.MapFS{
		"zoo.workspace.xml":                    {Data: []byte(`<workspace name="zoo" folder="behaviors" export="exported" language="go" version="3" />`)},
		"behaviors/behaviac_meta/zoo.meta.xml": {Data: types},
	})
	Check(t, err)
	d := desk.New(w)
	d.OnRefusal = func(err error) { t.Errorf("refused: %v", err) }
	AddTree(t, d, "main")
	return d
}

// Check stops the test if there is an error.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// AddTree makes and opens an empty tree.
func AddTree(t testing.TB, d *desk.Desk, name string) *workspace.Document {
	t.Helper()
	doc, err := d.Workspace().CreateTree(name, "Cat")
	Check(t, err)
	d.Recheck()
	d.Open(doc)
	return doc
}

// Add gives a node a last child of the named class.
func Add(t testing.TB, parent *workspace.Node, class string) *workspace.Node {
	t.Helper()
	n, err := parent.Document().Insert(parent.Document().Workspace().Meta().Class(class), workspace.Place{Target: parent})
	Check(t, err)
	return n
}
