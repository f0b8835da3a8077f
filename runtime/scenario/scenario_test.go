package scenario_test

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/scenario"
	"github.com/espalier-bt/espalier/testdata/conformance"
)

func probeLibrary(t testing.TB) *runtime.Library {
	t.Helper()
	files := conformance.Files(t)
	trees, err := fs.Sub(files, "exported")
	if err != nil {
		t.Fatal(err)
	}
	library, err := runtime.NewLibrary(conformance.Meta(t, files), runtime.Files(trees))
	if err != nil {
		t.Fatal(err)
	}
	return library
}

// In its first tick, this tree calls Note(1) and then Act(1).
const start = `{"tree": "event/int_parameter", "stubs": {"Act": ["BT_RUNNING"]},` + "\n"

func TestEachFailureSaysWhereAndWhy(t *testing.T) {
	library := probeLibrary(t)
	const hit = `"steps": [{}, {"fire": [{"event": "OnHit", "args": [2]}], "expect": `
	for text, want := range map[string]string{
		start + `"steps": [{"expect": {"calls": ["Note(1)", "Act(1)"]}}]}`:                 "",
		"\xef\xbb\xbf" + start + hit + `{"vars": {"i0": 2}}}]}`:                            "",
		start + `"steps": [{"expect": {"calls": []}}]}`:                                    "s.json: error: step 1, tick 1: the calls were [Note(1) Act(1)], not []",
		start + `"steps": [{"expect": {"status": "BT_SUCCESS"}}]}`:                         "the status was BT_RUNNING, not BT_SUCCESS",
		start + hit + `{"vars": {}}}]}`:                                                    "step 2, tick 2: i0 changed to 2, and should have stayed 0",
		start + hit + `{"vars": {"i0": 3}}}]}`:                                             "i0 is 2, not 3",
		start + hit + `{"vars": {"i0": 2, "i1": 1}}}]}`:                                    "i1 was already 1",
		start + `"steps": [{"set": {"pos": {"z": 1}}}]}`:                                   "property pos: Vec2 has no field z",
		start + `"steps": [{"set": {"i0": "1"}}]}`:                                         "not a whole number",
		start + `"steps": [{"fire": [{"event": "OnHit"}]}]}`:                               "OnHit takes 1 arguments",
		`{"tree": "event/int_parameter", "steps": [{}]}`:                                   "no stub for Act(1)",
		`{"tree": "event/int_parameter", "stubs": {"Atc": ["BT_RUNNING"]}, "steps": [{}]}`: "Probe has no method Atc",
		`{"tree": "../secret", "steps": [{}]}`:                                             `no tree named "../secret"`,
		start + `"steps": [{"expect": {"cals": []}}]}`:                                     `s.json:2: error: "cals" has no meaning`,
		start + `"steps": [{"set": {"i0": 2.0}, /* why */ },]} // end`:                     "",
		start + `"steps": [{"set": {"i0": 2.5}}]}`:                                         "not a whole number",
		start + `"steps": [{"expect": {}, "expect": {}}]}`:                                 `s.json:2: error: "expect" is given twice`,
		start + `"note": "` + "\xff\xff" + `", "steps": [{}]}`:                             "s.json: error: the text is not UTF-8, UTF-16 or GBK",
		start + `"steps": [{}]} {}`:                                                        "s.json:2: error: not well-formed JSON",
		start + `"steps": [{"fire": [{"event": "OnHti"}]}]}`:                               "OnHti",
		strings.Repeat("[", 1<<18):                                                         "at most 200000 lists",
		`[]`:                                                                               "a scenario is a JSON object",
		start + `"steps": [{} {}]}`:                                                        "s.json:2: error: not well-formed JSON",
		start + `"steps": [{"advance_ms": "1"}]}`:                                          "s.json:2:",
		start + `"steps": [{}`:                                                             "ends too soon",
		start + `"steps": []}`:                                                             "no steps",
		`{"version": 2, "acts": []}`:                                                       "newer Espalier",
	} {
		s, err := scenario.Parse("s.json", []byte(text))
		if err == nil {
			err = s.Run(library)
		}
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%.200s\ngot  %v\nwant %s", text, err, want)
		}
	}
}

func FuzzScenario(f *testing.F) {
	f.Add([]byte(start + `"steps": [{"set": {"list": [1], "pos": {"x": 1}}, "fire": [{"event": "OnHit", "args": [2]}]}]}`))
	library := probeLibrary(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := scenario.Parse("s.json", data)
		if err == nil {
			err = s.Run(library)
		}
		if err != nil && strings.Contains(err.Error(), "panicked") {
			t.Error(err)
		}
	})
}
