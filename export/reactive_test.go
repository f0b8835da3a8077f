package export_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/export"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/exported"
	"github.com/espalier-bt/espalier/testdata/declare"
	"github.com/espalier-bt/espalier/workspace"
)

// withKeys returns the example with a blackboard that has a key of every type.
func withKeys(t *testing.T) *workspace.Workspace {
	w := example(t)
	var keys []*meta.Key
	for i, kind := range w.Meta().KeyTypes() {
		if keys = append(keys, declare.Key("key"+string(rune('A'+i)), kind.Name, "")); kind == meta.Vector {
			keys[i].Default = "{x=1;y=2;z=3;}"
		}
	}
	must(0, declare.Blackboard(w, "Everything", "", keys...))(t)
	return w
}

// fillFields gives each field that must be set the first thing that fits.
func fillFields(t *testing.T, n *workspace.Node) {
	d := n.Document()
	for _, field := range n.Class().Fields {
		s, text := n.Settings(), "name"
		if !field.Required || !s.Applies(field) || s.Text(field.Name) != "" {
			continue
		}
		for _, o := range d.Scope().Candidates() {
			if field.Kind == meta.OperandField && text == "name" && s.Fits(field, o) == nil {
				text = o.String()
			}
		}
		if field.Need == meta.NeedTreeName {
			text = meta.ConstantOf(meta.StringValue(d.Name())).String()
		}
		must(0, d.Set(n, field.Name, text))(t)
	}
}

// treeWith makes a sound tree in which a node or attachment of a class is reached.
func treeWith(t *testing.T, w *workspace.Workspace, class *meta.Class) {
	d := must(w.CreateTree("each/"+class.Name, "Guard"))(t)
	must(0, d.Set(d.Root(), "Blackboard", "Everything"))(t)
	add := func(parent *workspace.Node, class string) *workspace.Node {
		return must(d.Insert(meta.ClassNamed(class), workspace.Place{Target: parent}))(t)
	}
	var n *workspace.Node
	switch {
	case class.IsAttachment():
		n = must(d.Attach(add(d.Root(), "Wait"), class))(t)
	case class.Parent != "":
		n = add(add(d.Root(), class.Parent), "Wait").Parent()
	default:
		if n = add(d.Root(), class.Name); len(class.Connectors) > 0 {
			add(n, "Wait")
		}
	}
	if fillFields(t, n); class.Name == "CompareKeysGuard" {
		must(0, d.Set(n, "Operator", "NotEqual"))(t) // only a guard that refuses is traced
	}
	must(0, d.Save())(t)
}

func TestEveryReactiveClassReachesTheRuntime(t *testing.T) {
	w := withKeys(t)
	must(0, w.Types().Save())(t)
	var classes []*meta.Class
	for _, class := range meta.Classes() {
		if class.Reactive {
			treeWith(t, w, class)
			classes = append(classes, class)
		}
	}
	dir := exportClean(t, w.Path(), export.Options{Formats: []export.Format{export.XML, export.BSON}}).Dir
	types := must(meta.Load(filepath.Join(dir, "meta", w.Stem()+meta.ExportSuffix)))(t)
	for _, format := range []exported.Format{exported.XML, exported.BSON} {
		library := must(runtime.NewLibrary(types, runtime.Files(os.DirFS(dir), format)))(t)
		for _, class := range classes {
			t.Run(class.Name+string(format), func(t *testing.T) {
				world, traced := library.NewWorld(runtime.Options{}), false
				agent := must(world.SpawnStub("", "each/"+class.Name))(t)
				agent.SetTracer(func(step runtime.Trace) {
					traced = traced || step.Place.Class == class.Name || step.Cause.Class == class.Name
				})
				for range 4 {
					world.Advance(time.Second)
					must(agent.Tick())(t)
				}
				expect(t, traced, true)
			})
		}
	}
}

