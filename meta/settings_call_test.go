package meta

import "testing"

func TestOnlyANameThatLeadsIntoItsArgumentLosesTheBrackets(t *testing.T) {
	for _, c := range []struct {
		title string
		args  int
		want  string
	}{
		{"Move to", 1, "Move to 0"}, {"Look At", 1, "Look At 0"}, {"移动到", 1, "移动到 0"},
		{"Move to", 2, "Move to(0, 0)"}, {"Move on", 0, "Move on()"}, {"MoveTo", 1, "MoveTo(0)"}, {"Search", 1, "Search(0)"}, {"at", 1, "at(0)"},
	} {
		call := Operand{Form: Call, Owner: Self, Method: &Method{About: About{Name: "Go", DisplayName: c.title}}}
		for range c.args {
			call.Args = append(call.Args, ConstantOf(Zero(Int)))
		}
		if got := actionPhrase(call); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
