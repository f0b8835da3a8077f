// Package shared finds the reference data that some tests read: a folder named
// shared beside the checkout, holding third-party files that the project does
// not ship.
package shared

import (
	"os"
	"path/filepath"
	"testing"
)

// Path returns the path of a file or folder in the reference data. Without the
// data the test is skipped, or fails if CI is true.
func Path(t testing.TB, slashed string) string {
	t.Helper()
	path := filepath.Join(Checkout(t), "..", "shared", filepath.FromSlash(slashed))
	if _, err := os.Stat(path); err != nil {
		if os.Getenv("CI") == "true" {
			t.Fatalf("the reference data is required in CI: %v", err)
		}
		t.Skipf("no reference data: %v", err)
	}
	return path
}

// Copy returns a writable, temporary copy of a folder of the reference data.
func Copy(t testing.TB, slashed string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(Path(t, slashed))); err != nil {
		t.Fatal(err)
	}
	return dir
}

// Checkout returns the folder that holds go.mod.
func Checkout(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			t.Fatal("the test runs outside the checkout")
		}
		dir = filepath.Dir(dir)
	}
}
