package export_test

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/espalier-bt/espalier/assets"
	"github.com/espalier-bt/espalier/export"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/exported"
	"github.com/espalier-bt/espalier/workspace"
)

func run(t testing.TB, w *workspace.Workspace, options export.Options) export.Result {
	t.Helper()
	job, err := export.Prepare(w, options)
	if err != nil {
		t.Fatal(err)
	}
	result, err := job.Write(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func errorsIn(problems diag.List) diag.List {
	return slices.DeleteFunc(slices.Clone(problems), func(d diag.Diagnostic) bool { return d.Severity != diag.Error })
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func expect(t *testing.T, got, want any) {
	if t.Helper(); !cmp.Equal(want, got) {
		t.Errorf("(-want +got):\n%s", cmp.Diff(want, got))
	}
}

// example opens a copy of the example workspace, cut down to the type Guard and its three trees.
// edits are a file, a text in it and its replacement, in turn.
func example(t *testing.T, edits ...string) *workspace.Workspace {
	t.Helper()
	dir := t.TempDir()
	whole := must(workspace.CreateFrom(dir, assets.Example()))(t)
	for _, name := range whole.Trees() {
		if folder, _, nested := strings.Cut(name, "/"); nested {
			must(0, os.RemoveAll(filepath.Join(whole.SourceDir(), folder)))(t)
		}
	}
	types := must(meta.Load(whole.MetaPath()))(t)
	types.Blackboards = nil
	types.Agents = slices.DeleteFunc(types.Agents, func(a *meta.Agent) bool { return !types.Agent("Guard").Is(a) })
	must(0, errors.Join(os.WriteFile(whole.MetaPath(), types.Bytes(), 0o666), os.Remove(filepath.Join(whole.PrefabDir(), "shoot.xml"))))(t)
	for edit := range slices.Chunk(edits, 3) {
		text := string(read(t, dir, edit[0]))
		if !strings.Contains(text, edit[1]) {
			t.Fatalf("%s does not hold %s", edit[0], edit[1])
		}
		must(0, os.WriteFile(filepath.Join(dir, edit[0]), []byte(strings.ReplaceAll(text, edit[1], edit[2])), 0o666))(t)
	}
	return must(workspace.Open(dir))(t)
}

func filesIn(t *testing.T, dir string) string {
	var names []string
	must(0, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	}))(t)
	return strings.Join(names, " ")
}

const (
	workspaceFile = "castle.workspace.xml"
	metaFile      = "behaviors/behaviac_meta/castle.meta.xml"
)

func TestTheExampleIsSoundAndExportsAlikeInEveryFormat(t *testing.T) {
	w := must(workspace.CreateFrom(t.TempDir(), assets.Example()))(t)
	expect(t, w.Check().Error(), "")
	result := run(t, w, export.Options{Formats: []export.Format{export.XML, export.BSON, export.BehaviacBSON}})
	expect(t, result.Exported, w.Trees())
	for _, name := range w.Trees() {
		want := must(exported.XML.Encode(must(export.Tree(must(w.Tree(name))(t)))(t)))(t)
		for _, format := range exported.Formats() {
			tree := must(format.Decode(name, read(t, result.Dir, name+string(format))))(t)
			expect(t, string(must(exported.XML.Encode(tree))(t)), string(want))
		}
	}
	full := must(meta.Load(filepath.Join(result.Dir, "meta", "castle"+meta.ExportSuffix)))(t)
	expect(t, full.Agent("Guard").Method("MoveTo") != nil, true)
}

func TestFormatsFollowTheWorkspace(t *testing.T) {
	const machine = "behaviors/gatekeeper.xml"
	toCpp := []string{workspaceFile, `"go"`, `"cpp"`, machine, ` TidyExits="true"`, ""}
	for _, c := range []struct {
		edits   []string
		formats []export.Format
		want    string
	}{
		{nil, nil, "gatekeeper.bson gatekeeper.xml meta/castle.meta.xml meta/castle.types.xml"},
		{[]string{workspaceFile, "True", "False"}, nil, "gatekeeper.xml meta/castle.meta.xml meta/castle.types.xml"},
		{toCpp, nil, "gatekeeper.bson.bytes gatekeeper.xml meta/castle.meta.bson.bytes meta/castle.meta.xml"},
		{toCpp, []export.Format{export.BehaviacBSON}, "gatekeeper.bson.bytes meta/castle.meta.bson.bytes"},
		{toCpp, []export.Format{export.BSON}, "gatekeeper.bson meta/castle.meta.xml meta/castle.types.xml"},
	} {
		result := run(t, example(t, c.edits...), export.Options{Formats: c.formats, Trees: []string{"GateKeeper", "gatekeeper"}})
		expect(t, filesIn(t, result.Dir), c.want)
		expect(t, len(result.Files), len(strings.Fields(c.want)))
	}
}

func TestABrokenTreeIsReportedAndTheOthersExport(t *testing.T) {
	for _, damage := range [][2]string{{"::OpenGate(", "::Gone("}, {"</Behavior>", ""}} {
		result := run(t, example(t, "behaviors/gatekeeper.xml", damage[0], damage[1]), export.Options{})
		expect(t, result.Exported, []string{"guard", "investigate"})
		expect(t, result.Skipped, []string{"gatekeeper"})
		expect(t, len(result.Problems) == 1 && result.Problems[0].Line > 1, true)
	}
}

func TestAFileThatCannotBeWrittenIsAProblem(t *testing.T) {
	w := example(t)
	must(0, os.MkdirAll(filepath.Join(w.ExportDir(), "guard.xml"), 0o777))(t)
	result := run(t, w, export.Options{})
	expect(t, result.Skipped, []string{"guard"})
	expect(t, result.Problems[0].Code, "write-failed")
}

func TestPrepareRefusesWhatWouldDoHarm(t *testing.T) {
	w := example(t)
	for _, dir := range []string{w.SourceDir(), filepath.Join(w.SourceDir(), "out"), w.PrefabDir()} {
		_, err := export.Prepare(w, export.Options{Dir: dir})
		expect(t, diag.From(err, "")[0].Code, "export-folder")
	}
	must(w.CreateTree("behaviors/guard", "Guard"))(t)
	problems := run(t, w, export.Options{Dir: w.Dir()}).Problems
	expect(t, slices.ContainsFunc(problems, func(d diag.Diagnostic) bool { return d.Code == "export-folder" }), true)

	_, err := export.Prepare(example(t, metaFile, "</meta>", ""), export.Options{})
	expect(t, diag.From(err, "")[0].Code, "malformed-xml")
}

func TestProgressAndCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	result, err := must(export.Prepare(example(t), export.Options{}))(t).Write(ctx, func(done, total int, tree string) {
		expect(t, []any{done, total, tree}, []any{1, 3, "gatekeeper"})
		cancel()
	})
	expect(t, errors.Is(err, context.Canceled), true)
	expect(t, result.Exported, []string{"gatekeeper"})
}

