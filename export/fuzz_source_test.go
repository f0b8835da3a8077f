package export_test

import (
	"bytes"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/assets"
	"github.com/espalier-bt/espalier/export"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/xmlfile"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/exported"
	"github.com/espalier-bt/espalier/workspace"
)

func castle(t testing.TB) *workspace.Workspace {
	return must(workspace.CreateFrom(filepath.Join(t.TempDir(), "castle"), assets.Example()))(t)
}

// fuzzed is a tree of the example that no other refers to, and whose file the targets replace.
const fuzzed = "gatekeeper"

// holding puts data in a document's file and loads it, or returns false if it is refused.
func holding(t *testing.T, d *workspace.Document, data []byte) bool {
	must(0, os.WriteFile(d.Path(), data, 0o666))(t)
	return d.Reload() == nil
}

// exportedText is a tree's XML export, or nil if it has errors.
func exportedText(t *testing.T, d *workspace.Document) []byte {
	tree, err := export.Tree(d)
	if err != nil {
		return nil
	}
	return must(exported.XML.Encode(tree))(t)
}

func sourceOfTrees(w *workspace.Workspace) runtime.Source {
	return func(name string) (*exported.Tree, error) {
		d, err := w.Tree(name)
		if err != nil {
			return nil, fs.ErrNotExist
		}
		return export.Tree(d)
	}
}

// What passes the checks is exported and runs, and saving changes neither that nor a second save.
func FuzzSourceTree(f *testing.F) {
	w := castle(f)
	for _, name := range w.Trees() {
		f.Add(must(w.Tree(name))(f).Bytes())
	}
	d := must(w.Tree(fuzzed))(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		if !holding(t, d, data) {
			return
		}
		before := exportedText(t, d)
		if before != nil {
			must(exported.XML.Decode("export", before))(t)
			world := must(runtime.NewLibrary(w.Meta(), sourceOfTrees(w)))(t).NewWorld(runtime.Options{})
			play(t, world, must(world.SpawnStub("", fuzzed))(t))
		}
		saved := d.Bytes()
		if !holding(t, d, saved) {
			t.Fatalf("the saved tree does not open: %v\n%s", d.Reload(), saved)
		}
		expect(t, string(d.Bytes()), string(saved))
		expect(t, string(exportedText(t, d)), string(before))
	})
}

// A paste is all or nothing, is undone exactly, and leaves a tree that can be saved.
func FuzzClipboard(f *testing.F) {
	w := castle(f)
	for _, name := range w.Trees() {
		d := must(w.Tree(name))(f)
		f.Add(must(d.Copy(d.Root().Children()...))(f).String())
	}
	targets := []*workspace.Document{must(w.Tree("guard"))(f), must(w.Tree(fuzzed))(f)}
	f.Fuzz(func(t *testing.T, text string) {
		clip, err := workspace.ParseClip(text)
		if err != nil {
			return
		}
		for _, d := range targets {
			before, at := string(d.Bytes()), workspace.Place{Target: d.Root()}
			if !d.IsMachine() {
				at.Target = d.Root().Children()[0]
			}
			if _, err := d.Paste(clip, at); err == nil {
				_ = d.Check()
				must(workspace.ReadVersion(w, d.Path(), d.Bytes()))(t)
				must(0, d.Undo())(t)
			}
			expect(t, string(d.Bytes()), before)
		}
	})
}

// Any meta that opens can be saved and exported, and trees can be checked against it and run.
func FuzzMeta(f *testing.F) {
	w := castle(f)
	f.Add(w.Meta().Bytes())
	f.Add([]byte(`<meta><types><enumtype Type="E"><enum Value="a" NativeValue="a" MemberValue="1"/></enumtype>` +
		`<struct Type="S" Base="T"><Member Name="s" Type="vector&lt;S&gt;"/></struct><struct Type="T"><Member Name="e" Type="E"/></struct></types>` +
		`<agents><agent classfullname="Guard" base="Dog"><Member Name="s" Type="S" defaultvalue="{e=a;}"/></agent><agent classfullname="Dog"/></agents></meta>`))
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := meta.Parse("meta", data)
		if err != nil {
			return
		}
		saved := m.Bytes()
		expect(t, string(must(meta.Parse("saved", saved))(t).Bytes()), string(saved))
		must(meta.Parse("exported", m.ExportBytes()))(t)

		must(0, os.WriteFile(w.MetaPath(), data, 0o666))(t)
		if _, err := w.ReloadMeta(); err != nil {
			return
		}
		_ = must(w.Tree("guard"))(t).Check()
		library, err := runtime.NewLibrary(m, sourceOfTrees(w))
		if err != nil {
			return
		}
		world := library.NewWorld(runtime.Options{})
		for _, a := range m.Agents {
			if agent, err := world.SpawnStub(a.Name, ""); err == nil {
				play(t, world, agent)
			}
		}
	})
}

// A workspace file that opens is saved with the same settings.
func FuzzWorkspaceFile(f *testing.F) {
	file := castle(f).Path()
	f.Add(read(f, file))
	f.Add([]byte(`<workspace name="old" folder=".\Behaviors" export="out" useintvalue="true" xmlmetafolder="m"><xmlmeta>m.xml</xmlmeta>` +
		`<export><go><isexported>True</isexported><folder>ai</folder><package>ai</package></go></export></workspace>`))
	f.Fuzz(func(t *testing.T, data []byte) {
		if parsed, err := xmlfile.Parse(file, data); err == nil && leadsOut(parsed.Root) {
			t.Skip("a workspace may name any folder, but the test keeps to its own")
		}
		must(0, os.WriteFile(file, data, 0o666))(t)
		w, err := workspace.Open(file)
		if err != nil {
			return
		}
		saved := w.Bytes()
		must(0, os.WriteFile(file, saved, 0o666))(t)
		again := must(workspace.Open(file))(t)
		expect(t, again.Settings(), w.Settings())
		expect(t, bytes.Equal(again.Bytes(), saved), true)
	})
}

func leadsOut(e *xmlfile.Element) bool {
	texts := []string{e.Text()}
	for _, value := range e.Attrs {
		texts = append(texts, value)
	}
	for _, text := range texts {
		if text = strings.ReplaceAll(strings.TrimSpace(text), `\`, "/"); path.IsAbs(text) || strings.Contains(text, "..") || strings.Contains(text, ":") {
			return true
		}
	}
	for _, child := range e.Children {
		if leadsOut(child) {
			return true
		}
	}
	return false
}
