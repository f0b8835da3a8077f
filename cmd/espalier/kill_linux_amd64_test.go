package main

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/espalier-bt/espalier/workspace"
)

var saves = map[string][]string{
	"a tree moves":        moveTree,
	"a member is renamed": {"rename", "Npc::health", "vigour"},
	"two trees are fixed": {"check", "--fix"},
	"one file is saved":   {"implemented", "Npc::Wave"},
}

// everyChange runs a command once, and then lets try run it anew for each change that it made.
func everyChange(t *testing.T, command []string, try func(index int, dir string, before, after contents)) {
	dir := newVillage(t)
	before := contentsOf(t, dir)
	result, changes := traced(t, at(0, proceed), on(dir, command)...)
	after := contentsOf(t, dir)
	if result.status != statusFine || cmp.Equal(before, after) || changes < 6 {
		t.Fatalf("%d changes, and %+v", changes, result)
	}
	t.Logf("%d changes", changes)
	for index := range changes {
		try(index, newVillage(t), before, after)
	}
}

func TestAKilledSaveIsFinishedOrUndone(t *testing.T) {
	for name, command := range saves {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ends := map[string]bool{}
			everyChange(t, command, func(index int, dir string, before, after contents) {
				traced(t, at(index, kill), on(dir, command)...)
				contentsOf(t, dir).expectWhole(t, before, after)
				end, want, next := "undone", before, cli(t, "check", dir)
				if strings.Contains(next.stderr, "finished") {
					end, want = "finished", after
				}
				if contentsOf(t, dir).expect(t, want); index > 0 {
					next.expect(t, statusFine, "0 errors", "a save was interrupted, and has now been "+end)
				}
				ends[end] = true
			})
			if len(ends) != 2 {
				t.Errorf("the only end was %v", ends)
			}
		})
	}
}

func TestAFullDiskAtAnyStepChangesNothing(t *testing.T) {
	for _, name := range []string{"a tree moves", "one file is saved"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			everyChange(t, saves[name], func(index int, dir string, before, after contents) {
				if result, _ := traced(t, at(index, verdict(syscall.ENOSPC)), on(dir, saves[name])...); result.status != statusFine {
					result.expect(t, statusCannotRun, "", ": error: cannot write the file: the disk is full")
					contentsOf(t, dir).expect(t, before)
					cli(t, on(dir, saves[name])...)
				}
				cli(t, "check", dir) // a failure in tidying up leaves that to the next start
				contentsOf(t, dir).expect(t, after)
			})
		})
	}
}

func TestADiskWithoutHardLinksCanUndo(t *testing.T) {
	dir, renames := newVillage(t), 0
	before := contentsOf(t, dir)
	result, _ := traced(t, func(c change) verdict {
		if c.isRename() {
			renames++
		}
		if c.call == syscall.SYS_LINKAT || c.isRename() && renames == 4 {
			return verdict(syscall.EPERM)
		}
		return proceed
	}, on(dir, moveTree)...)
	result.expect(t, statusCannotRun, "", "no permission")
	contentsOf(t, dir).expect(t, before)
}

// halfMoved makes a workspace in which a move has written greet.xml and patrol.xml, and was killed before the rest.
func halfMoved(t *testing.T) (dir string, before contents) {
	t.Helper()
	dir = newVillage(t)
	before = contentsOf(t, dir)
	traced(t, func(change) verdict {
		if contentsOf(t, dir)[patrolFile] != before[patrolFile] {
			return kill
		}
		return proceed
	}, on(dir, moveTree)...)
	return dir, before
}

func TestAFileChangedAfterAKillIsKeptEvenIfRecoveryIsKilledToo(t *testing.T) {
	t.Parallel()
	for index, killed := 0, true; killed; index++ {
		dir, want := halfMoved(t)
		want[wanderFile] += "\n<!-- theirs -->"
		put(t, dir, wanderFile, want[wanderFile])
		result, _ := traced(t, at(index, kill), "check", dir)
		if killed = result.status < 0; killed {
			cli(t, "check", dir).expect(t, statusFine, "0 errors", "has now been undone")
		} else {
			result.expect(t, statusFine, "", "wander.xml: warning: the file has been changed since, and is left as it is")
		}
		contentsOf(t, dir).expect(t, want)
	}
}

