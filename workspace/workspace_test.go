package workspace_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/espalier-bt/espalier/workspace"
)

func TestOpenSaysWhatIsWrong(t *testing.T) {
	const file = "game.workspace.xml"
	for want, more := range map[string]files{
		"holds no .workspace.xml":           {file: ""},
		"several workspaces":                {"other.workspace.xml": "<workspace />"},
		file + ":2: error: not well-formed": {file: "<workspace>\n<export"},
		"root element is <meta>":            {file: "<meta />"},
		"useintvalue must be":               {file: "<workspace folder='a' export='b' useintvalue='1' />"},
		"its folder attribute":              {file: "<workspace export='out' />"},
		"must be True or False":             {file: "<workspace folder='a' export='b'><export><xml><isexported>1</isexported></xml></export></workspace>"},
	} {
		_, err := workspace.Open(project(t, more))
		refused(t, err, want)
	}
}

func TestSettingsAndPathsAsWindowsWritesThem(t *testing.T) {
	text := `<workspace name="g" folder=".\Sub\..\TREES" export="..\out" language="java" useinttime="True" fork="1">
<export><java /><xml><isexported>False</isexported></xml><bson><isexported>True</isexported></bson></export></workspace>`
	w := must(workspace.Open(project(t, files{"game.workspace.xml": text, "trees/AI/守 卫.XML": tree(node("Wait"))})))(t)
	equal(t, w.Settings(), workspace.Settings{Name: "g", Folder: `.\Sub\..\TREES`, Export: `..\out`, Language: "java", IntegerTime: true, BSON: true})
	equal(t, w.ExportDir(), filepath.Join(w.Dir(), "..", "out"))
	equal(t, string(w.Bytes()), text)
	d := must(w.Tree(`ai\守 卫`))(t)
	equal(t, d.Name(), "AI/守 卫")
	equal(t, d.Node(0).Settings().Text("Time"), "const int 1000")
}

func TestMetaLookupOrder(t *testing.T) {
	order := []string{"trees/behaviac_meta/game.meta.xml", "trees/behaviac_meta/a.meta.xml", "game.meta.xml"}
	all := files{"trees/main.xml": tree(noop)}
	for _, name := range order {
		all[name] = fixtureMeta
	}
	dir := project(t, all)
	for _, name := range order {
		equal(t, must(workspace.Open(dir))(t).MetaPath(), filepath.Join(dir, name))
		ok(t, os.Remove(filepath.Join(dir, name)))
	}
	for _, code := range []string{"missing-meta", "malformed-xml"} {
		w := must(workspace.Open(dir))(t)
		equal(t, w.Problems()[0].Code, code)
		equal(t, shape(must(w.Tree("main"))(t).Root()), "Noop0")
		write(t, filepath.Join(dir, order[0]), "<meta>")
	}
}

func TestOnlyTreesAreListed(t *testing.T) {
	w := must(workspace.Open(project(t, files{
		"trees/b/deep.xml": "<!-- <notes> -->" + tree(noop), "trees/a.xml": tree(noop), "trees/torn.xml": "<<<<<<< HEAD\n",
		"trees/a.xml.meta": "guid: 1", "trees/behaviors.dbg.xml": "<workspace />", "trees/export.xml": "<behavior />",
		"trees/behaviac.bb.xml": "<agents />", "trees/.git/x.xml": tree(noop), "trees/.old.xml": tree(noop),
		"prefabs/flee.xml": tree(noop), "outside.xml": tree(noop),
	})))(t)
	equal(t, strings.Join(w.Trees(), " ")+"|"+strings.Join(w.Prefabs(), " "), "a b/deep torn|flee")
	for _, name := range []string{"../outside", filepath.Join(w.Dir(), "outside"), "../prefabs/flee", ""} {
		_, err := w.Tree(name)
		refused(t, err, "there is no tree")
	}
	refused(t, w.Check(), "torn.xml:1")
}

func TestCreate(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "my game")
	w := must(workspace.Create(dir))(t)
	equal(t, w.Settings(), workspace.Settings{Name: "my game", Folder: "behaviors", Export: "exported", Language: "go", XML: true, BSON: true})
	equal(t, len(w.Check()), 0)
	_, err := workspace.Create(dir)
	refused(t, err, "exists already")

	equal(t, must(w.CreateTree(`ai\guard`, ""))(t).Root().Settings().Flag("TidyExits"), true)
	for name, why := range map[string]string{"AI/Guard": "already", "../out": "cannot be", "/abs": "cannot be", "a:b": "cannot hold", "": "needs a name"} {
		_, err := w.CreateTree(name, "")
		refused(t, err, why)
	}
	equal(t, must(open(t, tree(noop), cpp).Workspace().CreateTree("x", "Npc"))(t).Root().Settings().Flag("TidyExits"), false)
}

func TestCreateFromOverwritesNothing(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "z.txt"), "mine")
	_, err := workspace.CreateFrom(dir, fstest.MapFS{"a.workspace.xml": {}, "z.txt": {}})
	refused(t, err, "z.txt")
	equal(t, len(must(os.ReadDir(dir))(t)), 1)
}
