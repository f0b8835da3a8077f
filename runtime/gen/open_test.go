package gen_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/exported"
	"github.com/espalier-bt/espalier/runtime/gen"
)

type counter struct{ Count float64 }

func counterMeta(countType string) *meta.Meta {
	count := &meta.Member{About: meta.About{Name: "count"}, Spelling: countType}
	return &meta.Meta{Agents: []*meta.Agent{{About: meta.About{Name: "Counter"}, Members: []*meta.Member{count}}}}
}

func assigning(number string) *exported.Tree {
	return &exported.Tree{AgentType: "Counter", Node: &exported.Node{Class: "Assignment", Properties: exported.Properties{
		{Name: "Opl", Value: "float Self.Counter::count"}, {Name: "Opr", Value: "const float " + number},
	}}}
}

func TestFilesComeBeforeGeneratedTreesAndAreFollowed(t *testing.T) {
	check := func(err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	files, codeAsked := fstest.MapFS{}, 0
	patch := func(name, number string) {
		data, err := exported.XML.Encode(assigning(number))
		check(err)
		files[name+".xml"] = &fstest.MapFile{Data: data}
	}
	library, err := gen.Open(files, counterMeta("float"), []gen.Tree{{
		Name: "ai/Set", Hash: assigning("0.1").Hash(), Agent: "Counter",
		Root: func() []gen.Part {
			return []gen.Part{gen.Node("Assignment", 0, gen.Set("Opl", gen.Var("count")), gen.Set("Opr", gen.Const(0.1).As("float")))}
		},
		Codes: func() []gen.Code { codeAsked++; return nil },
	}}, []runtime.Binding{runtime.Bind[counter]("Counter")})
	check(err)
	expect := func(tree string, want float64, asksForCode bool) {
		t.Helper()
		codeAsked = 0
		_, err := library.Reload()
		check(err)
		c := &counter{}
		agent, err := library.NewWorld(runtime.Options{}).Spawn(c, tree)
		check(err)
		if _, err = agent.Tick(); err != nil || c.Count != want || asksForCode != (codeAsked > 0) {
			t.Errorf("%s gave %v (%v) and asked for code %d times, want %v", tree, c.Count, err, codeAsked, want)
		}
	}
	const tenth = float64(float32(0.1))
	expect(`AI\set`, tenth, true)
	patch("ai/set", "2")
	expect(`AI\set`, 2, false)
	patch("ai/set", "0.1")
	expect(`AI\set`, tenth, true)
	patch("added", "3")
	expect("added", 3, false)

	delete(files, "ai/set.xml")
	wider := counterMeta("double")
	check(wider.Link().Err())
	files["meta/game"+meta.ExportSuffix] = &fstest.MapFile{Data: wider.ExportBytes()}
	expect("ai/Set", 0.1, true)
	delete(files, "meta/game"+meta.ExportSuffix)
	expect("ai/Set", tenth, true)

	files["ai/set.xml"] = &fstest.MapFile{Data: []byte("<behavior")}
	if _, err := library.Reload(); err == nil || !strings.Contains(err.Error(), "ai/set.xml") {
		t.Errorf("a broken file gave %v", err)
	}
	if err := library.Load("absent"); err == nil || !strings.Contains(err.Error(), "no tree named") {
		t.Errorf("a missing tree gave %v", err)
	}
}
