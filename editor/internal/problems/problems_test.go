package problems

import (
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
)

func TestTheActiveTreeComesFirstAndALineLeadsToItsNode(t *testing.T) {
	d := desktest.New(t)
	main := d.Active()
	action := desktest.Add(t, main.Root(), "Action")
	desktest.AddTree(t, d, "other")
	revealed := -2
	lines := items(d, func(id int) { revealed = id })
	if len(lines) != 2 || lines[0].Note != "other" || !strings.HasPrefix(lines[1].Text, "Action: ") {
		t.Fatalf("the lines are %+v", lines)
	}
	if lines[1].OnTap(); d.Active() != main || d.Current() != action || revealed != action.ID() {
		t.Error("the line did not lead to its node")
	}
}
