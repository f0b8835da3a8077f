package workspace_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/testdata/declare"
	"github.com/espalier-bt/espalier/workspace"
)

var (
	shortWait = tree(node("Wait Time='const float 5'"))
	instance  = tree(node("Wait PrefabName='../Prefabs/pause' PrefabNodeId='0'"))
)

func timeOf(d *workspace.Document) string { return d.Root().Children()[0].Settings().Text("Time") }

func slower(text string) string { return strings.Replace(text, "float 5", "float 9", 1) }

func refresh(w *workspace.Workspace) string {
	news := w.Refresh()
	return fmt.Sprint("+", news.Added, " ~", news.Changed, " -", news.Removed, " !", news.Broken)
}

func TestRefreshTakesUpWhatWasChangedAddedAndRemoved(t *testing.T) {
	d := open(t, shortWait, files{"trees/old.xml": shortWait, "trees/torn.xml": "<"})
	w := d.Workspace()
	old := must(w.Tree("old"))(t)
	equal(t, w.Refresh().Any(), false)

	write(t, d.Path(), slower(shortWait))
	write(t, filepath.Join(w.SourceDir(), "deep", "new.xml"), shortWait)
	write(t, filepath.Join(w.SourceDir(), "torn.xml"), shortWait)
	ok(t, os.Remove(old.Path()))
	equal(t, refresh(w), "+[deep/new] ~[torn main] -[old] ![]")
	equal(t, timeOf(d), "const float 9")
	equal(t, old.Gone() && !d.Gone(), true)
	equal(t, slices.Contains(w.Folders(), filepath.Join(w.SourceDir(), "deep")), true)

	ok(t, d.Set(d.Node(0), "Time", "const float 7"))
	ok(t, d.Save())
	equal(t, w.Refresh().Any(), false)
	ok(t, d.Undo())
	equal(t, timeOf(d), "const float 9")
}

func TestRefreshFollowsAPrefabThroughChangeDamageAndRemoval(t *testing.T) {
	d := open(t, instance, files{"Prefabs/pause.xml": shortWait})
	w := d.Workspace()
	path := filepath.Join(w.PrefabDir(), "pause.xml")
	write(t, path, slower(shortWait))
	equal(t, refresh(w), "+[] ~[pause] -[] ![]")
	equal(t, timeOf(d), "const float 9")

	write(t, path, shortWait[:40])
	equal(t, refresh(w), "+[] ~[] -[] ![pause]")
	refused(t, d.Check().Err(), "the prefab pause cannot be read")

	ok(t, os.Remove(path))
	equal(t, refresh(w), "+[] ~[] -[pause] ![]")
	refused(t, d.Check().Err(), "there is no prefab")
	revision := d.Revision()
	equal(t, w.Refresh().Any() || d.Revision() != revision, false)

	write(t, path, shortWait)
	equal(t, refresh(w), "+[pause] ~[] -[] ![]")
	equal(t, timeOf(d), "const float 5")
	ok(t, w.Check().Err())
}

func TestABrokenFileLeavesTheDocumentAndKeepsItFromRunning(t *testing.T) {
	d := open(t, shortWait)
	w, wait := d.Workspace(), d.Node(0)
	for _, damage := range []string{"", shortWait[:40], "<<<<<<< HEAD\n" + shortWait, "<notes />"} {
		write(t, d.Path(), damage)
		equal(t, refresh(w), "+[] ~[] -[] ![main]")
		equal(t, w.Refresh().Any(), false)
		equal(t, d.Holds(wait) && !d.Gone(), true)
		refused(t, d.Check().Err(), "main.xml")
	}
	write(t, d.Path(), shortWait)
	equal(t, w.Refresh().Any(), true)
	equal(t, d.Holds(wait), true)
	ok(t, w.Check().Err())
}

// contest edits a tree, has change do something to its file, and returns the conflict.
func contest(t *testing.T, change func(path string)) (*workspace.Document, workspace.Conflict) {
	t.Helper()
	d := open(t, shortWait)
	ok(t, d.Set(d.Node(0), "Time", "const float 7"))
	change(d.Path())
	equal(t, d.Workspace().Refresh().Conflicts, true)
	equal(t, d.Workspace().Refresh().Any(), false)
	equal(t, timeOf(d), "const float 7")
	return d, d.Workspace().Conflicts()[0]
}

func TestEitherAnswerToAConflictKeepsTheOtherVersion(t *testing.T) {
	rewrite := func(path string) { write(t, path, slower(shortWait)) }
	d, conflict := contest(t, rewrite)
	write(t, d.Path()+".theirs", "an earlier copy")
	equal(t, read(t, must(conflict.KeepMine())(t)), slower(shortWait))
	equal(t, read(t, d.Path()+".theirs"), "an earlier copy")
	ok(t, d.Undo())
	equal(t, d.Modified() && !d.Workspace().Refresh().Any(), true)
	ok(t, d.Save())
	equal(t, timeOf(reopen(t, d)), "const float 5")

	d, conflict = contest(t, rewrite)
	mine := string(d.Bytes())
	equal(t, read(t, must(conflict.TakeTheirs())(t)), mine)
	equal(t, timeOf(d), "const float 9")
	equal(t, len(d.Workspace().Check()), 0)
}

func TestAnEditedTreeWhoseFileIsRemoved(t *testing.T) {
	remove := func(path string) { ok(t, os.Remove(path)) }
	d, conflict := contest(t, remove)
	equal(t, must(conflict.KeepMine())(t), "")
	equal(t, must(d.Workspace().Tree("main"))(t), d)
	equal(t, timeOf(reopen(t, d)), "const float 7")

	d, conflict = contest(t, remove)
	mine := string(d.Bytes())
	equal(t, read(t, must(conflict.TakeTheirs())(t)), mine)
	equal(t, d.Gone(), true)
}

func TestTheMetaChangesWhileTheTypesHaveEdits(t *testing.T) {
	theirs := strings.Replace(fixtureMeta, `"Door"`, `"Gate"`, 1)
	contest := func() (*workspace.Workspace, workspace.Conflict) {
		w := open(t, shortWait).Workspace()
		ok(t, declare.Method(w, "Npc", "Mine", "bool"))
		equal(t, w.Refresh().Any(), false)
		write(t, w.MetaPath(), theirs)
		equal(t, w.Refresh().Conflicts, true)
		_, err := w.ReloadMeta()
		equal(t, workspace.IsConflict(err), true)
		return w, w.Conflicts()[0]
	}
	w, conflict := contest()
	equal(t, strings.Contains(read(t, must(conflict.TakeTheirs())(t)), `"Mine"`), true)
	equal(t, w.Meta().Agent("Gate") != nil && !w.Types().Modified(), true)

	w, conflict = contest()
	equal(t, read(t, must(conflict.KeepMine())(t)), theirs)
	ok(t, w.Types().Save())
	equal(t, strings.Contains(read(t, w.MetaPath()), `"Mine"`), true)

	w, conflict = contest()
	must(conflict.KeepMine())(t)
	ok(t, w.Types().Discard())
	equal(t, w.Meta().Agent("Gate") != nil, true)
}
