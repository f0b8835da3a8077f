package explorer

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2/test"

	"github.com/espalier-bt/espalier/assets"
	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/workspace"
)

func outline(items []kit.Item) string {
	var parts []string
	for _, item := range items {
		if len(item.Children) > 0 {
			item.Text += "(" + outline(item.Children) + ")"
		}
		parts = append(parts, item.Text+item.Note)
	}
	return strings.Join(parts, " ")
}

func TestTreesAreFiledInFolders(t *testing.T) {
	d := desktest.New(t)
	desktest.Add(t, d.Active().Root(), "Noop")
	for _, name := range []string{"alley", "zoo/night/hunt", "zoo/day", "home/nap"} {
		desktest.AddTree(t, d, name)
	}
	if got, want := outline(panel(t, d).items()), "home(nap) zoo(night(hunt) day) alley main•"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got, want := outline(kit.Filter(panel(t, d).items(), "ZOO un")), "zoo(night(hunt))"; got != want {
		t.Errorf("the search gave %s, want %s", got, want)
	}
}

func TestADamagedTreeIsListedAndSaysWhatIsWrong(t *testing.T) {
	d := desktest.New(t)
	desktest.Check(t, os.WriteFile(filepath.Join(d.Workspace().SourceDir(), "broken.xml"), []byte("<Behavior>\n<Node"), 0o644))
	d.Workspace().Rescan()
	var refusal error
	d.OnRefusal = func(err error) { refusal = err }
	if panel(t, d).items()[0].OnTap(); refusal == nil || !strings.Contains(refusal.Error(), "broken.xml:2") {
		t.Errorf("opening it said %v", refusal)
	}
}

func panel(t *testing.T, d *desk.Desk) *Panel {
	t.Helper()
	return New(kit.NewHost(test.NewTempApp(t).NewWindow("")), d)
}

func TestADropSaysWhereItLeadsOrWhyNot(t *testing.T) {
	d := desktest.New(t)
	p, hunt := panel(t, d), desktest.AddTree(t, d, "zoo/night/hunt")
	tree, folder := &drag{panel: p, entry: hunt.Entry(), doc: hunt}, &drag{panel: p, entry: workspace.Entry{Name: "zoo"}}
	for _, c := range []struct {
		drag      *drag
		key, want string
	}{
		{tree, "trees/zoo/", "Move to zoo"}, {tree, "trees/home/nap", "Move to home"}, {tree, "trees/main", "Move out of its folder"},
		{tree, "trees/zoo/night/", ""}, {tree, "prefabs/", "Trees and prefabs keep to their own folders"},
		{folder, "trees/zoo/night/", "A folder cannot be moved into itself"}, {folder, "trees/zoology/", "Move to zoology"},
	} {
		if got, _ := c.drag.aim(&kit.Item{Key: c.key}); got != c.want {
			t.Errorf("%s on %s: %q, want %q", c.drag.entry.Name, c.key, got, c.want)
		}
	}
}

func TestAnUnlinkedPrefabCanGoWithoutErrors(t *testing.T) {
	w, err := workspace.CreateFrom(t.TempDir(), assets.Example())
	desktest.Check(t, err)
	p, shoot := panel(t, desk.New(w)), []workspace.Entry{{Name: "shoot", Prefab: true}}
	if users := p.users(shoot); len(users) != 2 {
		t.Errorf("its users are %s", outline(users))
	}
	desktest.Check(t, p.unlink(shoot))
	desktest.Check(t, w.Delete(shoot...))
	desktest.Check(t, w.Check().Err())
}
