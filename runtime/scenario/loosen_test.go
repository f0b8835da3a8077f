package scenario_test

import (
	"bytes"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/scenario"
	"github.com/espalier-bt/espalier/testdata/conformance"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// loosen replaces the exact expectations by the suggested checks.
func loosen(t *testing.T, s *scenario.Scenario, library *runtime.Library) {
	t.Helper()
	offers, err := s.Suggest(library, named)
	must(t, err)
	s.DropExact()
	for _, offer := range offers {
		s.AddCheck(offer.Tick, offer.Check)
	}
}

func TestALoosenedScenarioSurvivesOnlyHarmlessEdits(t *testing.T) {
	library := libraryOf(t, hunter)
	harmless := libraryOf(t, strings.Replace(hunter, "        Act(1)", "        Note(7)!\n        Act(1)", 1))
	blind := libraryOf(t, strings.Replace(hunter, "Opl=bool b0; Opr=const bool true", "Opl=int i1; Opr=const int 99", 1))
	s, err := huntWith("", "")
	must(t, err)
	must(t, s.Pin(library, named))
	if exact := s.Play(harmless, named); exact.Tick() != 1 {
		t.Errorf("the exact scenario differs at tick %d: %v", exact.Tick(), exact.Problems())
	}
	loosen(t, s, library)
	must(t, s.Play(harmless, named).Problems().Err())
	if got := s.Play(blind, named).Problems().Error(); !strings.Contains(got, "expected “Chase” is running within 3 ticks") {
		t.Errorf("got %q", got)
	}
}

func TestAcceptMendsExpectationsAndDropsFailingChecks(t *testing.T) {
	s, err := huntWith(`{"var": "i0", "op": ">=", "value": -3, "when": "always"}, {"call": "Note", "when": "never"}`, "")
	must(t, err)
	must(t, s.Pin(libraryOf(t, hunter), named))
	faster := libraryOf(t, strings.Replace(hunter, "Opr2=const int 1", "Opr2=const int 2", 1))
	options := named
	options.Frames = true
	if result := s.Play(faster, options); result.Tick() != 3 || len(result.Frames) != 5 {
		t.Errorf("tick %d of %d frames differs", result.Tick(), len(result.Frames))
	}
	dropped, err := s.Accept(faster, named)
	must(t, err)
	if len(dropped) != 1 || dropped[0].Variable != "i0" || len(s.Checks) != 1 {
		t.Errorf("dropped %v and kept %v", dropped, s.Checks)
	}
	must(t, s.Play(faster, named).Problems().Err())
	if s.Play(libraryOf(t, hunter), named).Tick() != 3 {
		t.Error("the accepted scenario no longer tells the two trees apart")
	}
}

func TestCommentsSurviveAsNotes(t *testing.T) {
	s, err := scenario.Parse("s.json", []byte("// 卫兵\n"+`{"tree": "hunter", "steps": [{}, /* sees <him> */ {"repeat": 2}]}`))
	must(t, err)
	data, err := s.Encode()
	must(t, err)
	const want = "{\n  \"version\": 1,\n  \"tree\": \"hunter\",\n  \"note\": \"卫兵\",\n  \"steps\": [\n    {},\n    {\"note\": \"sees <him>\", \"repeat\": 2}\n  ]\n}\n"
	if string(data) != want {
		t.Errorf("got\n%s", data)
	}
}

func TestRecordedScenariosPassInEachFormThatTheEditorGivesThem(t *testing.T) {
	library, files := probeLibrary(t), conformance.Files(t)
	names, err := fs.Glob(files, "*/*"+scenario.Suffix)
	if err != nil || len(names) == 0 {
		t.Fatalf("no scenario was found (%v)", err)
	}
	for sample := range slices.Chunk(names, 5) {
		name := sample[0]
		s, err := scenario.Parse(name, files[name].Data)
		must(t, err)
		rewritten := func() []byte {
			data, err := s.Encode()
			must(t, err)
			s, err = scenario.Parse(name, data)
			must(t, err)
			must(t, s.Play(library, named).Problems().Err())
			return data
		}
		before := rewritten()
		if _, err := s.Accept(library, named); err != nil || !bytes.Equal(compact(before), compact(rewritten())) {
			t.Errorf("%s: accepting a run that passes changed it (%v)", name, err)
		}
		must(t, s.Pin(library, named))
		rewritten()
		loosen(t, s, library)
		rewritten()
	}
}

// compact leaves out what differs between two spellings of one number, and the layout that follows from it.
func compact(data []byte) []byte {
	return bytes.ReplaceAll(bytes.Join(bytes.Fields(data), nil), []byte(".0"), nil)
}
