package stash

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var sample = []File{
	{Kind: Meta, Path: "game.meta.xml", Base: Digest([]byte("old")), Shared: true, Data: []byte("<meta />")},
	{Kind: Tree, Path: "哨兵/new.xml", From: "old.xml", Base: Digest(nil), Own: true, Shared: true, Data: []byte("<Behavior />\xff")},
	{Kind: Scenario, Path: "tests/a.scenario.json", Base: Digest(nil), Shared: true, Data: []byte("{}")},
}

func encoded(t testing.TB, files ...File) []byte {
	t.Helper()
	data, err := Encode(files)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func archived(t testing.TB, method uint16, manifest string) []byte {
	t.Helper()
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	entry, err := archive.CreateHeader(&zip.FileHeader{Name: manifestName, Method: method})
	if err == nil {
		_, err = entry.Write([]byte(manifest))
	}
	if err != nil || archive.Close() != nil {
		t.Fatal("cannot make the archive:", err)
	}
	return out.Bytes()
}

func TestTheFirstVersionIsRead(t *testing.T) {
	first, err := os.ReadFile(filepath.Join("testdata", "version1.zip"))
	if err != nil {
		t.Fatal(err)
	}
	for _, data := range [][]byte{first, encoded(t, sample...)} {
		if got, err := Decode(data); err != nil || !cmp.Equal(got, sample) {
			t.Errorf("%v\n%s", err, cmp.Diff(sample, got))
		}
	}
}

func TestNoCutOrFlippedByteIsMisread(t *testing.T) {
	whole := encoded(t, sample...)
	for i := range whole {
		flipped := bytes.Clone(whole)
		flipped[i] ^= 0x11
		for _, data := range [][]byte{whole[:i], flipped} {
			if got, err := Decode(data); err == nil && !cmp.Equal(got, sample) {
				t.Fatalf("damage at byte %d is read as %v", i, got)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"newer":         {archived(t, zip.Store, `{"version": 2, "files": {}}`), "newer Espalier"},
		"compressed":    {archived(t, zip.Deflate, `{"version": 1}`), "damaged"},
		"missing entry": {archived(t, zip.Store, `{"version": 1, "files": [{"kind": "tree", "path": "a.xml"}]}`), "damaged"},
		"leading out":   {encoded(t, File{Kind: Tree, Path: "../a.xml"}), "damaged"},
		"from outside":  {encoded(t, File{Kind: Tree, Path: "a.xml", From: "/a.xml"}), "damaged"},
		"unknown kind":  {encoded(t, File{Kind: "song", Path: "a.xml"}), "damaged"},
		"twice":         {encoded(t, sample[0], sample[0]), "damaged"},
	} {
		if _, err := Decode(c.data); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(encoded(f, sample...))
	f.Add(encoded(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		// Checksums keep a fuzzer from the manifest, so the input also stands for that.
		for _, data := range [][]byte{data, archived(t, zip.Store, string(data))} {
			files, err := Decode(data)
			if err != nil || len(files) == 0 {
				continue
			}
			if again, err := Decode(encoded(t, files...)); err != nil || !cmp.Equal(again, files) {
				t.Fatalf("what was read cannot be written and read again: %v", err)
			}
		}
	})
}
