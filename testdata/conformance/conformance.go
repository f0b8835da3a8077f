// Package conformance holds 717 scenarios whose expected values were recorded
// from behaviac 3.6.39's C++ runtime, and the trees and meta that they run on.
//
// The archive has Probe.meta.xml, the trees as XML under exported/, and the
// scenarios: one behaviour each under basic/, random trees under mixed/, and
// planning under htn/. None depends on a bug of behaviac that Espalier repairs.
package conformance

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	_ "embed"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime/exported"
)

//go:embed scenarios.tar.gz
var archive []byte

// Files returns the content of the archive.
func Files(t testing.TB) fstest.MapFS {
	t.Helper()
	unzipped, err := gzip.NewReader(bytes.NewReader(archive))
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{}
	for reader := tar.NewReader(unzipped); ; {
		header, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return files
		}
		var data []byte
		if err == nil {
			data, err = io.ReadAll(reader)
		}
		if err != nil {
			t.Fatal(err)
		}
		files[header.Name] = &fstest.MapFile{Data: data}
	}
}

// Meta returns the meta in files, which declares the agent type Probe.
func Meta(t testing.TB, files fstest.MapFS) *meta.Meta {
	t.Helper()
	m, err := meta.Parse("Probe.meta.xml", files["Probe.meta.xml"].Data)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// Trees returns the trees in files, in the order of their names.
func Trees(t testing.TB, files fstest.MapFS) (trees []*exported.Tree) {
	t.Helper()
	for _, path := range slices.Sorted(maps.Keys(files)) {
		if !strings.HasPrefix(path, "exported/") || strings.HasPrefix(path, "exported/meta/") {
			continue
		}
		tree, err := exported.XML.Decode(path, files[path].Data)
		if err != nil {
			t.Fatal(err)
		}
		trees = append(trees, tree)
	}
	return trees
}
