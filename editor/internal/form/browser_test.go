package form

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/editor/internal/declared"
	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/testdata/shared"
	"github.com/espalier-bt/espalier/workspace"
)

// asked returns the question that something makes the desk ask.
func (s sheet) asked(cause func()) (q desk.Question) {
	s.Helper()
	s.desk.OnQuestion = func(asked desk.Question) { q = asked }
	if cause(); q.Title == "" {
		s.Fatal("nothing was asked")
	}
	return q
}

func (s sheet) answer(q desk.Question, name, choice string) {
	s.Helper()
	at := slices.Index(q.Choices, choice)
	if at < 0 {
		s.Fatalf("%s offers %q, not %q", q.Title, q.Choices, choice)
	}
	desktest.Check(s, q.Do(name, at))
}

func (s sheet) choose(options []Option, text string) {
	s.Helper()
	at := slices.IndexFunc(options, func(o Option) bool { return o.Text == text })
	if at < 0 {
		s.Fatalf("%s is not offered", text)
	}
	desktest.Check(s, options[at].Choose())
}

// browse shows a declaration in the browser, and works its rows.
func (s sheet) browse(fullName string) sheet {
	s.Helper()
	place, ok := declared.Named(s.desk.Workspace().Meta(), fullName)
	if !ok {
		s.Fatalf("%s is not declared", fullName)
	}
	s.desk.OpenTypes()
	s.desk.Show(place.Declaration)
	return sheet{s.T, s.desk, nil}
}

func (s sheet) declare(kind, name, choice string) {
	s.Helper()
	s.answer(s.asked(func() { s.choose(NewOptions(s.desk), kind) }), name, choice)
}

// add presses a button over the table, picks a type unless that is empty, and names the new member.
func (s sheet) add(button, kind, name string) {
	s.Helper()
	adds := SheetTable(s.desk, "").Adds
	if add := adds[slices.IndexFunc(adds, func(b Button) bool { return b.Tip == button })]; kind == "" {
		desktest.Check(s, add.Do())
	} else {
		s.choose(add.Options(), kind)
	}
	s.fill("Name", name)
}

