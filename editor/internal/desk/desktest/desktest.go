// Package desktest sets up desks for the tests of the panels.
package desktest

import (
	_ "embed"
	"errors"
	"testing"
	"testing/fstest"

	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/testdata/declare"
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

// Reactive fills the active tree, which has the blackboard Hunt. A guard on the key prey leads to a Move To. Otherwise
// a Utility Selector has the key hunger, inherited from Needs, outweigh a wait, and queues the tree eat.
func Reactive(t testing.TB, d *desk.Desk) (guard, hungry *workspace.Node) {
	t.Helper()
	doc, preyKey := d.Active(), declare.Key("prey", "Cat", "")
	preyKey.Description, preyKey.Synced = "Whom to chase", true
	Check(t, d.Retyped(errors.Join(
		declare.Blackboard(d.Workspace(), "Needs", "", declare.Key("hunger", "float", "3")),
		declare.Blackboard(d.Workspace(), "Hunt", "Needs", preyKey),
		doc.Set(doc.Root(), "Blackboard", "Hunt"),
	)))
	eat, err := d.Workspace().CreateTree("eat", "Cat")
	Check(t, err)
	Add(t, eat.Root(), "Wait")
	const prey, hunger = "Cat @Key.Hunt::prey", "float @Key.Needs::hunger"
	top := Add(t, doc.Root(), "Selector")
	chase, choice := Add(t, top, "MoveTo"), Add(t, top, "UtilitySelector")
	Add(t, choice, "RandomWait")
	meal := Add(t, choice, "Sequence")
	order := Add(t, meal, "QueueTree")
	Add(t, meal, "Wait")
	guard, err = doc.Attach(chase, meta.ClassNamed("BlackboardGuard"))
	Check(t, err)
	service, err := doc.Attach(top, meta.ClassNamed("GameService"))
	Check(t, err)
	Check(t, errors.Join(
		doc.Set(chase, "Target", prey), doc.SetFields(guard, map[string]string{"Opl": prey, "ObserverAborts": "Both"}),
		doc.SetFields(service, map[string]string{"Service": "digest", "Key": hunger}),
		doc.Set(meal.Parent(), "Score", hunger), doc.Set(order, "ReferenceBehavior", `const string "eat"`), eat.Save(),
	))
	return guard, meal.Parent()
}

// NewUser gives the test an empty configuration folder, on any system.
func NewUser(t testing.TB) string {
	home := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, home)
	}
	return home
}