func TestGeneratedCodeHasKeyHandlesAndGameMethods(t *testing.T) {
	w, game := withKeys(t), newGame(t)
	must(0, declare.Method(w, "Guard", "Throw", meta.Vector.Name, declare.Param("at", meta.Vector.Name), declare.Param("what", meta.Object.Name)))(t)
	must(0, w.Types().Save())(t)
	for _, class := range meta.Classes() {
		if class.Reactive {
			treeWith(t, w, class)
		}
	}
	code := filepath.Join(game, "ai")
	exportClean(t, w.Path(), export.Options{Dir: filepath.Join(code, "exported"), GoDir: code})
	holds(t, goFiles(t, code)["guard_agent.go"], "Throw(at runtime.Vector, what any) runtime.Vector")
	write(t, `package ai
import ("os"; "testing"; "github.com/espalier-bt/espalier/runtime")
func TestKeys(t *testing.T) {
	library, err := runtime.Open(os.DirFS("exported"), Bindings()...)
	if err != nil { t.Fatal(err) }
	keys, err := NewEverythingKeys(library)
	if err != nil { t.Fatal(err) }
	agent, err := library.NewWorld(runtime.Options{}).Spawn(NewGuard(), "guard")
	if err != nil { t.Fatal(err) }
	for _, class := range []string{"MoveTo", "RotateTo", "PlayAnimation", "CustomTask", "GameService", "LocationGuard"} {
		if err := agent.SetTree("each/" + class); err != nil { t.Error(err) }
	}
	if err := runtime.WriteMeta(t.TempDir() + "/new.meta.xml", Bindings()...); err != nil { t.Error(err) }
	keys.KeyF.Set(agent, t)
	if at := keys.KeyE.Get(agent); at.Z != 3 || keys.KeyF.Get(agent) != any(t) { t.Fatal(at) }
}`, code, "keys_test.go")
	goTool(t, game, "test", "./ai")
	before := goFiles(t, code)
	exportClean(t, w.Path(), export.Options{Dir: filepath.Join(code, "exported"), GoDir: code})
	expect(t, goFiles(t, code), before)
}

// randomize gives a node's fields random values, whether or not they fit.
func randomize(random *rand.Rand, n *workspace.Node) error {
	d := n.Document()
	for _, field := range n.Class().Fields {
		text, candidates := "name", d.Scope().Candidates()
		switch {
		case field.Hidden, field.Default != "" && random.IntN(2) == 0, !field.Required && field.Kind == meta.OperandField:
			continue
		case field.Need == meta.NeedTreeName:
			text = meta.ConstantOf(meta.StringValue([]string{d.Name(), "investigate"}[random.IntN(2)])).String()
		case field.Kind == meta.ChoiceField:
			text = field.Choices[random.IntN(len(field.Choices))].Value
		case field.Kind == meta.FlagField:
			text = "true"
		case field.Kind == meta.OperandField && field.Forms&meta.Constant != 0 && random.IntN(2) == 0:
			continue
		case field.Kind == meta.OperandField:
			text = candidates[random.IntN(len(candidates))].String()
		}
		if err := d.Set(n, field.Name, text); err != nil {
			return err
		}
	}
	return nil
}

// grow tries to add a random reactive node or attachment.
func grow(random *rand.Rand, d *workspace.Document) (err error) {
	classes := slices.DeleteFunc(slices.Clone(meta.Classes()), func(c *meta.Class) bool { return !c.Reactive && c.Field("ConditionalAborts") == nil })
	nodes := slices.Collect(d.Root().All())
	class, n := classes[random.IntN(len(classes))], nodes[random.IntN(len(nodes))]
	switch {
	case class.IsAttachment():
		n, err = d.Attach(n, class)
	case len(class.Connectors) > 0:
		n, err = d.Insert(class, workspace.Place{Target: n, Where: workspace.AsParent})
	default:
		n, err = d.Insert(class, workspace.Place{Target: n, Where: workspace.After})
	}
	if err == nil {
		err = randomize(random, n)
	}
	return err
}

func TestWhatPassesTheChecksLoads(t *testing.T) {
	w, grown := withKeys(t), 0
	for seed := range uint64(30) {
		random, name := rand.New(rand.NewPCG(seed, 0)), fmt.Sprint("random", seed)
		d := must(w.CreateTree(name, "Guard"))(t)
		must(0, d.Set(d.Root(), "Blackboard", "Everything"))(t)
		top := must(d.Insert(meta.ClassNamed("Selector"), workspace.Place{Target: d.Root()}))(t)
		must(d.Insert(meta.ClassNamed("Wait"), workspace.Place{Target: top}))(t)
		for range 60 {
			if w.Group(diag.Text{}, func() error { return cmp.Or(grow(random, d), d.Check().Err()) }) == nil {
				grown++
			}
		}
		library := must(runtime.NewLibrary(w.Meta(), func(name string) (*exported.Tree, error) { return export.Tree(must(w.Tree(name))(t)) }))(t)
		if _, err := library.NewWorld(runtime.Options{}).SpawnStub("", name); err != nil {
			t.Error(err)
		}
	}
	if grown < 200 {
		t.Errorf("only %d edits were sound", grown)
	}
}
