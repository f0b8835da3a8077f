package editor

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/editor/internal/recent"
)

func load(t *testing.T) Start {
	t.Helper()
	start, err := Load("", "")
	desktest.Check(t, err)
	return start
}

func TestTheFirstStartOpensACopyOfTheExampleAndLaterOnesTheLastWorkspace(t *testing.T) {
	home := desktest.NewUser(t)
	example := load(t)
	if !strings.HasPrefix(example.workspace.Path(), home) || example.tree == nil || example.tree.Name() != "sentry/observers" {
		t.Fatalf("opened %s", example.workspace.Path())
	}
	_, err := example.workspace.CreateTree("mine", "")
	desktest.Check(t, err)

	other := desktest.New(t).Workspace()
	desktest.Check(t, recent.Remember(other))
	if got := load(t).workspace.Path(); got != other.Path() {
		t.Errorf("opened %s, not the last workspace", got)
	}

	desktest.Check(t, os.Remove(other.Path()))
	again := load(t)
	if _, err := again.workspace.Tree("mine"); err != nil || again.lost == nil {
		t.Errorf("with the last workspace gone: the user's example gave %v, and the loss is %v", err, again.lost)
	}
}

func TestWhatCannotBeOpenedIsNamed(t *testing.T) {
	dir := desktest.New(t).Workspace().Dir()
	for want, args := range map[string][2]string{"nowhere": {filepath.Join(dir, "nowhere"), ""}, "no tree ghost": {dir, "ghost"}} {
		if _, err := Load(args[0], args[1]); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want something about %s", err, want)
		}
	}
}
