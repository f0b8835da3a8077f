package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func contentOf(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func putFile(t *testing.T, path, content string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func expectContent(t *testing.T, path, want string) {
	t.Helper()
	if got := contentOf(t, path); got != want {
		t.Errorf("%s holds\n%s\nwant\n%s", path, got, want)
	}
}

// mergeInto merges three texts, and leaves the result at a path.
func mergeInto(t *testing.T, path, base, ours, theirs string, flags ...string) outcome {
	t.Helper()
	dir := t.TempDir()
	paths := []string{putFile(t, filepath.Join(dir, "base"), base), putFile(t, path, ours), putFile(t, filepath.Join(dir, "theirs"), theirs)}
	return cli(t, append(append([]string{"merge"}, paths...), flags...)...)
}

func replaced(text string, pairs ...string) string {
	return strings.NewReplacer(pairs...).Replace(text)
}

func TestConflictsBlockExportUntilTheyAreSettled(t *testing.T) {
	dir := newExample(t)
	path := filepath.Join(dir, "behaviors", "gatekeeper.xml")
	base := contentOf(t, path)
	ours, theirs := replaced(base, "float 1000", "float 1", "float 600", "float 6"), replaced(base, "float 1000", "float 2", "float 600", "float 7", "Off duty", "Abed")
	mergeInto(t, path, base, ours, theirs, "--path", "ai/gate.xml").
		expect(t, statusProblems, "ai/gate.xml:11: error: merge conflict over Waiting #0: Time (ms) (ours: 1; theirs: 2)", "")
	cli(t, "export", dir).expect(t, statusProblems, "Skipped gatekeeper\nExported 15 trees", "[merge-conflict]")

	held := contentOf(t, path)
	cli(t, "settle", path).expect(t, statusProblems, "2. line 20: merge conflict over Letting one in #2", "")
	cli(t, "settle", path, "--only", "1").expect(t, statusCannotRun, "", "needs --ours or --theirs")
	cli(t, "settle", path, "--ours", "--only", "1,3").expect(t, statusCannotRun, "", "there is no conflict 3")
	cli(t, "settle", path, "--ours", "--theirs").expect(t, statusCannotRun, "", "[ours theirs]")
	cli(t, "settle", filepath.Join(dir, "castle.workspace.xml"), "--ours").expect(t, statusCannotRun, "", "only trees, prefabs and metas")
	expectContent(t, path, held)

	cli(t, "settle", path, "--theirs", "--only", "2").expect(t, statusProblems, "1 conflict settled, 1 left", "")
	cli(t, "settle", path, "--ours", "--json").expect(t, statusFine, `"settled": 1`, "")
	expectContent(t, path, replaced(base, "float 1000", "float 1", "float 600", "float 7", "Off duty", "Abed"))
	cli(t, "export", dir).expect(t, statusFine, "Exported 16 trees", "")
}

func TestAConflictInTheMetaBlocksEveryExport(t *testing.T) {
	dir, out := newExample(t), t.TempDir()
	path := filepath.Join(dir, "behaviors", "behaviac_meta", "castle.meta.xml")
	base := contentOf(t, path)
	var result struct {
		By        string
		Conflicts int
	}
	mergeInto(t, path, base, replaced(base, "The main gate.", "Front."), replaced(base, "The main gate.", "Back."), "--json").decode(t, &result)
	if result.By != "node" || result.Conflicts != 1 {
		t.Errorf("got %+v", result)
	}
	got := cli(t, "export", dir, "--out", out)
	if written, _ := os.ReadDir(out); got.status != statusProblems || len(written) > 0 || !strings.Contains(got.stderr, "Place::Gate: description") {
		t.Errorf("got %+v and the files %v", got, written)
	}
	cli(t, "settle", path, "--theirs").expect(t, statusFine, "0 left", "")
	expectContent(t, path, replaced(base, "The main gate.", "Back."))
}

func TestOtherFilesAreMergedByLine(t *testing.T) {
	dir, path := newExample(t), filepath.Join(t.TempDir(), "ours")
	cli(t, "export", dir, "guard", "--format", "xml,bson", "--out", filepath.Join(dir, "out")).expect(t, statusFine, "Exported", "")
	others, _ := filepath.Glob(filepath.Join(dir, "out", "meta", "*.xml"))
	if len(others) < 2 {
		t.Fatalf("the exported metas are %v", others)
	}
	for _, other := range append(others, filepath.Join(dir, "out", "guard.xml"), filepath.Join(dir, "castle.workspace.xml")) {
		base := contentOf(t, other)
		top := func(text, remark string) string { return strings.Replace(text, "?>", "?><!--"+remark+"-->", 1) }
		mergeInto(t, path, base, top(base, "a"), base+"<!--b-->").expect(t, statusFine, "", "")
		expectContent(t, path, top(base, "a")+"<!--b-->")
		mergeInto(t, path, base, top(base, "a"), top(base, "b"), "--marker-size", "9").expect(t, statusProblems, "1 conflict between git's markers", "")
		if got := contentOf(t, path); !strings.HasPrefix(got, "<<<<<<<<< ours") || !strings.Contains(got, "<!--a-->") || !strings.Contains(got, "<!--b-->") {
			t.Errorf("%s became\n%s", other, got)
		}
	}
}

func TestWhatCannotBeMergedByNodeLosesNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "ours")
	base := contentOf(t, filepath.Join(newExample(t), "behaviors", "gatekeeper.xml"))
	mergeInto(t, path, base, replaced(base, "float 1000", "float 1"), replaced(base, "</Behavior>", "")).expect(t, statusFine, "", "is merged by line, because")
	expectContent(t, path, replaced(base, "float 1000", "float 1", "</Behavior>", ""))

	mergeInto(t, path, "\x00base", "\x00ours", "\x00theirs").expect(t, statusCannotRun, "", "is left as we have it")
	cli(t, "merge", path+"-gone", path, path).expect(t, statusCannotRun, "", "the file does not exist")
	expectContent(t, path, "\x00ours")
}
