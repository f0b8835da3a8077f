package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestRenderWritesTheFormatThatTheNameSays(t *testing.T) {
	dir, out := newExample(t), t.TempDir()
	for file, want := range map[string]string{"a.svg": "等待", "b.png": "\x89PNG"} {
		path := filepath.Join(out, file)
		cli(t, "render", dir, "guard", "-o", path, "--language", "zh").expect(t, statusFine, file, "")
		if data, err := os.ReadFile(path); err != nil || !strings.Contains(string(data), want) {
			t.Errorf("%s lacks %q: %v", file, want, err)
		}
	}
	cli(t, "render", dir, "shoot", "--prefab", "-o", filepath.Join(out, "c.svg")).expect(t, statusFine, "c.svg", "")
}

func TestRenderSaysWhatItCannotDo(t *testing.T) {
	dir, png := newExample(t), filepath.Join(t.TempDir(), "a.png")
	for want, args := range map[string][]string{
		"with -o": {"guard"}, ".svg or .png": {"guard", "-o", png + ".jpg"}, "no tree ghost": {"ghost", "-o", png},
		"light or dark": {"guard", "-o", png, "--theme", "pink"}, "the scale": {"guard", "-o", png, "--scale", "NaN"},
	} {
		cli(t, append([]string{"render", dir}, args...)...).expect(t, statusCannotRun, "", want)
	}
}
