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
	field := ""
	d.OnEditField = func(name string) { field = name }
	lines := items(d)
	if len(lines) != 2 || lines[0].Note != "other" || !strings.HasPrefix(lines[1].Text, "Action: ") {
		t.Fatalf("the lines are %+v", lines)
	}
	if lines[1].OnTap(); d.Active() != main || d.Current() != action || field != "Method" {
		t.Error("the line did not lead to its field")
	}
}
