package preview_test

import (
	"os"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/editor/preview"
)

func TestTheSetupFollowsARenamedTree(t *testing.T) {
	w, renames := castle(t), preview.Renames{}
	doc := treeOf(t, w, "guard")
	check(t, os.WriteFile(preview.SetupPath(w), []byte(`{"version":1,"values":{"guard":{"stamina":"5"}},"arena":{"guard":[]}}`), 0o666))
	mentions := func(old, renamed int) {
		t.Helper()
		check(t, renames.Follow(w))
		data, err := os.ReadFile(preview.SetupPath(w))
		if check(t, err); strings.Count(string(data), `"guard"`) != old || strings.Count(string(data), `"warden"`) != renamed {
			t.Errorf("the set-up is %s", data)
		}
	}
	mentions(2, 0)
	check(t, doc.Rename("warden"))
	mentions(2, 2)
	check(t, doc.Save())
	mentions(0, 2)

	check(t, os.Remove(preview.SetupPath(w)))
	check(t, doc.Rename("guard"))
	if check(t, renames.Follow(w)); os.Remove(preview.SetupPath(w)) == nil {
		t.Error("a rename writes a set-up where there was none")
	}
}
