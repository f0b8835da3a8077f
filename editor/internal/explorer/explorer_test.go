package explorer

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/editor/internal/kit"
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
	if got, want := outline(items(d)), "home(nap) zoo(night(hunt) day) alley main•"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got, want := outline(kit.Filter(items(d), "ZOO un")), "zoo(night(hunt))"; got != want {
		t.Errorf("the search gave %s, want %s", got, want)
	}
}

func TestADamagedTreeIsListedAndSaysWhatIsWrong(t *testing.T) {
	d := desktest.New(t)
	desktest.Check(t, os.WriteFile(filepath.Join(d.Workspace().SourceDir(), "broken.xml"), []byte("<Behavior>\n<Node"), 0o644))
	d.Workspace().Rescan()
	var refusal error
	d.OnRefusal = func(err error) { refusal = err }
	if items(d)[0].OnTap(); refusal == nil || !strings.Contains(refusal.Error(), "broken.xml:2") {
		t.Errorf("opening it said %v", refusal)
	}
}
