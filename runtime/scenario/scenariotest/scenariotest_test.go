package scenariotest_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/scenario/scenariotest"
	"github.com/espalier-bt/espalier/testdata/sketch"
)

// expectedCall is what the scenario expects. Where it is set, the test is the child of another that wants to see it fail.
const expectedCall = "ESPALIER_TEST_CALL"

func TestAGame(t *testing.T) {
	library, err := runtime.NewLibrary(sketch.Meta(), sketch.Source(sketch.Grove{}.Plant("post", sketch.Sel(sketch.Action("A"), sketch.Action("B")), nil)))
	if err != nil {
		t.Fatal(err)
	}
	call, minimum := "Do", 60.0
	if given := os.Getenv(expectedCall); given != "" {
		call, minimum = given, 100
	}
	dir := t.TempDir()
	content := `{"tree": "post", "stubs": {"Do": "BT_RUNNING"}, "steps": [{"checks": [{"call": "` + call + `"}]}]}`
	if err := os.WriteFile(filepath.Join(dir, "stands.scenario.json"), []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	if report := scenariotest.Run(t, library, dir, scenariotest.Options{MinCoverage: minimum}); report.Reached != 2 || report.Total != 3 {
		t.Errorf("the coverage is %v", report.Count)
	}
}

func TestADifferenceAndLowCoverageFailTheTest(t *testing.T) {
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=TestAGame")
	child.Env = append(os.Environ(), expectedCall+"=Sense")
	output, err := child.CombinedOutput()
	for _, want := range []string{"--- FAIL: TestAGame/stands", "expected Sense is called", "coverage is 66.6% (2 of 3), and must be 100%", "post #1001"} {
		if err == nil || !strings.Contains(string(output), want) {
			t.Errorf("no %q (%v) in\n%s", want, err, output)
		}
	}
}
