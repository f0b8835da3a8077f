package export_test

import (
	"fmt"
	"go/format"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/export"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/testdata/shared"
	"github.com/espalier-bt/espalier/workspace"
)

// These tests give generated code to the go command, in a module outside the checkout.

// newGame copies the named folders of testdata/game into a new module.
func newGame(t *testing.T, folders ...string) string {
	t.Helper()
	const espalier = "github.com/espalier-bt/espalier"
	dir, checkout := t.TempDir(), shared.Checkout(t)
	for _, folder := range append(folders, "driver") {
		must(0, os.CopyFS(filepath.Join(dir, folder), os.DirFS(filepath.Join("testdata", "game", folder))))(t)
	}
	requirements := strings.Replace(string(read(t, checkout, "go.mod")), espalier, "example.com/game", 1)
	write(t, fmt.Sprintf("%s\nrequire %s v0.0.0\nreplace %[2]s => %q\n", requirements, espalier, checkout), dir, "go.mod")
	write(t, string(read(t, checkout, "go.sum")), dir, "go.sum")
	return dir
}

func write(t *testing.T, text string, path ...string) {
	t.Helper()
	must(0, os.MkdirAll(filepath.Dir(filepath.Join(path...)), 0o777))(t)
	must(0, os.WriteFile(filepath.Join(path...), []byte(text), 0o666))(t)
}

func goTool(t *testing.T, dir string, args ...string) {
	t.Helper()
	command := exec.CommandContext(t.Context(), "go", args...)
	command.Dir, command.Env = dir, append(os.Environ(), "GOWORK=off", "CGO_ENABLED=0")
	if out, err := command.CombinedOutput(); err != nil {
		t.Fatalf("go %s: %v\n%s", strings.Join(args, " "), err, out)
	}
}

// exportClean exports the workspace at path, and expects no error, no notice and nothing for gofmt to do.
func exportClean(t *testing.T, path string, options export.Options) export.Result {
	t.Helper()
	result := run(t, must(workspace.Open(path))(t), options)
	if problems := append(errorsIn(result.Problems), result.Notices...); len(problems) > 0 {
		t.Fatal(problems)
	}
	for _, file := range result.Files {
		if strings.HasSuffix(file, ".go") {
			expect(t, string(must(format.Source(read(t, file)))(t)), string(read(t, file)))
		}
	}
	return result
}

func goFiles(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	for _, path := range must(filepath.Glob(filepath.Join(dir, "*.go")))(t) {
		files[filepath.Base(path)] = string(read(t, path))
	}
	return files
}

var (
	unwrittenResult = regexp.MustCompile(`\) ([^\s(]+) \{\n\tpanic\(.*`)
	unwritten       = regexp.MustCompile(`(?m)^\tpanic\(.*`)
)

// fillIn does a programmer's part: each skeleton gets a body, which succeeds or returns a zero value.
func fillIn(t *testing.T, dir string) {
	for name, text := range goFiles(t, dir) {
		text = unwrittenResult.ReplaceAllString(text, ") (_ $1) {\n\treturn")
		text = strings.ReplaceAll(text, "(_ runtime.Status) {\n\treturn", "runtime.Status {\n\treturn runtime.Success")
		write(t, unwritten.ReplaceAllString(text, ""), dir, name)
	}
}

func TestAwkwardNamesCompileBindAndSurviveTheRoundTrip(t *testing.T) {
	game := newGame(t, "awkward")
	dir := exportClean(t, filepath.Join(game, "awkward"), export.Options{}).GoDir
	goTool(t, game, "vet", "./...")
	fillIn(t, dir)
	before := goFiles(t, dir)
	goTool(t, game, "test", "-vet=off", "./...")

	w := must(workspace.Open(filepath.Join(game, "awkward")))(t)
	expect(t, w.Meta().Agent("守卫").Go, meta.GoBinding{Package: "example.com/game/awkward/agents", Name: "X守卫"})
	exportClean(t, w.Path(), export.Options{})
	after := goFiles(t, dir)
	after["trees_gen.go"] = before["trees_gen.go"] // its meta now spells out what was implied
	expect(t, after, before)
}

