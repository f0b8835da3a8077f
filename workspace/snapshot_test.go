package workspace_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/espalier-bt/espalier/workspace"
)

func recoveryData(t failer, w *workspace.Workspace) []byte {
	return must(w.Snapshot(nil).Bytes())(t)
}

func recovered(t failer, w *workspace.Workspace, data []byte) *workspace.Workspace {
	t.Helper()
	again, copies, err := workspace.OpenSnapshot(w.Path(), data)
	if err != nil || len(copies) > 0 {
		t.Fatal(err, copies)
	}
	return again
}

func fileNames(files []workspace.File) string {
	var all []string
	for _, f := range files {
		all = append(all, f.Name())
	}
	return strings.Join(all, " ")
}

func renameMuch(t *testing.T, w *workspace.Workspace) {
	for _, pair := range [][2]string{{"Npc::hp", "health"}, {"sub/host", "inn/keeper"}, {"shout", "loud/yell"}} {
		ok(t, w.Rename(pair[0], pair[1]))
	}
}

func annotate(t failer, d *workspace.Document, text string) {
	ok(t, d.SetComment(d.Root().Children()[0], workspace.Comment{Text: text}))
}

func TestRecoveredRenamesSaveWhatTheyWouldHave(t *testing.T) {
	lucky, killed := visitors(t), visitors(t)
	renameMuch(t, lucky)
	renameMuch(t, killed)
	before := onDisk(t, killed)
	w := recovered(t, killed, recoveryData(t, killed))
	w = recovered(t, w, recoveryData(t, w)) // and killed again

	equal(t, onDisk(t, w), before)
	equal(t, fmt.Sprint(w.Entries()), fmt.Sprint(lucky.Entries()))
	equal(t, fileNames(w.Entangled(w.Types())), fileNames(lucky.Unsaved()))
	equal(t, len(w.Check())+len(w.Conflicts()), len(lucky.Check()))
	equal(t, must(w.Tree("main"))(t).HasOwnEdits(), false)
	saveAll(t, lucky)
	saveAll(t, w)
	equal(t, onDisk(t, w), onDisk(t, lucky))
}

func TestRecoveredEditsOfOldFilesUpgradeThemWithBackups(t *testing.T) {
	edited := func() *workspace.Workspace {
		w, _ := oldProject(t, files{"design/trees/old.xml": oldTree})
		ok(t, w.Rename("Npc::alert", "wary"))
		annotate(t, must(w.Tree("old"))(t), "mine")
		return w
	}
	lucky, killed := edited(), edited()
	w := recovered(t, killed, recoveryData(t, killed))
	equal(t, len(w.Conflicts()), 0)
	saveAll(t, lucky)
	saveAll(t, w)
	equal(t, onDisk(t, w), onDisk(t, lucky))
	holds(t, onDisk(t, w), "old.xml.bak", "wary")
}

func TestEditsThatWereSavedAfterAllDoNotComeBack(t *testing.T) {
	w := visitors(t)
	renameMuch(t, w)
	data := recoveryData(t, w)
	saveAll(t, w)
	equal(t, fileNames(recovered(t, w, data).Unsaved()), "")
}

func TestRecoveredFilesAreSavedAndDiscardedOneByOne(t *testing.T) {
	w := visitors(t)
	for _, name := range w.Trees() {
		annotate(t, must(w.Tree(name))(t), "mine")
	}
	w = recovered(t, w, recoveryData(t, w))
	d := must(w.Tree("main"))(t)
	equal(t, fileNames(w.Entangled(d)), "main")
	refused(t, d.Undo(), "cannot be undone")
	ok(t, d.Discard())
	equal(t, string(d.Bytes()), read(t, d.Path()))
	equal(t, fileNames(w.Unsaved()), "sub/host")
}

func TestNoVersionIsLostIfFilesChangedBeforeTheRecovery(t *testing.T) {
	w := visitors(t)
	renameMuch(t, w)
	annotate(t, must(w.Tree("main"))(t), "mine")
	data := recoveryData(t, w)
	in := func(name string) string { return filepath.Join(w.Dir(), filepath.FromSlash(name)) }
	for _, name := range []string{"trees/main.xml", "trees/behaviac_meta/game.meta.xml", "tests/visit.scenario.json"} {
		write(t, in(name), read(t, in(name))+"\n\n")
	}
	theirs := read(t, in("trees/main.xml"))
	write(t, in("trees/inn/keeper.xml"), tree(noop))
	ok(t, os.Remove(in("Prefabs/shout.xml")))

	w, copies, err := workspace.OpenSnapshot(w.Path(), data)
	ok(t, err)
	equal(t, fmt.Sprint(copies), fmt.Sprint([]string{in("trees/inn/keeper.xml.mine"), in("tests/visit.scenario.json.mine")}))
	holds(t, read(t, copies[1]), "health")
	equal(t, workspace.IsConflict(must(w.Tree("main"))(t).Save()), true)
	equal(t, len(w.Conflicts()), 3)
	for _, c := range w.Conflicts() {
		must(c.KeepMine())(t)
	}
	saveAll(t, w)
	equal(t, read(t, in("trees/main.xml.theirs")), theirs)
	equal(t, read(t, in("trees/inn/keeper.xml")), tree(noop))
	holds(t, read(t, in("trees/main.xml")), "mine")
	holds(t, read(t, in("Prefabs/loud/yell.xml"))+read(t, w.MetaPath()), "Npc::health", `Name="health"`)
}

func TestASnapshotIsNotTakenInTheMiddleOfACommand(t *testing.T) {
	d := open(t, tree(noop))
	w := d.Workspace()
	equal(t, w.Snapshot(nil), nil)
	annotate(t, d, "whole")
	whole := w.Snapshot(nil)
	equal(t, w.Snapshot(whole), whole)
	title, _ := d.UndoTitle()
	ok(t, w.Group(title, func() error {
		annotate(t, d, "half")
		equal(t, w.Snapshot(whole), whole)
		return nil
	}))
	ok(t, d.Undo())
	ok(t, d.Undo())
	equal(t, w.Snapshot(whole), nil)
}

// The snapshot is written out while editing goes on, which the race detector watches.
func TestAnyEditsComeBackAsASaveWouldLeaveThem(t *testing.T) {
	seed(t)
	start := open(t, tree(node("Parallel Id='0'", kids(stub("Selector", "outer", 1, 20), stub("Sequence", "flee", 2, 0)))), prefabs)
	rapid.Check(t, func(t *rapid.T) {
		w := reopen(t, start).Workspace()
		all := w.Documents()
		var snapshot *workspace.Snapshot
		edit := func() {
			for range rapid.IntRange(1, 15).Draw(t, "steps") {
				_ = randomEdit(t, pick(t, all...), false) // a refusal is one more step
				snapshot = w.Snapshot(snapshot)
			}
		}
		unsaved := func(w *workspace.Workspace) map[string]string {
			texts := map[string]string{}
			for _, d := range w.Documents() {
				if text := strings.ReplaceAll(string(d.Bytes()), ` NoError="true"`, ""); d.Modified() && text != string(must(os.ReadFile(d.Path()))(t)) {
					texts[d.Name()] = text
				}
			}
			return texts
		}
		if edit(); snapshot == nil {
			return
		}
		want, taken, written := unsaved(w), snapshot, make(chan []byte)
		go func() {
			data, _ := taken.Bytes() // a failure leaves nothing to open
			written <- data
		}()
		edit()
		if diff := cmp.Diff(want, unsaved(recovered(t, w, <-written))); diff != "" {
			t.Fatalf("(-want +got):\n%s", diff)
		}
	})
}