func (s sheet) expectTable(query string, want ...string) {
	s.Helper()
	var got []string
	for _, line := range SheetTable(s.desk, query).Lines {
		got = append(got, strings.TrimRight(strings.Join(line.Cells, "|"), "|"))
	}
	if !slices.Equal(got, want) {
		s.Errorf("the table is\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestEveryKindOfDeclarationIsMadeAndUndone(t *testing.T) {
	b := newSheet(t, "Noop").browse("Cat")
	w := b.desk.Workspace()
	before := w.Meta().Bytes()

	b.declare("Enum", "Stance", "")
	b.add("Add Item", "", "Low")
	b.fill("Number", "5")
	b.expectTable("", "None||0", "Low||5")

	b.declare("Struct", "Loot", "")
	b.add("Add Field", "Vector", "at")
	b.add("Add Field", "Object", "what")
	b.expectTable("", "at|Vector|{0, 0, 0}", "what|Object|null")

	b.declare("Agent type", "Beast", "None")
	b.add("Add Property", "Stance", "stance")
	b.pick("Default", "Low")
	b.add("Add Method", "", "Roar")
	b.choose(b.row("Parameters").Buttons[0].Options(), "list of float")
	b.declare("Agent type", "Wolf", "Beast")
	b.add("Add Task", "", "Hunt")
	b.add("Add Property", "int", "teeth")
	b.fill("Least", "4")
	b.fill("Read-only", "true")
	b.expectTable("", "Properties", "stance|Stance|Low|from Beast · custom", "teeth|int|4|custom · read-only",
		"Methods", "Roar(param1)|status||from Beast · placeholder", "Tasks", "Hunt()")
	b.expectTable("roar", "Properties", "teeth|int|4|custom · read-only", "Methods", "Roar(param1)|status||from Beast · placeholder")

	b.declare("Instance", "Alpha", "Wolf")
	b.declare("Custom node", "Howl", "Decorator")
	b.add("Add Parameter", "float", "pitch")
	b.pick("Passed", "Out")
	b.expectTable("", "pitch|float|0|Out")
	if got := w.Meta().Placeholders(); !slices.Equal(got, []string{"Cat::Purr", "Beast::Roar", "Pounce", "Howl"}) || len(w.Meta().Link()) > 0 {
		t.Errorf("the placeholders are %q, and the problems %v", got, w.Meta().Link())
	}

	for b.desk.Types().Modified() {
		desktest.Check(t, b.desk.Types().Undo())
		b.rows()
	}
	if !bytes.Equal(w.Meta().Bytes(), before) {
		t.Error("undo does not restore the meta")
	}
}

func TestBadDeclarationsSayWhy(t *testing.T) {
	for _, c := range []struct{ declaration, label, text, why string }{
		{"Cat::lives", "Name", "legs", "taken"},
		{"Cat::lives", "Name", "9 lives", "cannot be a name"},
		{"Cat::lives", "Default", "12", "most allowed is 9"},
		{"Cat::lives", "Least", "10", "most allowed is 9"},
		{"Cat::lives", "Most", "many", "many"},
		{"Mood", "Name", "Spot", "taken"},
		{"Mood::Calm", "Number", "-1", "whole number"},
	} {
		b := newSheet(t, "Noop").browse(c.declaration)
		if err := b.row(c.label).Set(c.text); err == nil || !strings.Contains(err.Error(), c.why) || b.desk.Types().Modified() {
			t.Errorf("%q as the %s of %s gave %v", c.text, c.label, c.declaration, err)
		}
	}
}

func TestDeletingWhatIsInUseShowsWhereAndAsks(t *testing.T) {
	wait := newSheet(t, "Wait")
	wait.pick("Time (ms)", "pace")
	cat := func() int { return len(wait.desk.Workspace().Meta().Agent("Cat").Members) }
	members := cat()

	wait.browse("Cat::mood")
	if wait.desk.DeleteSelection(); cat() != members-1 {
		t.Error("what nothing uses was not deleted at once")
	}
	wait.browse("Cat::pace")
	q := wait.asked(wait.desk.DeleteSelection)
	if len(q.Findings) != 1 || cat() != members-1 {
		t.Fatalf("it shows %v", q.Findings)
	}
	var field string
	wait.desk.OnEditField = func(key string) { field = key }
	if wait.desk.Visit(q.Findings[0].Usage); wait.desk.Current() != wait.node || field != "Time" {
		t.Errorf("the usage leads to the field %q of %v", field, wait.desk.Current())
	}
	if desktest.Check(t, q.Do("", 0)); cat() != members-2 || wait.row("Time (ms)").Problem == "" {
		t.Error("it is still there, or its use is not reported")
	}
}

func TestChangingAParameterListsTheDroppedArguments(t *testing.T) {
	action := newSheet(t, "Action")
	action.pick("Method", "Say(words, loudly)")
	action.fill("words", "meow")
	action.fill("loudly", "true")
	b := action.browse("Cat::Say")
	q := b.asked(func() { b.pick("Type", "Mood") })
	if len(q.Findings) != 1 || q.Findings[0].Remark != `words was "meow"` {
		t.Errorf("it lists %v", q.Findings)
	}
	action.expect("Method", "Self.Cat::Say(Calm,true)")
}

func TestAPlaceholderCanBeMarkedImplemented(t *testing.T) {
	b := newSheet(t, "Noop").browse("Cat::Purr")
	b.expectTable("purr", "Methods", "Purr()|nothing||placeholder")
	b.row("Mark as Implemented").Follow()
	b.expectTable("purr", "Methods", "Purr()|nothing||in the game")
}

func TestEveryRealDeclarationHasRowsOfItsOwn(t *testing.T) {
	w, err := workspace.Open(shared.Path(t, "behaviac/corpus/test/btunittest/BehaviacData"))
	desktest.Check(t, err)
	d := desk.New(w)
	d.OpenTypes()
	for _, top := range Shelves(d) {
		d.Show(top.Declaration)
		for _, line := range SheetTable(d, "").Lines {
			d.SelectMember(line.Declaration)
			keys := map[string]bool{}
			for _, row := range SheetRows(d) {
				if keys[row.Key] {
					t.Errorf("%s, %s: the row %s is repeated", top.Cells[0], line.Cells[0], row.Key)
				}
				keys[row.Key] = true
			}
			if len(keys) < 3 {
				t.Errorf("%s, %s has the rows %v", top.Cells[0], line.Cells[0], keys)
			}
		}
	}
}