func TestTypesThatTheGameDeclaredGetAdapters(t *testing.T) {
	game := newGame(t, "mixed")
	mixed := filepath.Join(game, "mixed")
	expect(t, run(t, must(workspace.Open(mixed))(t), onlyGo).Skipped, []string{"tank"}) // its type is not declared yet
	goTool(t, game, "run", "./mixed/declare")
	dir := exportClean(t, mixed, export.Options{}).GoDir
	expect(t, filesIn(t, dir), "adapters/adapters_gen.go bindings_gen.go trees/tree_tank_gen.go trees/trees_gen.go types_gen.go")
	expect(t, strings.Contains(string(read(t, dir, "adapters", "adapters_gen.go")), `"Stop"`), false)

	// A type made in the editor can derive from the game's, and use its types, from a package that the game's does not import.
	const scout = `<agent classfullname="Scout" base="Tank">
		<Member Name="post" Type="Vec" defaultvalue="{X=1.5;}" /><Member Name="shell" Type="Shell" defaultvalue="Smoke" />
		<Method Name="Call" ReturnType="Tank*"><Param Name="radio" Type="Radio*" /></Method></agent></agents>`
	path := filepath.Join(mixed, "behaviors", "behaviac_meta", "mixed.meta.xml")
	write(t, strings.Replace(string(read(t, path)), "</agents>", scout, 1), path)
	scouts := exportClean(t, mixed, export.Options{GoDir: filepath.Join(game, "scouts")}).GoDir
	holds(t, goFiles(t, scouts)["scout_agent.go"], "\tengine.Tank\n", "Call(radio engine.Radio) *engine.Tank")
	holds(t, goFiles(t, scouts)["types_gen.go"], "s.Post = engine.Vec{X: 1.5}", "Shell agents.Shell")
	goTool(t, game, "vet", "./...")
	goTool(t, game, "test", "-vet=off", "./mixed")
}

var binding = regexp.MustCompile(`runtime\.Bind\[(\S+)\]\("(.*)"`)

func TestEveryCorpusMetaCompilesAndRunsItsTrees(t *testing.T) {
	corpus, game := shared.Path(t, "behaviac/corpus"), newGame(t)
	var imports, plays strings.Builder
	var dirs []string
	trees := 0
	for i, file := range slices.Sorted(maps.Keys(manifest(t, corpus))) {
		name := fmt.Sprint("w", i)
		options := export.Options{
			Dir: filepath.Join(game, name, "exported"), GoDir: filepath.Join(game, name), Formats: []export.Format{export.XML, export.Go},
		}
		result, w := exportClean(t, filepath.Join(corpus, file), options), must(workspace.Open(filepath.Join(corpus, file)))(t)
		dirs, trees = append(dirs, result.GoDir), trees+len(result.Exported)
		goNames := map[string]string{}
		for _, match := range binding.FindAllStringSubmatch(goFiles(t, result.GoDir)["bindings_gen.go"], -1) {
			goNames[match[2]], goNames[meta.RootAgent] = match[1], match[1]
		}
		fmt.Fprintf(&imports, "import %q\n", "example.com/game/"+name)
		fmt.Fprintf(&plays, "driver.Generated(t, %q, %[1]s.Open, %[1]s.TreeNames(), %[1]s.Bindings()...)\n", name)
		fmt.Fprintf(&plays, "driver.Play(t, %q, %[1]s.Bindings(), map[string]any{\n", name)
		for _, tree := range result.Exported {
			fmt.Fprintf(&plays, "%q: %s.New%s(),\n", tree, name, goNames[must(w.Tree(tree))(t).Scope().Agent.Name])
		}
		fmt.Fprintf(&plays, "})\ndriver.Declare(t, %q, %s.Bindings())\n", name+"/exported/meta/"+w.Stem()+meta.ExportSuffix, name)
	}
	goTool(t, game, "vet", "./...")
	for _, dir := range dirs {
		fillIn(t, dir)
	}
	const play = "package game\nimport (\"testing\"; \"example.com/game/driver\")\n%s\nfunc TestPlay(t *testing.T) {\n%s}\n"
	write(t, fmt.Sprintf(play, &imports, &plays), game, "game_test.go")
	goTool(t, game, "test", "-vet=off", "-gcflags=example.com/game/...=-N -l -dwarf=false", "-ldflags=-s -w", ".") // optimising would take longest
	t.Logf("%d workspaces, %d trees", len(dirs), trees)
}

func holds(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}
