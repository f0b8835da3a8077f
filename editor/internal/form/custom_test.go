package form

import (
	"slices"
	"testing"

	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
)

func (s sheet) refuses(label, text, why string) {
	s.Helper()
	if err := s.row(label).Set(text); err == nil || err.Error() != why {
		s.Errorf("%s = %s gives %v, want %s", label, text, err, why)
	}
}

func (s sheet) marksPlaceholder() bool {
	return slices.ContainsFunc(Rows(s.desk, s.node), func(row Row) bool { return row.Text == PlaceholderHelp() })
}

func TestACustomNodeHasARowForEachParameter(t *testing.T) {
	s := newSheet(t, "Custom.Pounce")
	s.expect("Arg.height", "const float 0.5")
	s.refuses("Height", "0.2", "the least allowed is 0.5")
	s.fill("Height", "2")
	s.expect("Arg.height", "const float 2")
	s.pick("Height", "pace")
	s.pick("Height", "Constant")
	s.expect("Arg.height", "const float 0.5")
	if got, want := s.offers("caught"), []string{"lives", "naps[…]"}; !slices.Equal(got, want) {
		t.Errorf("an output offers %q, want %q", got, want)
	}
	if !s.marksPlaceholder() {
		t.Error("nothing says that the node is a placeholder")
	}
}

func TestAPropertysRangeBoundsWhatIsAssignedButNotWhatIsCompared(t *testing.T) {
	s := newSheet(t, "Assignment")
	s.pick("Variable", "lives")
	s.refuses("Value", "10", "the most allowed is 9")
	s.fill("Value", "9")

	s = newSheet(t, "Condition")
	s.pick("Left", "lives")
	s.fill("Right", "10")
	s.expect("Opr", "const int 10")
}

func TestAPlaceholderMethodIsMarked(t *testing.T) {
	s := newSheet(t, "Action")
	desktest.Check(t, s.node.Document().Set(s.node, "Method", "Self.Cat::CountMice()"))
	for _, option := range s.row("Method").Options() {
		if (option.Note == "placeholder") != (option.Text == "Purr()") {
			t.Errorf("%s has the note %q", option.Text, option.Note)
		}
	}
	before := s.marksPlaceholder()
	if s.pick("Method", "Purr()"); before || !s.marksPlaceholder() {
		t.Error("the mark does not follow the method")
	}
}
