package export_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/export"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/exported"
	"github.com/espalier-bt/espalier/workspace"
)

// withKeys returns the example with a blackboard that has a key of every type.
func withKeys(t *testing.T) *workspace.Workspace {
	w := example(t)
	must(0, w.Types().AddBlackboard(workspace.Blackboard{Name: "Everything"}))(t)
	for i, kind := range w.Meta().KeyTypes() {
		key := workspace.Key{Name: "key" + string(rune('A'+i)), Type: kind}
		if kind == meta.Vector {
			key.Default = "{x=1;y=2;z=3;}"
		}
		must(0, w.Types().AddKey("Everything", key))(t)
	}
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

func TestGeneratedKeyHandlesWork(t *testing.T) {
	w, game := withKeys(t), newGame(t)
	params := []*meta.Param{{About: meta.About{Name: "at"}, Spelling: meta.Vector.Name}, {About: meta.About{Name: "what"}, Spelling: meta.Object.Name}}
	must(0, w.Types().AddMethod("Guard", meta.Method{About: meta.About{Name: "Throw"}, Spelling: meta.Vector.Name, Params: params}))(t)
	must(0, w.Types().Save())(t)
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
	keys.KeyF.Set(agent, t)
	if at := keys.KeyE.Get(agent); at.Z != 3 || keys.KeyF.Get(agent) != any(t) { t.Fatal(at) }
}`, code, "keys_test.go")
	goTool(t, game, "test", "./ai")
}
