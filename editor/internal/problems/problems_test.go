package problems

import (
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/editor/internal/declared"
	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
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

func TestAProblemInTheMetaLeadsToItsDeclaration(t *testing.T) {
	d := desktest.New(t)
	change := func(do func(*meta.Meta)) {
		desktest.Check(t, d.Change(diag.Say("Change %s", "types"), func(m *meta.Meta) error { do(m); return nil }))
	}
	change(func(m *meta.Meta) {
		m.Agents = append(m.Agents, &meta.Agent{About: meta.About{Name: "Wolf"}})
		m.Instances = append(m.Instances, &meta.Instance{About: meta.About{Name: "alpha"}, Class: "Wolf"})
	})
	change(func(m *meta.Meta) { m.Agents = m.Agents[:len(m.Agents)-1] })
	for _, line := range items(d) {
		if strings.Contains(line.Text, "alpha") {
			line.OnTap()
		}
	}
	if d.Sheet() == nil || declared.Name(d.Sheet().Selected()) != "alpha" {
		t.Errorf("no line of %+v led to the instance", items(d))
	}
}