func TestAnEditOfAWrittenFileSurvivesTheFinish(t *testing.T) {
	dir, _ := halfMoved(t)
	edited := contentsOf(t, dir)[patrolFile] + "\n<!-- theirs -->"
	put(t, dir, patrolFile, edited)
	cli(t, "check", dir).expect(t, statusFine, "0 errors", "has now been finished")
	if contentsOf(t, dir)[patrolFile] != edited {
		t.Error("the edit is gone")
	}
}

func TestARevertAfterAKillIsNotHalfRedone(t *testing.T) {
	dir, before := halfMoved(t)
	for _, name := range []string{greetFile, patrolFile} {
		put(t, dir, name, before[name])
	}
	cli(t, "check", dir).expect(t, statusFine, "0 errors", "has now been undone")
	contentsOf(t, dir).expect(t, before)
}

func TestAnOpenWorkspaceTakesUpAKilledSave(t *testing.T) {
	dir := newVillage(t)
	w, err := workspace.Open(dir)
	must(t, err)
	traced(t, func(change) verdict {
		if _, err := os.Stat(filepath.Join(dir, greetFile)); err != nil {
			return kill
		}
		return proceed
	}, on(dir, moveTree)...)
	if w.Refresh(); len(w.Recovered()) != 1 || w.Check().HasErrors() || w.CheckTreeName("folk/new/hail") == nil {
		t.Errorf("it has the trees %v, and the problems %v", w.Trees(), w.Check())
	}
}

// The first process is held at its last moment before the rename, when it has looked at the file for the last time.
func TestASecondSaveWaitsForALiveOneAndThenSeesIt(t *testing.T) {
	t.Parallel()
	dir := newVillage(t)
	second, err := workspace.Open(dir)
	must(t, err)
	must(t, second.Rename("Npc::Wave", "Nod"))
	saved, renames := make(chan error, 1), 0
	result, _ := traced(t, func(c change) verdict {
		if !c.isRename() {
			return proceed
		}
		if renames++; renames == 2 {
			held := contentsOf(t, dir)
			cli(t, "check", dir).expect(t, statusFine, "another Espalier is still writing", "")
			go func() { saved <- second.Save(second.Unsaved()...) }()
			time.Sleep(100 * time.Millisecond)
			contentsOf(t, dir).expect(t, held)
		}
		return proceed
	}, "implemented", dir, "Npc::Wave")
	if result.expect(t, statusFine, "", ""); renames < 2 || !workspace.IsConflict(<-saved) {
		t.Error("the second save did not notice the first")
	}
}

func TestAProgramThatTakesNoLockIsNoticedUpToTheLastMoment(t *testing.T) {
	dir := newVillage(t)
	want := contentsOf(t, dir)
	want[wanderFile] += "\n<!-- theirs -->"
	result, _ := traced(t, func(c change) verdict {
		if _, err := os.Stat(filepath.Join(dir, greetFile)); err == nil && c.isRename() {
			put(t, dir, wanderFile, want[wanderFile])
		}
		return proceed
	}, on(dir, moveTree)...)
	result.expect(t, statusCannotRun, "", "wander.xml: error: the file was changed by another program")
	contentsOf(t, dir).expect(t, want)
}

func TestAKilledExportDoesNotPassForComplete(t *testing.T) {
	t.Parallel()
	export := []string{"export", "--allow-placeholders", "--format", "xml,go"}
	everyChange(t, export, func(index int, dir string, before, after contents) {
		traced(t, at(index, kill), on(dir, export)...)
		contentsOf(t, dir).expectWhole(t, before, after)
		cli(t, append(on(dir, export), "--check")...).expect(t, statusProblems, "the export is missing", "")
		cli(t, on(dir, export)...)
		contentsOf(t, dir).expect(t, after)
	})
}
