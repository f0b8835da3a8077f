package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"os"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
)

func TestAMissingLicenceIsRefused(t *testing.T) {
	for want, files := range map[string]fstest.MapFS{
		"example.com/m v1.0.0: p has no licence file": {"p/license.go": {}, "NOTICE": {}},
		"p/fonts/a.ttf has no licence file beside it": {"p/fonts/a.ttf": {}, "LICENSE": {}},
	} {
		dir := t.TempDir()
		if err := os.CopyFS(dir, files); err != nil {
			t.Fatal(err)
		}
		p := linked{Dir: dir + "/p", EmbedFiles: []string{"fonts/a.ttf"}, Module: &module{Path: "example.com/m", Version: "v1.0.0", Dir: dir}}
		if err := (notices{}).addPackage(p, "linux"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAllThatIsLinkedHasItsLicence(t *testing.T) {
	if _, err := os.Stat("/usr/share/common-licenses"); err != nil {
		t.Skipf("releases are made on Debian or Ubuntu, and this is another %s", runtime.GOOS)
	}
	text, err := targets[0].notices()
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"\nGo: LICENSE\n", "glfw/LICENSE.md", "Camilla", "harfbuzz/LICENSE", "THIRD-PARTY-NOTICES", "Khronos",
		"assets/fonts/OFL.txt", "LICENSE_Inter.txt", "CC-BY 4.0", "Material Design icons"} {
		if !strings.Contains(text, want) {
			t.Errorf("the licences lack %q", want)
		}
	}
	if strings.Contains(text, "pgregory.net/rapid") {
		t.Error("a module that only tests use is listed")
	}
}

func TestAProgramStaysExecutableForEveryone(t *testing.T) {
	data, err := tarred(fstest.MapFS{"e/README.md": {Mode: 0o600}, "e/espalier": {Mode: 0o700, Data: []byte("x")}})
	plain, openErr := gzip.NewReader(bytes.NewReader(data))
	if err != nil || openErr != nil {
		t.Fatal(err, openErr)
	}
	archive := tar.NewReader(plain)
	for _, want := range []int64{0o644, 0o755} {
		if header, err := archive.Next(); err != nil || header.Mode != want {
			t.Errorf("got %+v and %v, want the mode %o", header, err, want)
		}
	}
}
