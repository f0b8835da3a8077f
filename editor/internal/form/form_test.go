package form

import (
	"slices"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/testdata/shared"
	"github.com/espalier-bt/espalier/workspace"
)

// A sheet works the rows of one node as a user would.
type sheet struct {
	*testing.T
	desk *desk.Desk
	node *workspace.Node
}

func newSheet(t *testing.T, class string) sheet {
	d := desktest.New(t)
	return sheet{t, d, desktest.Add(t, d.Active().Root(), class)}
}

// rows are those of the node, or without one, of what is selected in the sheet that is shown.
func (s sheet) rows() []Row {
	if s.node == nil {
		return SheetRows(s.desk)
	}
	return Rows(s.desk, s.node)
}

func (s sheet) row(label string) Row {
	s.Helper()
	for _, row := range s.rows() {
		if row.Label == label || row.Label == "" && row.Text == label {
			return row
		}
	}
	s.Fatalf("no row %q", label)
	return Row{}
}

func (s sheet) offers(label string) (texts []string) {
	for _, option := range s.row(label).Options() {
		if option.Create == nil {
			texts = append(texts, option.Text)
		}
	}
	return texts
}

func (s sheet) pick(label, text string) {
	s.Helper()
	i := slices.Index(s.offers(label), text)
	if i < 0 {
		s.Fatalf("%s offers %q, not %q", label, s.offers(label), text)
	}
	desktest.Check(s, s.row(label).Options()[i].Choose())
}

func (s sheet) fill(label, text string) {
	s.Helper()
	desktest.Check(s, s.row(label).Set(text))
}

func (s sheet) press(label string) {
	s.Helper()
	desktest.Check(s, s.row(label).Buttons[0].Do())
}

func (s sheet) expect(field, want string) {
	s.Helper()
	if got := s.node.Settings().Text(field); got != want {
		s.Errorf("%s is %s, want %s", field, got, want)
	}
}

func TestPickersOfferOnlyWhatFits(t *testing.T) {
	s := newSheet(t, "Assignment")
	if got, want := s.offers("Variable"), []string{"lives", "pace", "mood", "naps", "naps[…]"}; !slices.Equal(got, want) {
		t.Errorf("targets are %q, want %q", got, want)
	}
	s.pick("Variable", "mood")
	if got, want := s.offers("Value"), []string{"Calm", "Cross", "mood"}; !slices.Equal(got, want) {
		t.Errorf("values are %q, want %q", got, want)
	}
	s.pick("Variable", "naps[…]")
	s.pick("Index", "legs")
	s.pick("Value", "CountMice()")
	s.expect("Opl", "int Self.Cat::naps[int Self.Cat::legs]")
	s.expect("Opr", "Self.Cat::CountMice()")
}

func TestArgumentsHaveEditorsDownToTheirFields(t *testing.T) {
	s := newSheet(t, "Action")
	if s.row("Method").Problem == "" {
		t.Error("the missing method is not reported on its row")
	}
	s.pick("Method", "Walk(to, speed)")
	s.fill("x", "1.5")
	s.pick("y", "pace")
	s.fill("speed", "2")
	s.pick("Method", "Walk(to, speed)")
	s.expect("Method", "Self.Cat::Walk({x=1.5;y=float Self.Cat::pace;},2)")
}

func TestListsGrowAndShrink(t *testing.T) {
	s := newSheet(t, "Assignment")
	s.pick("Variable", "naps")
	s.press("Value")
	s.press("Value")
	s.fill("[1]", "7")
	s.press("[1]")
	s.expect("Opr", "const vector<int> 2:7|0")
	s.press("[0]")
	s.expect("Opr", "const vector<int> 1:0")
}

func TestInvalidInputSaysWhyAndChangesNothing(t *testing.T) {
	for _, c := range []struct{ method, label, text, why string }{
		{"Walk(to, speed)", "speed", "1,5", "comma"},
		{"Walk(to, speed)", "speed", "", "number"},
		{"Walk(to, speed)", "speed", "11", "most allowed is 10"},
		{"Say(words, loudly)", "words", `5" nail`, "double quotes"},
	} {
		s := newSheet(t, "Action")
		s.pick("Method", c.method)
		before := s.node.Settings().Text("Method")
		if err := s.row(c.label).Set(c.text); err == nil || !strings.Contains(err.Error(), c.why) {
			t.Errorf("%q gave %v, want something about %q", c.text, err, c.why)
		}
		s.expect("Method", before)
	}
}

func TestRenamingALocalKeepsItsUses(t *testing.T) {
	wait := newSheet(t, "Wait")
	root := sheet{t, wait.desk, wait.desk.Active().Root()}
	root.press("Local variables")
	root.pick("Type", "float")
	root.fill("Starts as", "250")
	wait.pick("Time (ms)", "local1")
	root.fill("Name", "pause")
	wait.expect("Time", "float Self.Cat::pause")
	if got := wait.row("Time (ms)").Text + root.row("Starts as").Text; got != "pause250" {
		t.Errorf("the rows read %q", got)
	}
}

func TestTransitionsEditTheirTargetAndEffects(t *testing.T) {
	d := desktest.New(t)
	doc, err := d.Workspace().CreateMachine("machine", "Cat")
	desktest.Check(t, err)
	state := desktest.Add(t, doc.Root(), "State")
	target := desktest.Add(t, doc.Root(), "State")
	transition, err := doc.Attach(state, meta.ClassNamed("TransitionCondition"))
	desktest.Check(t, err)
	s := sheet{t, d, transition}
	s.pick("Goes to", "State2")
	s.press("Effects")
	rows := Rows(d, transition)
	left := rows[slices.IndexFunc(rows, func(r Row) bool { return r.Label == "Effects" })+1]
	desktest.Check(t, left.Options()[0].Choose())
	if effects := transition.Effects(); transition.Target() != target || len(effects) != 1 || effects[0].Text("Opl") != "int Self.Cat::lives" {
		t.Errorf("the effects are %s", transition.Settings().Text("Effectors"))
	}
}

func TestRealNodesShowNoRawOperandAndAcceptTheirOwnText(t *testing.T) {
	w, err := workspace.Open(shared.Path(t, "behaviac/corpus/test/btunittest/BehaviacData"))
	desktest.Check(t, err)
	d := desk.New(w)
	for _, doc := range w.Documents() {
		for _, n := range slices.Collect(doc.Root().All()) {
			keys := map[string]bool{}
			for _, row := range Rows(d, n) {
				if keys[row.Key] || strings.Contains(row.Text, "Self.") || strings.HasPrefix(row.Text, "const ") {
					t.Errorf("%s #%d: row %s is repeated or reads %q", doc.Name(), n.ID(), row.Key, row.Text)
				}
				if keys[row.Key] = true; row.Kind == Entry {
					if err := row.Set(row.Text); err != nil {
						t.Errorf("%s #%d: row %s refuses %q: %v", doc.Name(), n.ID(), row.Key, row.Text, err)
					}
				}
			}
		}
	}
}
