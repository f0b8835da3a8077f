package workspace_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/espalier-bt/espalier/workspace"
)

func noFailure(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// farm has a tree, herd, that runs another, goats/graze.
func farm(t *testing.T) (w *workspace.Workspace, herd, graze *workspace.Document) {
	t.Helper()
	w, err := workspace.Create(t.TempDir())
	noFailure(t, err)
	herd, err = w.CreateTree("herd", "behaviac::Agent")
	noFailure(t, err)
	graze, err = w.CreateTree("goats/graze", "behaviac::Agent")
	noFailure(t, err)
	_, err = graze.Insert(w.Meta().Class("Noop"), workspace.Place{Target: graze.Root()})
	noFailure(t, err)
	call, err := herd.Insert(w.Meta().Class("ReferencedBehavior"), workspace.Place{Target: herd.Root()})
	noFailure(t, err)
	noFailure(t, herd.Set(call, "ReferenceBehavior", `const string "goats/graze"`), herd.Save(), w.Check().Err())
	return w, herd, graze
}

func TestADeletedTreeComesBackWithItsUnsavedEdits(t *testing.T) {
	w, herd, graze := farm(t)
	edited := graze.Bytes()
	noFailure(t, w.Delete(graze.Entry()))
	if !graze.Gone() || !herd.Check().HasErrors() || len(w.Unsaved()) > 0 || w.Refresh().Any() {
		t.Fatalf("the trees are %v", w.Trees())
	}
	trashed := w.Trash()[0]
	if err := w.Restore(trashed, "herd"); err == nil {
		t.Error("it replaced another tree")
	}
	noFailure(t, w.Restore(trashed, trashed.Name), w.Check().Err())
	if back, _ := os.ReadFile(graze.Path()); !bytes.Equal(back, edited) || len(w.Trash()) > 0 {
		t.Errorf("it holds %s, and the trash %v", back, w.Trash())
	}
}

func TestAFolderMovesWithAllThatNamesItsTrees(t *testing.T) {
	w, herd, graze := farm(t)
	goats := workspace.Entry{Name: "goats"}
	noFailure(t, w.CreateFolder(workspace.Entry{Name: "goats/kids"}))
	for _, bad := range []string{"goats/in", "../out", ""} {
		if w.MoveFolder(goats, bad) == nil || w.CreateFolder(workspace.Entry{Name: strings.TrimSuffix(bad, "/in")}) == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
	noFailure(t, w.MoveFolder(goats, "山羊"), herd.Save(), graze.Save())
	w.Rescan()
	if _, err := os.Stat(filepath.Join(w.SourceDir(), "goats")); err == nil || herd.Root().Children()[0].Reference() != "山羊/graze" {
		t.Errorf("the old folder or name is left among %v", w.Trees())
	}
	if got := w.EmptyFolders(); !slices.Equal(got, []workspace.Entry{{Name: "山羊/kids"}}) {
		t.Errorf("the empty folders are %v", got)
	}
}

func TestRemovingAnEmptyFolderLeavesTheOneAroundIt(t *testing.T) {
	w, _, _ := farm(t)
	noFailure(t, w.CreateFolder(workspace.Entry{Name: "barn/loft/hay"}))
	w.RemoveEmptyFolders(workspace.Entry{Name: "barn/loft"})
	w.RemoveEmptyFolders(workspace.Entry{Name: "goats"})
	if got := w.EmptyFolders(); !slices.Equal(got, []workspace.Entry{{Name: "barn"}}) || len(w.Trees()) != 2 {
		t.Errorf("left are %v and %v", got, w.Trees())
	}
}

func TestACopyIsOfTheTreeAsItStands(t *testing.T) {
	w, _, graze := farm(t)
	if _, err := graze.CopyAs("HERD"); err == nil {
		t.Error("it took another tree's name")
	}
	if copied, err := graze.CopyAs("sheep/graze"); err != nil || len(copied.Root().Children()) != 1 || !graze.Modified() {
		t.Errorf("got %v", err)
	}
	if prefab, err := w.CreatePrefab("herd", ""); err != nil || !prefab.IsPrefab() {
		t.Errorf("got %v", err)
	}
}

func TestARefreshNoticesAnOldFileThatKeepsItsSize(t *testing.T) {
	w, herd, _ := farm(t)
	for i, name := range []string{"graze", "gorge", "gnash"} {
		when := time.Now().Add(time.Duration(i-9) * time.Hour)
		data := strings.Replace(string(herd.Bytes()), herd.Root().Children()[0].Reference(), "goats/"+name, 1)
		noFailure(t, os.WriteFile(herd.Path(), []byte(data), 0o666), os.Chtimes(herd.Path(), when, when))
		if w.Refresh(); herd.Root().Children()[0].Reference() != "goats/"+name || w.Refresh().Any() {
			t.Errorf("%s was missed", name)
		}
	}
}

func TestSettingsAreWrittenAmongWhatElseTheFileHolds(t *testing.T) {
	const file = `<workspace name="a" folder="b" export="c" language="go" team="red"><export><java><x>1</x></java></export></workspace>`
	w, err := workspace.CreateFrom(t.TempDir(), fstest.MapFS{"a.workspace.xml": {Data: []byte(file)}})
	noFailure(t, err)
	s := w.Settings()
	for want, spoil := range map[string]func(*workspace.Settings){
		"lies in the source": func(s *workspace.Settings) { s.Export = "b/out" }, "does not exist": func(s *workspace.Settings) { s.Folder = "x" },
		"XML, BSON": func(s *workspace.Settings) { s.XML = false }, "Go package": func(s *workspace.Settings) { s.GoPackage = "my game" },
	} {
		bad := s
		if spoil(&bad); !strings.Contains(w.Configure(bad).Error(), want) {
			t.Errorf("nothing was said of %q", want)
		}
	}
	s.Name, s.BSON, s.Go, s.GoFolder, s.GoPackage, s.ExportOnSave = `农场 & "co"`, true, true, "../ai", "ai", true
	noFailure(t, w.Configure(s))
	again, err := workspace.Open(w.Path())
	noFailure(t, err)
	if text := string(again.Bytes()); again.Settings() != s || w.Settings() != s || !strings.Contains(text, `team="red"`) || !strings.Contains(text, "<x>1</x>") {
		t.Errorf("the file holds %s", text)
	}
}
