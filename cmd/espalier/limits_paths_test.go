//go:build unix

package main

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

// A fenced workspace stands beside a folder with a sound tree, export and scenario, which no name may reach.
type fenced struct {
	dir, outside string
	// names are the ways to spell the tree in that folder, from one of the workspace's.
	names []string
}

func newFenced(t *testing.T, p project) fenced {
	f := fenced{dir: p.with("Prefabs/own.xml", sourceTree(row(1, acting))).write(t)}
	f.outside = filepath.Join(filepath.Dir(f.dir), "outside")
	writeText(t, filepath.Join(f.outside, "secret.xml"), sourceTree(row(1, acting)))
	writeText(t, filepath.Join(f.outside, "a.scenario.json"), `{"version": 1, "tree": "main", "steps": [{"advance_ms": 1}]}`)
	for _, folder := range []string{"behaviors", "Prefabs"} {
		stopOn(t, os.Symlink(f.outside, filepath.Join(f.dir, folder, "door")))
	}
	f.names = []string{
		"../../outside/secret", `..\..\outside\secret`, "a/../../../outside/secret", "door/secret", "DOOR/secret",
		filepath.Join(f.outside, "secret"), `C:\outside\secret`, "C:secret", `\\?\C:\secret`,
	}
	before := f.contentOutside(t)
	t.Cleanup(func() {
		if diff := cmp.Diff(before, f.contentOutside(t)); diff != "" {
			t.Errorf("files outside the workspace have changed:\n%s", diff)
		}
	})
	return f
}

func (f fenced) contentOutside(t *testing.T) map[string]string {
	content := map[string]string{}
	stopOn(t, filepath.WalkDir(filepath.Dir(f.dir), func(path string, _ fs.DirEntry, err error) error {
		if path == f.dir {
			return fs.SkipDir
		}
		data, _ := os.ReadFile(path) // a folder has none
		content[path] = string(data)
		return err
	}))
	return content
}

func TestNoReferenceReadsOutside(t *testing.T) {
	f := newFenced(t, newProject(row(1, acting), "", ""))
	for _, folder := range []string{"behaviors", "Prefabs"} {
		stopOn(t, os.Symlink(filepath.Join(f.outside, "secret.xml"), filepath.Join(f.dir, folder, "link.xml")))
	}
	cli(t, "check", f.dir).expect(t, statusProblems, "link.xml: error: the path leads out of the folder", "")
	for _, name := range append(f.names, "link") {
		for node, refusal := range map[string]string{
			`<Node Class="Behaviac.Design.Nodes.ReferencedBehavior" Id="1" ReferenceBehavior='const string "%s"'/>`:                                       "there is no tree",
			`<Node Class="PluginBehaviac.Nodes.Noop" Id="1"><Attachment Class="Behaviac.Design.Attachments.Event" Id="2" ReferenceFilename="%s"/></Node>`: "there is no tree",
			`<Node Class="PluginBehaviac.Nodes.Sequence" Id="1" PrefabNodeId="0" PrefabName="%s"/>`:                                                       "there is no prefab",
			`<Node Class="PluginBehaviac.Nodes.Sequence" Id="1" PrefabNodeId="0" PrefabName="../Prefabs/%s"/>`:                                            "there is no prefab",
		} {
			writeText(t, filepath.Join(f.dir, mainFile), sourceTree(holding(fmt.Sprintf(node, name))))
			cli(t, "check", f.dir).expect(t, statusProblems, refusal, "")
		}
		cli(t, "run", f.dir, name).expect(t, statusCannotRun, "", "there is no tree")
		cli(t, "export", f.dir, name).expect(t, statusCannotRun, "", "there is no tree")
	}
}

func TestNoScenarioRunsATreeOutside(t *testing.T) {
	f := newFenced(t, newProject(row(1, acting), "", ""))
	exports, elsewhere := filepath.Join(f.dir, "exported"), filepath.Join(f.dir, "elsewhere")
	succeed(t, statusFine, "export", f.dir)
	writeText(t, filepath.Join(elsewhere, "secret.xml"), readText(t, filepath.Join(exports, "main.xml")))
	stopOn(t, os.Symlink(elsewhere, filepath.Join(exports, "door")))
	path := filepath.Join(f.dir, "a.scenario.json")
	for _, name := range append(f.names, "main", "../elsewhere/secret", `..\elsewhere\secret`, filepath.Join(elsewhere, "secret")) {
		writeText(t, path, fmt.Sprintf(`{"version": 1, "tree": %q, "steps": [{"advance_ms": 1}]}`, name))
		want := map[bool]int{true: statusFine, false: statusProblems}[name == "main"]
		succeed(t, want, "test", f.dir)
		succeed(t, want, "test", "--exported", exports, path)
	}
}

func readText(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	stopOn(t, err)
	return string(data)
}

