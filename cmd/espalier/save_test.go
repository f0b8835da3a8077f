package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const (
	greetFile  = "behaviors/greet.xml"
	patrolFile = "behaviors/patrol.xml"
	wanderFile = "behaviors/wander.xml"
)

var moveTree = []string{"rename", "greet", "folk/new/hail"}

func must(t *testing.T, err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}

// newVillage copies a small workspace, in which patrol, wander and a scenario name greet.
func newVillage(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("testdata/village")))
	return dir
}

// on puts a workspace into a command line.
func on(dir string, command []string) []string { return slices.Insert(slices.Clone(command), 1, dir) }

func put(t *testing.T, dir, name, text string) {
	t.Helper()
	must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
}

// contents holds every file and folder below one, hidden or not.
type contents map[string]string

func contentsOf(t *testing.T, dir string) contents {
	t.Helper()
	all := contents{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		var data []byte
		if err == nil && entry.Type().IsRegular() {
			data, err = os.ReadFile(filepath.Join(dir, name))
		}
		all[name] = string(data)
		return err
	}))
	return all
}

func (c contents) expect(t *testing.T, want contents) {
	t.Helper()
	if diff := cmp.Diff(want, c); diff != "" {
		t.Fatal(diff)
	}
}

// expectWhole checks that each visible file is one from before a change or from after it.
func (c contents) expectWhole(t *testing.T, before, after contents) {
	t.Helper()
	whole := map[string]bool{}
	for _, version := range []contents{before, after} {
		for _, text := range version {
			whole[text] = true
		}
	}
	for name, text := range c {
		if !strings.HasPrefix(path.Base(name), ".") && (!whole[text] || text == "" && before[name]+after[name] != "") {
			t.Fatalf("%s holds %q", name, text)
		}
	}
}

func TestEveryReadOnlyFileIsNamedBeforeAnyIsChanged(t *testing.T) {
	dir := newVillage(t)
	before := contentsOf(t, dir)
	chmod := func(file, folder fs.FileMode) {
		must(t, errors.Join(os.Chmod(filepath.Join(dir, greetFile), file), os.Chmod(filepath.Join(dir, wanderFile), file), os.Chmod(filepath.Join(dir, "tests"), folder)))
	}
	chmod(0o444, 0o555)
	result := cli(t, on(dir, moveTree)...)
	for _, text := range []string{
		"greet.xml: error: cannot write the file: it is read-only", "wander.xml: error: cannot write the file: it is read-only",
		"greet.scenario.json: error: cannot write the file: its folder is read-only", "nothing was renamed",
	} {
		result.expect(t, statusCannotRun, "", text)
	}
	cli(t, "check", dir, "--fix").expect(t, statusCannotRun, "", "nothing was fixed")
	contentsOf(t, dir).expect(t, before)
	chmod(0o644, 0o755)
	cli(t, on(dir, moveTree)...).expect(t, statusFine, "4 files changed", "")
}

func TestAReadOnlyCheckoutIsCheckedAndExportedElsewhere(t *testing.T) {
	dir := newVillage(t)
	before := contentsOf(t, dir)
	for name := range before {
		must(t, os.Chmod(filepath.Join(dir, name), 0o555))
		t.Cleanup(func() { must(t, os.Chmod(filepath.Join(dir, name), 0o755)) })
	}
	cli(t, "check", dir).expect(t, statusFine, "0 errors", "")
	cli(t, "export", dir, "--out", t.TempDir()).expect(t, statusFine, "Exported 3 trees", "warnings")
	cli(t, "export", dir).expect(t, statusProblems, "Skipped greet", "its folder is read-only")
	contentsOf(t, dir).expect(t, before)
}

func TestOfProcessesThatSaveAtOnceEachIsKeptOrTold(t *testing.T) {
	dir := newVillage(t)
	members := []string{"health", "hunger", "mood", "wealth"}
	var processes []*exec.Cmd
	for _, member := range members {
		process := exec.Command(os.Args[0], "rename", dir, "Npc::"+member, member+"2")
		process.Env, process.Stderr = append(os.Environ(), asProgram+"=1"), &strings.Builder{}
		must(t, process.Start())
		processes = append(processes, process)
	}
	var failures []error
	for _, process := range processes {
		failures = append(failures, process.Wait())
	}
	meta := contentsOf(t, dir)["behaviors/behaviac_meta/village.meta.xml"]
	for i, member := range members {
		told := strings.Contains(fmt.Sprint(processes[i].Stderr), "changed by another program")
		if kept := strings.Contains(meta, member+"2"); kept == told || kept != (failures[i] == nil) {
			t.Errorf("%s: kept is %v, after %v and %q", member, kept, failures[i], processes[i].Stderr)
		}
	}
	if !slices.Contains(failures, nil) {
		t.Error("none was saved")
	}
	cli(t, "check", dir).expect(t, statusFine, "0 errors", "")
}

func TestAJournalIsFollowedOnlyIfItIsSound(t *testing.T) {
	const empty = "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"
	// Undoing it removes the first file, since the second has not been written.
	removing := func(folder, name string) string {
		return fmt.Sprintf(`{"version":1,"id":"A","steps":[{"folder":%q,"path":%q,"new":%q},{"folder":"trees","path":"b.xml","new":"0"}]}`, folder, name, empty)
	}
	top := t.TempDir()
	dir := filepath.Join(top, "village")
	must(t, errors.Join(os.CopyFS(dir, os.DirFS("testdata/village")), os.Mkdir(filepath.Join(dir, ".git"), 0o777), os.Symlink(top, filepath.Join(dir, "link"))))
	for _, name := range []string{"victim", "village/.git/victim", "village/made"} {
		put(t, top, name, "")
	}
	for journal, why := range map[string]string{
		removing("workspace", "../victim"):                  "leads outside",
		removing("trees", "a/../../../victim"):              "leads outside",
		removing("workspace", filepath.Join(top, "victim")): "leads outside",
		removing("workspace", "link/victim"):                "leads outside",
		removing("workspace", ".git/victim"):                "leads outside",
		removing("..", "victim"):                            "leads outside",
		`{"version":1,"id":"../A","steps":[{}]}`:            "is damaged",
		`{"version":1,"id":"A","steps":[null]}`:             "is damaged",
		`{"version":1,`:                                     "is damaged",
		`{"version":2,"steps":7}`:                           "a newer Espalier",
	} {
		put(t, dir, ".espalier-journal.placing", journal)
		before := contentsOf(t, top)
		cli(t, "check", dir).expect(t, statusProblems, why, "")
		cli(t, on(dir, moveTree)...).expect(t, statusCannotRun, "", why)
		contentsOf(t, top).expect(t, before)
	}
	put(t, dir, ".espalier-journal.placing", removing("workspace", "made"))
	cli(t, "check", dir).expect(t, statusFine, "0 errors", "has now been undone")
	if _, kept := contentsOf(t, dir)["made"]; kept {
		t.Error("a sound journal was not followed")
	}
}
