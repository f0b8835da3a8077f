package runtime_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/runtime/internal/workloads"
)

// The workloads' generated code is not kept in the repository. A test or benchmark
// that needs it is run again, by a build of these tests with that code laid over them.

func needsCode(form workloads.Form) bool {
	return form == workloads.Generated && workloads.OpenGenerated == nil
}

// exactly makes a pattern for one test or benchmark.
func exactly(name string) string { return "^" + strings.ReplaceAll(name, "/", "$/^") + "$" }

func runWithCode(t testing.TB, args ...string) string {
	const dir = "internal/workloads"
	code, build := t.TempDir(), t.TempDir()
	output(t, "go", "run", "../export/internal/fromexports", dir+"/exported", dir, code)
	check(t, os.WriteFile(filepath.Join(code, "open.go"), []byte("package workloads\n\nfunc init() { OpenGenerated = Open }\n"), 0o644))
	files, err := os.ReadDir(code)
	check(t, err)
	overlay := struct{ Replace map[string]string }{map[string]string{}}
	for _, file := range files {
		overlay.Replace[filepath.Join(dir, file.Name())] = filepath.Join(code, file.Name())
	}
	data, err := json.Marshal(overlay)
	check(t, err)
	overlayFile, program := filepath.Join(build, "overlay.json"), filepath.Join(build, "runtime.exe")
	check(t, os.WriteFile(overlayFile, data, 0o644))
	output(t, "go", append([]string{"test", "-c", "-vet=off", "-overlay", overlayFile, "-o", program}, ownChecks()...)...)
	return string(output(t, program, args...))
}

// ownChecks returns the flags that have given this build the race detector or checkptr.
func ownChecks() (flags []string) {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "-race" || setting.Key == "-gcflags" {
				flags = append(flags, setting.Key+"="+setting.Value)
			}
		}
	}
	return flags
}

// measureWithCode reports the figures of the other build as its own.
func measureWithCode(b *testing.B) {
	for b.Loop() {
		for line := range strings.Lines(runWithCode(b, "-test.run", "^$", "-test.bench", exactly(b.Name()))) {
			words := strings.Fields(line) // a name, a count, and then figures with their units
			for i := 2; strings.HasPrefix(line, b.Name()) && i+1 < len(words); i += 2 {
				figure, err := strconv.ParseFloat(words[i], 64)
				check(b, err)
				report(b, figure, words[i+1])
			}
		}
	}
}