func TestTreeExportsUnsavedEdits(t *testing.T) {
	w := example(t)
	d := must(w.CreateTree("fresh", "Guard"))(t)
	if _, err := export.Tree(d); err == nil {
		t.Error("an empty tree was exported")
	}
	top := must(d.Insert(meta.ClassNamed("DecoratorLog"), workspace.Place{Target: d.Root()}))(t)
	wait := must(d.Insert(meta.ClassNamed("Wait"), workspace.Place{Target: top}))(t)
	event := must(d.Attach(wait, meta.ClassNamed("Event")))(t)
	off := must(d.Attach(wait, meta.ClassNamed("Precondition")))(t)
	must(0, errors.Join(d.Set(top, "Log", `"hello"`), d.Set(wait, "Time", "const int 5"),
		d.Set(event, "ReferenceFilename", "INVESTIGATE"), d.SetEnabled(off, false)))(t)
	_, got, _ := strings.Cut(string(must(exported.XML.Encode(must(export.Tree(d))(t)))(t)), "<behavior ")
	expect(t, got, `name="fresh" agenttype="Guard" version="5">
  <property TidyExits="true" />
  <node class="DecoratorLog" id="0">
    <property DecorateWhenChildEnds="false" />
    <property Log="hello" />
    <node class="Wait" id="1">
      <property Time="const float 5" />
      <attachment class="Event" id="2" flag="event">
        <property ReferenceFilename="investigate" />
        <property Task="Self.Guard::Investigate(0)" />
        <property TriggeredOnce="false" />
        <property TriggerMode="Transfer" />
      </attachment>
    </node>
  </node>
</behavior>`)
}
