package problems

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2/test"

	"github.com/espalier-bt/espalier/editor/internal/declared"
	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

func TestTheActiveTreeComesFirstAndALineLeadsToItsNode(t *testing.T) {
	d := desktest.New(t)
	main := d.Active()
	action := desktest.Add(t, main.Root(), "Action")
	desktest.AddTree(t, d, "other")
	field := ""
	d.OnEditField = func(name string) { field = name }
	lines := (&Panel{desk: d}).items()
	if len(lines) != 2 || lines[0].Note != "other" || !strings.HasPrefix(lines[1].Text, "Action: ") {
		t.Fatalf("the lines are %+v", lines)
	}
	if lines[1].OnTap(); d.Active() != main || d.Current() != action || field != "Method" {
		t.Error("the line did not lead to its field")
	}
}

func TestLinesStayWhereTheyAreWhileTheUserGoesThroughThem(t *testing.T) {
	d := desktest.New(t)
	main, second := d.Active(), desktest.AddTree(t, d, "second")
	desktest.AddTree(t, d, "third")
	p := New(kit.NewHost(test.NewTempApp(t).NewWindow("")), d)
	d.OnChange = p.Update
	expect := func(want string) {
		t.Helper()
		var notes []string
		for _, line := range p.items() {
			notes = append(notes, line.Note)
		}
		if got := strings.Join(notes, " "); got != want {
			t.Fatalf("the order is %s, want %s", got, want)
		}
	}
	for i, doc := range []*workspace.Document{main, second} {
		if p.items()[i+1].OnTap(); d.Active() != doc {
			t.Fatalf("line %d led to %s", i+1, d.Active().Name())
		}
		expect("third main second")
	}
	d.Open(main)
	expect("main second third")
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
	for _, line := range (&Panel{desk: d}).items() {
		if strings.Contains(line.Text, "alpha") {
			line.OnTap()
		}
	}
	if d.Sheet() == nil || declared.Name(d.Sheet().Selected()) != "alpha" {
		t.Errorf("no line of %+v led to the instance", (&Panel{desk: d}).items())
	}
}

func TestALineFixesSilencesAndWarnsAgain(t *testing.T) {
	d := desktest.New(t)
	doc, p := d.Active(), &Panel{desk: d}
	desktest.Add(t, doc.Root(), "Noop")
	desktest.Check(t, doc.AddLocal(workspace.Local{Name: "spare", Type: meta.Int}))
	press := func(line kit.Item, label string) {
		t.Helper()
		at := slices.IndexFunc(line.Tools, func(tool kit.Tool) bool { return tool.Label == label })
		if at < 0 {
			t.Fatalf("%+v has no %s", line, label)
		}
		line.Tools[at].OnTap()
	}
	press(p.items()[0], "Silence")
	if len(d.Problems()) != 0 || p.items()[1].Text != "Silenced (1)" {
		t.Fatalf("the lines are %+v", p.items())
	}
	press(p.items()[1].Children[0], "Warn Again")
	if press(p.items()[0], "Fix"); len(doc.Locals()) != 0 || len(p.items()) != 0 {
		t.Fatalf("the lines are %+v", p.items())
	}
	if desktest.Check(t, doc.Undo()); len(d.Problems()) != 1 {
		t.Errorf("undo left %v", d.Problems())
	}
}

func TestAWriteInOneTreeEndsTheWarningInAnother(t *testing.T) {
	d := desktest.New(t)
	reader := d.Active()
	desktest.Check(t, d.Change(diag.Say("Change %s", "types"), func(m *meta.Meta) error {
		agent := m.Agent(reader.AgentType())
		agent.Members = append(agent.Members, &meta.Member{About: meta.About{Name: "alarms"}, Spelling: "int", Custom: true})
		return nil
	}))
	expect := func(want string) {
		t.Helper()
		if got := d.Problems(); len(got) != min(len(want), 1) || want != "" && got[0].Code != want {
			t.Fatalf("got %v, want %q", got, want)
		}
	}
	alarms := "int Self." + reader.AgentType() + "::alarms"
	test := desktest.Add(t, reader.Root(), "Condition")
	desktest.Check(t, reader.Set(test, "Opl", alarms))
	expect("never-written")
	writer := desktest.AddTree(t, d, "other")
	desktest.Check(t, writer.Set(desktest.Add(t, writer.Root(), "Assignment"), "Opl", alarms))
	expect("")
}
