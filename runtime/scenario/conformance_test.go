package scenario

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/exported"
	"github.com/espalier-bt/espalier/testdata/conformance"
)

// reencoded returns an export folder that holds the XML trees in one format only.
func reencoded(t *testing.T, files fstest.MapFS, format exported.Format) fs.FS {
	t.Helper()
	folder := fstest.MapFS{}
	for path, file := range files {
		name, ok := strings.CutPrefix(strings.TrimSuffix(path, ".xml"), "exported/")
		if !ok || strings.HasPrefix(name, "meta/") {
			continue
		}
		data := file.Data
		if format != exported.XML {
			tree, err := exported.XML.Decode(path, data)
			if err == nil {
				data, err = format.Encode(tree)
			}
			if err != nil {
				t.Fatal(err)
			}
		}
		folder[name+string(format)] = &fstest.MapFile{Data: data}
	}
	return folder
}

func TestConformance(t *testing.T) {
	files := conformance.Files(t)
	paths, err := fs.Glob(files, "*/*"+Suffix)
	if err != nil || len(paths) != 717 {
		t.Fatalf("found %d scenarios (%v), want 717", len(paths), err)
	}
	for _, format := range exported.Formats() {
		t.Run(string(format), func(t *testing.T) {
			library, err := runtime.NewLibrary(conformance.Meta(t, files), runtime.Files(reencoded(t, files, format)))
			if err != nil {
				t.Fatal(err)
			}
			for _, path := range paths {
				s, err := Parse(path, files[path].Data)
				if err == nil {
					err = s.Run(library)
				}
				if err == nil {
					// Tracing turns the engine's shortcuts off, and must change nothing.
					err = s.Play(library, Options{Frames: true}).Problems().Err()
				}
				if err != nil {
					t.Error(err)
				}
			}
		})
	}
}
