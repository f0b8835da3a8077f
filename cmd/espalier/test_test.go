package main

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFiltersChooseScenarios(t *testing.T) {
	dir := newExample(t)
	cli(t, "test", dir, "--filter", "dog/").expect(t, statusFine, "3 passed, 0 failed\n", "")
	cli(t, "test", dir, "--filter", "tank/*fire", "--filter", "GATEKEEPER").expect(t, statusFine, "2 passed, 0 failed\n", "")
	cli(t, "test", dir, "--filter", "guard_patrolz").expect(t, statusCannotRun, "", "did you mean guard_patrols?")
}

func TestCoverageHasAThreshold(t *testing.T) {
	dir := newExample(t)
	cli(t, "test", dir, "--min-coverage", "50").expect(t, statusFine, "coverage: ", "")
	low := cli(t, "test", dir, "--filter", "guard_patrols", "--min-coverage", "50", "--coverage")
	for _, want := range []string{"  #12 Move to Barracks: never entered\n", "#10 stamina < 30: never true\n", ": never taken\n", "which is below 50%\n1 passed, 0 failed\n"} {
		low.expect(t, statusProblems, want, "")
	}
	cli(t, "test", dir, "--min-coverage", "101").expect(t, statusCannotRun, "", "is a percentage")
}

func TestCoverageCallsATaskParameterByItsName(t *testing.T) {
	cli(t, "test", newExample(t), "--filter", "guard_patrols", "--coverage").expect(t, statusFine, "  #2 Move to thing: never entered\n", "")
}

func TestJUnitTellsFailuresFromErrorsAndKeepsTextAsText(t *testing.T) {
	dir, report := newExample(t), filepath.Join(t.TempDir(), "junit.xml")
	for name, content := range map[string]string{
		"odd & fails": `{"tree": "guard", "note": "]]></system-out><x> \u001b 卫兵", "stubs": {"SeesIntruder": false, "MoveTo": "BT_RUNNING"},
			"steps": [{}, {"checks": [{"var": "stamina", "op": "<", "value": 0}]}]}`,
		"odd typo": `{"tree": "guard", "stpes": []}`,
	} {
		if err := os.WriteFile(filepath.Join(dir, name+".scenario.json"), []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	cli(t, "test", dir, "--filter", "odd", "--filter", "guard_patrols", "--junit", report).expect(t, statusProblems, "1 passed, 2 failed\n", "")
	data, err := os.ReadFile(report)
	var got struct {
		Suite struct {
			Tests int `xml:"tests,attr"`
			Cases []struct {
				Name    string `xml:"name,attr"`
				Failure string `xml:"failure"`
				Error   string `xml:"error"`
				Note    string `xml:"system-out"`
			} `xml:"testcase"`
		} `xml:"testsuite"`
	}
	if err != nil || xml.Unmarshal(data, &got) != nil || got.Suite.Tests != 3 || len(got.Suite.Cases) != 3 {
		t.Fatalf("%v\n%s", err, data)
	}
	fails, typo := got.Suite.Cases[0], got.Suite.Cases[1]
	if fails.Name != "odd & fails" || fails.Note != `]]></system-out><x> \u001b 卫兵` ||
		!strings.Contains(fails.Failure, "tick 2: expected stamina < 0") || !strings.Contains(typo.Error, `"stpes" has no meaning`) {
		t.Errorf("got %s", data)
	}

	var result struct{ Scenarios []struct{ Step, Tick int } }
	if cli(t, "test", dir, "--filter", "fails", "--json").decode(t, &result); len(result.Scenarios) != 1 || result.Scenarios[0].Tick != 2 {
		t.Errorf("got %+v", result)
	}
}
