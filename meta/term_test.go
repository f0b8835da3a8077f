package meta_test

import (
	"testing"

	"github.com/espalier-bt/espalier/meta"
)

// A constant may meet any type, since a game can replace the meta that its term was made under.
func TestATermTakesOtherTypesAsItsTextDoes(t *testing.T) {
	scope := meta.Scope{Meta: meta.New()}
	for _, text := range []string{
		"const int 127", "const int 128", "const int -128", "const int -129", "const long -9223372036854775808",
		"const ulong 18446744073709551615", "const double 0.5", "const double 1E+300", "const float 3", "const bool true",
		`const string "a b"`, "const char x", "const vector<int> 2:1|300", "const vector<int> 0:",
		"const behaviac::EBTStatus BT_RUNNING", "const espalier::Vector {x=1;y=2;z=3;}", "const espalier::Object null",
	} {
		original, err := scope.Parse(text, nil)
		if err != nil {
			t.Fatal(err)
		}
		wants := append(scope.Meta.Types(), nil, meta.Vector, meta.Object, scope.Meta.Type("vector<ubyte>"), scope.Meta.Type("vector<float>"))
		for _, want := range wants {
			parsed, _ := scope.Parse(text, want)
			if resolved, err := scope.Resolve(original.Term(), want); err != nil || !resolved.Value.Equal(parsed.Value) {
				t.Errorf("%s as a %v is %v (%v), want %v", text, want, resolved, err, parsed)
			}
		}
	}
}
