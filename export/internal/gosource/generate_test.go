package gosource

import (
	"errors"
	"flag"
	"go/ast"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/atomicfile"
)

// hostile joins pieces that mean something to Go, and letters that have no case or an odd one.
var hostile = rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{
	"a", "A", "_", "2", "::", "type", "string", "Support", "runtime", "String", "狼", "ǆ", "ß", " ", "\n", "\r", "\x00", "\xff", "\uFEFF",
	"*/", "//", `"`, "`", `\`, "%s", "}", ".", "; func evil() {}", " +build ignore ", " go:build ignore ", strings.Repeat("x", 90),
}), 1, 4), func(pieces []string) string { return strings.Join(pieces, "") })

func drawMeta(t *rapid.T) *meta.Meta {
	m, spellings := meta.New(), []string{"int", "string", "behaviac::Agent*"}
	about := func() meta.About {
		return meta.About{Name: hostile.Draw(t, "name"), Description: hostile.Draw(t, "description")}
	}
	spelling := func() string { return rapid.SampledFrom(spellings).Draw(t, "type") }
	member := func() *meta.Member {
		return &meta.Member{About: about(), Spelling: spelling(), Default: hostile.Draw(t, "default")}
	}
	params := func() []*meta.Param {
		return []*meta.Param{{About: about(), Spelling: spelling()}, {About: about(), Spelling: spelling(), Out: true}}
	}
	base := ""
	for range 3 {
		enum := &meta.Enum{About: about(), Items: []*meta.Item{{About: about()}, {About: about()}}}
		record := &meta.Struct{About: about(), Fields: []*meta.Member{member(), member()}}
		spellings = append(spellings, enum.Name, record.Name)
		a := &meta.Agent{About: about(), Base: base, Members: []*meta.Member{member(), member()}}
		a.Methods = []*meta.Method{{About: about(), Params: params()}, {About: about(), Spelling: spelling()}}
		if rapid.Bool().Draw(t, "bound") {
			text := hostile.Draw(t, "binding")
			binding := meta.GoBinding{Package: text, Name: text, Field: text, Method: text, Type: text}
			record.Go, a.Members[0].Go, a.Methods[1].Go = binding, binding, binding
		}
		m.Enums, m.Structs, m.Agents, base = append(m.Enums, enum), append(m.Structs, record), append(m.Agents, a), a.Name
		m.Nodes = append(m.Nodes, &meta.Node{About: about(), Kind: meta.ActionNode, Params: params()})
	}
	_ = m.Link() // a meta with problems is exported too
	return m
}

func seed(t *testing.T) {
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" && seed.Set("1") != nil {
		t.Fatal("the seed cannot be set")
	}
}

func TestASecondRunChangesNothing(t *testing.T) {
	seed(t)
	newDir := t.TempDir
	rapid.Check(t, func(t *rapid.T) {
		m, dir := drawMeta(t), newDir()
		first, _, err := Generate(m, dir, "agents", Input{})
		for _, f := range first {
			err = errors.Join(err, atomicfile.Write(filepath.Join(dir, f.Name), f.Data))
		}
		second, _, again := Generate(m, dir, "agents", Input{})
		if err = errors.Join(err, again); err != nil {
			t.Fatal(err)
		}
		asText := cmp.Transformer("text", func(data []byte) string { return string(data) })
		if diff := cmp.Diff(slices.DeleteFunc(first, func(f File) bool { return f.Skeleton }), second, asText); diff != "" {
			t.Fatal(diff)
		}
	})
}

// Imports are not resolved here, so the checker finds only what is wrong inside the package.
func TestNoTextBreaksOutOfTheSource(t *testing.T) {
	seed(t)
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		files, _, err := Generate(drawMeta(t), dir, "agents", Input{})
		if err != nil {
			t.Fatal(err)
		}
		positions := token.NewFileSet()
		var parsed []*ast.File
		for _, f := range files {
			file, err := parser.ParseFile(positions, f.Name, f.Data, 0)
			if err != nil {
				t.Fatal(err)
			}
			parsed = append(parsed, file)
			for line := range strings.Lines(string(f.Data)) {
				if line = strings.TrimSpace(line); constraint.IsPlusBuild(line) || constraint.IsGoBuild(strings.Replace(line, "// ", "//", 1)) {
					t.Fatalf("%s has the directive %s", f.Name, line)
				}
			}
		}
		config := types.Config{Error: func(err error) {
			if !strings.Contains(err.Error(), "could not import") {
				t.Error(err)
			}
		}}
		if pkg, _ := config.Check("agents", positions, parsed, nil); pkg.Scope().Lookup("evil") != nil {
			t.Fatal("a text has become code")
		}
	})
}
