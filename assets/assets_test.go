package assets

import (
	"io/fs"
	"slices"
	"strings"
	"testing"
)

func TestEveryIconDraws(t *testing.T) {
	files, err := fs.ReadDir(icons, "icons")
	if err != nil || len(files) == 0 {
		t.Fatalf("no icons: %v", err)
	}
	for _, file := range files {
		mask, err := Icon(strings.TrimSuffix(file.Name(), ".svg"), 16)
		if err != nil {
			t.Error(err)
		} else if slices.Max(mask.Pix) < 128 {
			t.Errorf("%s is blank", file.Name())
		}
	}
	if _, err := Icon("no-such-icon", 16); err == nil {
		t.Error("an unknown icon gave no error")
	}
}

func TestTranslatorFollowsTheLocale(t *testing.T) {
	for _, c := range []struct{ locale, save, oneError string }{
		{"zh-CN", "保存", "%d 个错误"},
		{"zh-TW", "保存", "%d 个错误"},
		{"en-US", "Save", "%d error"},
		{"de-DE", "Save", "%d error"},
		{"not a locale", "Save", "%d error"},
	} {
		translator, err := NewTranslator(c.locale)
		if err != nil {
			t.Fatal(err)
		}
		if got := translator.Text("Save"); got != c.save {
			t.Errorf("%s: Save is %q, want %q", c.locale, got, c.save)
		}
		if got := translator.Plural("%d error", "%d errors", 1); got != c.oneError {
			t.Errorf("%s: one error is %q, want %q", c.locale, got, c.oneError)
		}
		if got := translator.Text("in no catalogue"); got != "in no catalogue" {
			t.Errorf("%s: unknown text became %q", c.locale, got)
		}
	}
}