func TestNoNewNameWritesOutside(t *testing.T) {
	f := newFenced(t, newProject(row(1, acting), "", "").with("behaviors/folder/other.xml", sourceTree(row(1, acting))))
	w, err := workspace.Open(f.dir)
	stopOn(t, err)
	d, err := w.Tree("main")
	stopOn(t, err)
	for _, name := range f.names {
		name += "2"
		for what, err := range map[string]error{
			"create":        errorOf(w.CreateTree(name, "Bot")),
			"create prefab": errorOf(w.CreatePrefab(name, "Bot")),
			"copy":          errorOf(d.CopyAs(name)),
			"extract":       errorOf(d.Extract(d.Node(0), name)),
			"make prefab":   errorOf(d.SaveAsPrefab(d.Node(0), name)),
			"create folder": w.CreateFolder(workspace.Entry{Name: name}),
			"move folder":   w.MoveFolder(workspace.Entry{Name: "folder"}, name),
		} {
			if err == nil {
				t.Errorf("%s takes the name %s", what, name)
			}
		}
		succeed(t, statusCannotRun, "rename", f.dir, "main", name)
		succeed(t, statusCannotRun, "rename", f.dir, "own", name)
	}
	stopOn(t, os.Symlink(filepath.Join(f.outside, "a.scenario.json"), filepath.Join(f.dir, "a.scenario.json")))
	cli(t, "test", f.dir).expect(t, statusCannotRun, "", "a.scenario.json: error: the path leads out")
	succeed(t, statusFine, "rename", f.dir, "main", "renamed")
}

func errorOf[T any](_ T, err error) error { return err }

func TestNoExportWritesOutside(t *testing.T) {
	f := newFenced(t, newProject(row(1, acting), "", "").with("behaviors/folder/secret.xml", sourceTree(row(1, acting))))
	exports := filepath.Join(f.dir, "exported")
	stopOn(t, errors.Join(os.Mkdir(exports, 0o777),
		os.Symlink(f.outside, filepath.Join(exports, "folder")), os.Symlink(filepath.Join(f.outside, "secret.xml"), filepath.Join(exports, "main.xml"))))
	cli(t, "export", f.dir).expect(t, statusProblems, "Exported 0 trees", "the path leads out of the folder")

	settings := filepath.Join(f.dir, "game.workspace.xml")
	plain := readText(t, settings)
	for _, name := range []string{"../outside", `..\outside`, f.outside, "C:x"} {
		writeText(t, settings, strings.Replace(plain, "/>", "><export><go><package>"+name+"</package></go></export></workspace>", 1))
		if o := cli(t, "export", f.dir, "--format", "go"); o.status == statusFine || !strings.Contains(o.stderr, "[go-package]") {
			t.Errorf("the package %s gives %+v", name, o)
		}
	}
}

func TestDesignersTextStaysText(t *testing.T) {
	written := func(text string) (files []string) {
		dir := newProject(row(1, acting), "", "").write(t)
		w, err := workspace.Open(dir)
		stopOn(t, err)
		d, err := w.Tree("main")
		stopOn(t, err)
		stopOn(t, errors.Join(
			d.SetComment(d.Node(0), workspace.Comment{Text: text}), d.SetLabel(d.Node(0), text),
			d.AddLocal(workspace.Local{Name: "v", DisplayName: text, Description: text, Type: meta.String, Default: text}), d.Save(),
			errorOf(w.Types().Change(diag.Say("Rename %s", "hp"), func(m *meta.Meta) error {
				m.Agent("Bot").Member("hp").Description, m.Agent("Bot").Method("Act").DisplayName = text, text
				return nil
			})), w.Types().Save(),
		))
		// An export names its source in a comment.
		name := "a" + strings.NewReplacer("/", "", "\x00", "").Replace(text)
		stopOn(t, os.Rename(d.Path(), filepath.Join(w.SourceDir(), name+".xml")))
		succeed(t, statusFine, "export", dir)
		succeed(t, statusFine, "render", dir, name, "-o", filepath.Join(dir, "main.svg"))
		for _, file := range []string{"behaviors/" + name + ".xml", gameTypes, "exported/" + name + ".xml", "exported/meta/game.types.xml", "main.svg"} {
			files = append(files, readText(t, filepath.Join(dir, file)))
		}
		return files
	}
	const markup = `--><x y='"'/>]]>&z;<?p?>`
	plain := written("plain")
	for i, file := range written(markup + "\x00\x01\x1b\t\n\r\uffff\xff") {
		tags, texts := markupOf(t, file)
		if want, _ := markupOf(t, plain[i]); !slices.Equal(tags, want) || !strings.Contains(texts, markup) {
			t.Errorf("the text has not stayed text in\n%.2000s", file)
		}
	}
}

// markupOf reads XML strictly, and returns the names that its markup uses and all that is not markup.
func markupOf(t *testing.T, file string) (names []string, texts string) {
	seen := map[string]bool{}
	for decoder := xml.NewDecoder(strings.NewReader(file)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return slices.Sorted(maps.Keys(seen)), texts
		}
		switch stopOn(t, err); token := token.(type) {
		case xml.StartElement:
			seen[token.Name.Local] = true
			for _, a := range token.Attr {
				seen[a.Name.Local], texts = true, texts+a.Value
			}
		case xml.ProcInst:
			seen[token.Target] = true
		case xml.CharData:
			texts += string(token)
		case xml.Comment: // which the decoder does not check
			if !utf8.Valid(token) || bytes.ContainsAny(token, "\x01\x1b\uffff") {
				t.Errorf("XML cannot hold the comment %q", token)
			}
		}
	}
}
