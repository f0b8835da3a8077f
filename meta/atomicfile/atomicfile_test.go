package atomicfile_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/meta/atomicfile"
)

func mustWrite(t *testing.T, path, text string) os.FileInfo {
	t.Helper()
	if err := atomicfile.Write(path, []byte(text)); err != nil {
		t.Fatal(err)
	}
	info, err := os.Stat(path)
	if err != nil {
		t.Fatal(err)
	}
	return info
}

func wantContent(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", path, got, err, want)
	}
}

func TestReplacesAndLeavesNothingBehind(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "树.xml")
	first := mustWrite(t, path, "one")
	if !os.SameFile(first, mustWrite(t, path, "one")) {
		t.Error("unchanged content was written again")
	}
	mustWrite(t, path, "two")
	wantContent(t, path, "two")
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("folder holds %v", entries)
	}
}

func TestRefusesAReadOnlyFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "locked.xml")
	if err := os.WriteFile(path, []byte("old"), 0o444); err != nil {
		t.Fatal(err)
	}
	err := atomicfile.Write(path, []byte("new"))
	if err == nil || !strings.Contains(err.Error(), "locked.xml") || !strings.Contains(err.Error(), "read-only") {
		t.Errorf("got %v", err)
	}
	wantContent(t, path, "old")
}

func TestWritesThroughALink(t *testing.T) {
	target, link := filepath.Join(t.TempDir(), "target"), filepath.Join(t.TempDir(), "link")
	mustWrite(t, target, "old")
	if err := os.Symlink(target, link); err != nil {
		t.Skip("no symbolic links here:", err)
	}
	mustWrite(t, link, "new")
	wantContent(t, target, "new")
}

func TestReplaceRefusesAFileThatHasChanged(t *testing.T) {
	path := filepath.Join(t.TempDir(), "meta.xml")
	mustWrite(t, path, "theirs")
	if err := atomicfile.Replace(path, []byte("read"), []byte("mine")); err == nil || !strings.Contains(err.Error(), "another program") {
		t.Errorf("got %v", err)
	}
	wantContent(t, path, "theirs")
}

func TestSweepSparesWhatMayStillBeWritten(t *testing.T) {
	dir, long := t.TempDir(), time.Now().Add(-time.Hour)
	for _, name := range []string{".espalier-A.tmp", "notes.tmp", ".espalier-B-0.new"} {
		mustWrite(t, filepath.Join(dir, name), "")
		if err := os.Chtimes(filepath.Join(dir, name), long, long); err != nil {
			t.Fatal(err)
		}
	}
	mustWrite(t, filepath.Join(dir, ".espalier-C.tmp"), "")
	atomicfile.Sweep(dir, time.Minute)
	if entries, _ := os.ReadDir(dir); len(entries) != 3 || entries[0].Name() != ".espalier-B-0.new" {
		t.Errorf("folder holds %v", entries)
	}
}
