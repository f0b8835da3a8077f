package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestTheBenchmarksCodeIsFresh(t *testing.T) {
	const dir = "../../../runtime/internal/workloads"
	files, err := generate(filepath.Join(dir, "exported"), dir)
	if err != nil || len(files) == 0 {
		t.Fatalf("%d files: %v", len(files), err)
	}
	for _, f := range files {
		if committed, err := os.ReadFile(filepath.Join(dir, f.Name)); err != nil || !bytes.Equal(committed, f.Data) {
			t.Errorf("%s is out of date: run go generate ./runtime/internal/workloads", f.Name)
		}
	}
}
