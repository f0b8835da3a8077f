package meta_test

import (
	"slices"
	"strings"
	"testing"
)

func TestOperandsArePrintedFromTheMeta(t *testing.T) {
	scope := guardScope(t)
	for _, c := range []struct{ text, printed, phrase string }{
		{`""`, `""`, "?"},
		{"const float 2.50", "const float 2.5", "2.5"},
		{"const float 0.00001", "const float 1E-05", "0.00001"},
		{"const float 12345678", "const float 1.234568E+07", "12345678"},
		{"const double 0.1", "const double 0.1", "0.1"},
		{"const bool TRUE", "const bool true", "true"},
		{"const char  ", "const char  ", "' '"},
		{`const string "a (b)"`, `const string "a (b)"`, `"a (b)"`},
		{"const ai::Mood Angry", "const ai::Mood Angry", "Furious"},
		{"const vector<int> 9:1|2", "const vector<int> 2:1|2", "[1, 2]"},
		{`const Route {length=3;points=1:{tag="a;b";};}`, `const Route {points=1:{x=0;tag="a;b";};}`, `{[{0, "a;b"}], 3}`},
		{"float Self.Guard::hp", "int Self.town::Person::hp", "hp"},
		{"int hp", "int Self.town::Person::hp", "hp"},
		{"long Self.Guard::count", "static llong Self.town::Person::count", "count"},
		{"float Self.Sentry::pace", "float Self.Guard::pace", "pace"},
		{"int Self.Guard::posts[int Self.Guard::hp]", "int Self.Guard::posts[int Self.town::Person::hp]", "posts[hp]"},
		{"int King.town::Person::hp", "int King.town::Person::hp", "King.hp"},
		{"int buddy.Guard::posts[0]", "int buddy.Guard::posts[0]", "buddy.posts[0]"},
		{`Self.Guard::Say("halt, friend",float Self.Guard::pace)`, `Self.town::Person::Say("halt, friend",float Self.Guard::pace)`, `Say("halt, friend", pace)`},
		{`Self.Guard::Say("")`, `Self.town::Person::Say("",0.5)`, `Say("", 0.5)`},
		{`Self.Guard::Go({x=float Self.Guard::pace;})`, `Self.Guard::Go({x=float Self.Guard::pace;tag="";})`, `Go({pace, ""})`},
		{"VectorAdd(vector<int> posts,4)", "Self.behaviac::Agent::VectorAdd(vector<int> Self.Guard::posts,4)", "VectorAdd(posts, 4)"},
	} {
		o, err := scope.Parse(c.text, nil)
		if err != nil || o.String() != c.printed || o.Phrase() != c.phrase {
			t.Errorf("%s: printed as %s, worded as %s, error %v", c.text, o, o.Phrase(), err)
		}
	}
}

func TestBadOperandsNameTheCause(t *testing.T) {
	scope := guardScope(t)
	for text, cause := range map[string]string{
		"const float 0,5":                "has a comma",
		"const ubyte 256":                "out of range",
		"const int 1.5":                  "not a whole number",
		"const float NaN":                "not a number",
		"const ai::Mood Sad":             "has no item Sad",
		"const Ghost 1":                  "Ghost is not declared",
		"const Point {x=a;}":             "field x:",
		"int Self.Guard::pots[0]":        "did you mean posts?",
		"int Self.Guard::hp[0]":          "not a list",
		"int Self.Guard::posts[1.5]":     "index of posts",
		"int Queen.Guard::hp":            "Queen is neither an instance",
		"Self.Guard::Fly()":              "no method Fly",
		"Self.Guard::Say(hello,1)":       "argument text of Say",
		"Self.Guard::Say(\"hello\",1":    "no closing bracket",
		"VectorLength(2:1|2)":            "pick a variable",
		"nonsense":                       "not a constant, variable or call",
		"const vector<int> one:two|many": "not a list",
	} {
		if _, err := scope.Parse(text, nil); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", text, err, cause)
		}
	}
}

func TestStaleTextIsReadAndMarked(t *testing.T) {
	for _, text := range []string{`Self.Gone::Say("a",1)`, `Self.Guard::Say("a",1,true)`} {
		if o, err := guardScope(t).Parse(text, nil); err != nil || o.Stale.IsZero() || o.String() != `Self.town::Person::Say("a",1)` {
			t.Errorf("%s: got %s, %v, stale %q", text, o, err, o.Stale)
		}
	}
}

func TestCandidatesParseBackToThemselves(t *testing.T) {
	scope := guardScope(t)
	var phrases []string
	for _, candidate := range scope.Candidates() {
		phrases = append(phrases, candidate.Phrase())
		if again, err := scope.Parse(candidate.String(), nil); err != nil || again.String() != candidate.String() {
			t.Errorf("%s came back as %s, %v", candidate, again, err)
		}
	}
	for _, want := range []string{"hp", "pace", "King.hp", `buddy.Say("", 0.5)`, "VectorLength(?)"} {
		if !slices.Contains(phrases, want) {
			t.Errorf("%s is not among %q", want, phrases)
		}
	}
}

func FuzzOperand(f *testing.F) {
	for _, seed := range []string{`const Route {points=1:{tag="a";};}`, "int buddy.Guard::posts[int hp]", `Go({x=float pace;})`} {
		f.Add(seed)
	}
	scope := guardScope(f)
	f.Fuzz(func(t *testing.T, text string) {
		if o, err := scope.Parse(text, nil); err == nil && (o.String() == "" || o.Phrase() == "") {
			t.Errorf("%q has no text", text)
		}
	})
}
