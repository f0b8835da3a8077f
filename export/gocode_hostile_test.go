package export_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/export/internal/gosource"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/atomicfile"
	"github.com/espalier-bt/espalier/runtime/exported"
)

// Some of these cannot come from XML, but can from an edit that has not been saved.
var hostileTexts = []string{
	"a\nfunc evil() {}", "*/ evil /*", "`", `\`, "\n//go:build ignore\n", "\n//go:generate evil\n", "\n//line evil.go:1\n", "\uFEFF", "\x00",
	"\xff\xfe", "\r", "\u2028", "%s%!", " struct {", "守卫", "é", "e\u0301", "K", "k", "\u212A", "a/b", "a_b", "A b", "con", "x_test", "x_windows",
	"a b Codes", "guard defaults", strings.Repeat("长", 200),
}

func field(name, text string) exported.Property { return exported.Property{Name: name, Value: text} }

func saying(id int, text string) *exported.Node {
	return &exported.Node{Class: "Assignment", ID: id, Properties: exported.Properties{
		field("Opl", "string Self.Guard::话"), field("Opr", `const string "`+text+`"`),
	}}
}

func hostileInput() (*meta.Meta, []*exported.Tree) {
	m := &meta.Meta{Agents: []*meta.Agent{{About: meta.About{Name: "Guard"}, Members: []*meta.Member{{About: meta.About{Name: "话"}, Spelling: "string"}}}}}
	var trees []*exported.Tree
	for i, text := range hostileTexts {
		guard := m.Agents[0]
		guard.Members = append(guard.Members, &meta.Member{About: meta.About{Name: fmt.Sprint("m", i, text), Description: text}, Spelling: "string", Default: text})
		log := &exported.Node{Class: "DecoratorLog", Properties: exported.Properties{field("Log", text)}, Children: []*exported.Node{saying(1, text)}}
		trees = append(trees, &exported.Tree{Name: "t" + strings.ReplaceAll(text, `\`, ""), AgentType: "Guard", Node: log,
			Locals: []exported.Local{{Name: "l" + text, Type: "string", Value: text}}})
	}
	deep := saying(0, "deep")
	for id := range 500 {
		class := []string{"Sequence", "DecoratorAlwaysSuccess", "Selector"}[id%3]
		deep = &exported.Node{Class: class, ID: id + 1, Children: []*exported.Node{deep}}
	}
	_ = m.Link() // it has no problems
	return m, append(trees, &exported.Tree{Name: "deep", AgentType: "Guard", Node: deep})
}

const hostileTest = `package agents
import ("testing"; "github.com/espalier-bt/espalier/runtime"; "github.com/espalier-bt/espalier/runtime/gen")
func evil() {}
func TestTexts(t *testing.T) {
	library, err := Open(nil, Bindings()...)
	if err == nil { err = gen.Verify(library, TreeNames()...) }
	if err != nil { t.Fatal(err) }
	for tree, want := range %#v {
		guard := NewGuard()
		agent, err := library.NewWorld(runtime.Options{}).Spawn(guard, tree)
		if err == nil { _, err = agent.Tick() }
		if err != nil || guard.X话 != want { t.Errorf("%%q gave %%q (%%v)", tree, guard.X话, err) }
	}
}`

func TestHostileTextsAndDeepTreesBuildAndRun(t *testing.T) {
	game := newGame(t)
	dir := filepath.Join(game, "agents")
	m, trees := hostileInput()
	files, warnings, err := gosource.Generate(m, dir, "", gosource.Input{Trees: trees})
	must(0, err)(t)
	expect(t, warnings.Error(), "")
	seen := map[string]bool{}
	for _, f := range files {
		seen[strings.ToLower(f.Name)] = true
		must(0, atomicfile.Write(filepath.Join(dir, f.Name), f.Data))(t)
		for line := range strings.Lines(string(f.Data)) {
			if line = strings.TrimSpace(line); strings.HasPrefix(line, "//go:") || strings.HasPrefix(line, "//line") {
				t.Errorf("%s has the directive %s", f.Name, line)
			}
		}
	}
	expect(t, []any{len(seen), seen["tree_t守卫_gen.go"]}, []any{len(files), true})
	wanted := map[string]string{"deep": "deep"}
	for i, text := range hostileTexts {
		wanted[trees[i].Name] = text
	}
	write(t, fmt.Sprintf(hostileTest, wanted), dir, "texts_test.go")
	goTool(t, game, "vet", "./agents")
	goTool(t, game, "test", "-vet=off", "./agents")
}
