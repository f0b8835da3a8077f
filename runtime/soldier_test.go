package runtime_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/espalier-bt/espalier/runtime/internal/workloads"
	"github.com/espalier-bt/espalier/testdata/shared"
)

// soldierDir is ignored by Git: the soldier's tree and agent are behaviac's, and the project does not ship them.
const soldierDir = "testdata/soldier/built"

// buildSoldier makes a program of the reference data, and returns a function that has it time a form.
func buildSoldier(b *testing.B) timer {
	reference := shared.Path(b, "bench")
	check(b, os.RemoveAll(soldierDir))
	for to, from := range map[string]string{
		"baseline.go":                   filepath.Join(reference, "baseline", "baseline.go"),
		"soldier.go":                    filepath.Join(reference, "baseline", "soldier.go"),
		"exported/soldier.xml":          filepath.Join(reference, "trees", "soldier.xml"),
		"exported/meta/bench.types.xml": filepath.Join(reference, "bench.meta.xml"),
		"main/main.go":                  filepath.Join(soldierDir, "..", "main.go.txt"),
	} {
		data, err := os.ReadFile(from)
		check(b, err)
		// Code is generated for a struct that has its agent type's name.
		data = bytes.ReplaceAll(data, []byte("Soldier"), []byte("CPerformanceAgent"))
		to = filepath.Join(soldierDir, to)
		check(b, os.MkdirAll(filepath.Dir(to), 0o755))
		check(b, os.WriteFile(to, data, 0o644))
	}
	program, exports := filepath.Join(b.TempDir(), "soldier.exe"), filepath.Join(soldierDir, "exported")
	output(b, "go", "run", "../export/internal/fromexports", exports, soldierDir, soldierDir)
	output(b, "go", "build", "-o", program, "./"+soldierDir+"/main")
	return func(form workloads.Form) (timing workloads.Timing, err error) {
		_, err = fmt.Fscan(bytes.NewReader(output(b, program, exports, string(form))), &timing.Form, &timing.Handwritten)
		return timing, err
	}
}

func output(t testing.TB, program string, args ...string) []byte {
	t.Helper()
	printed, err := exec.Command(program, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s", program, args, err, printed)
	}
	return printed
}
