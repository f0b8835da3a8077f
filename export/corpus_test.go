package export_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/espalier-bt/espalier/export"
	"github.com/espalier-bt/espalier/testdata/shared"
	"github.com/espalier-bt/espalier/workspace"
)

type manifestRow struct {
	tree, xml, bson string
	xmlOK, bsonOK   bool
}

// manifest returns the corpus's rows by workspace file.
func manifest(t *testing.T, corpus string) map[string][]manifestRow {
	rows := map[string][]manifestRow{}
	for _, line := range strings.Split(strings.TrimSpace(string(read(t, corpus, "manifest.tsv"))), "\n")[1:] {
		cells := strings.Split(line, "\t")
		rows[cells[0]] = append(rows[cells[0]], manifestRow{cells[1], cells[3], cells[4], cells[5] == "yes", cells[6] == "yes"})
	}
	return rows
}

func read(t testing.TB, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func same(t *testing.T, wantPath, gotPath string) bool {
	t.Helper()
	want := read(t, wantPath)
	got, err := os.ReadFile(gotPath)
	if err != nil {
		t.Errorf("%s was not exported", wantPath)
	} else if !bytes.Equal(want, got) {
		t.Errorf("%s differs (-want +got):\n%s", wantPath, cmp.Diff(string(want), string(got)))
	}
	return bytes.Equal(want, got)
}

func TestCorpusExportsMatchByteForByte(t *testing.T) {
	corpus := shared.Path(t, "behaviac/corpus")
	const staleMeta = "tutorial_3_cpp.meta.bson.bytes"
	matched := map[string]int{}
	for file, rows := range manifest(t, corpus) {
		w, err := workspace.Open(filepath.Join(corpus, file))
		if err != nil {
			t.Fatal(err)
		}
		out := t.TempDir()
		result := run(t, w, export.Options{Dir: out, Formats: []export.Format{export.XML, export.BehaviacBSON}})
		if result.Problems.HasErrors() {
			t.Errorf("%s has errors:\n%v", file, errorsIn(result.Problems))
		}
		for _, row := range rows {
			if row.xmlOK && same(t, filepath.Join(corpus, row.xml), filepath.Join(out, row.tree+".xml")) {
				matched["xml"]++
			}
			if row.bsonOK && same(t, filepath.Join(corpus, row.bson), filepath.Join(out, row.tree+".bson.bytes")) {
				matched["bson"]++
			}
		}
		for _, suffix := range []string{".meta.xml", ".meta.bson.bytes"} {
			name := filepath.Join("meta", w.Stem()+suffix)
			want := filepath.Join(w.ExportDir(), name)
			if _, err := os.Stat(want); err == nil && filepath.Base(name) != staleMeta && same(t, want, filepath.Join(out, name)) {
				matched[suffix]++
			}
		}
	}
	want := map[string]int{"xml": 350, "bson": 316, ".meta.xml": 32, ".meta.bson.bytes": 7}
	if diff := cmp.Diff(want, matched); diff != "" {
		t.Errorf("matching files (-want +got):\n%s", diff)
	}
}
