//go:build e2e

package e2e

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestWhereDecimalsHaveACommaFilesStillGetAPoint(t *testing.T) {
	s := newScreen(t, laptop, "de_DE")
	s.env = append(s.env, "LC_ALL=de_DE.UTF-8")
	u := s.launch()
	source := filepath.Join(s.home, ".config", "espalier", "example", "behaviors", "guard.xml")
	original := read(t, source)

	u.click("card:Wait 800 ms")
	u.fill("Time (ms)", "1,5")
	u.see("*has a comma*")
	u.see("card:Wait 800 ms")
	u.fill("Time (ms)", "1.5")
	u.see("card:Wait 1.5 ms")
	u.press("ctrl+s")
	if u.see("Saved guard"); read(t, source) != strings.Replace(original, "const float 800", "const float 1.5", 1) {
		t.Errorf("the file holds %s", read(t, source))
	}
}

func TestChineseFromAnotherProgramIsPastedCopiedCutAndSaved(t *testing.T) {
	const words = "在門口等候"
	u, dir := startExample(t)
	other := exec.Command("xclip", "-quiet", "-selection", "clipboard")
	other.Stdin = strings.NewReader(words)
	u.start(other)
	u.until("the clipboard holds the words", func() bool {
		held, _ := u.try("xclip", "-out", "-selection", "clipboard")
		return held == words
	})
	u.click("card:Wait 800 ms")
	u.clickAt(u.field("Name"))
	u.press("ctrl+v", "ctrl+a", "ctrl+c", "End", "ctrl+v", "ctrl+a", "ctrl+x", "ctrl+v", "Return")
	u.see("card:" + words + words + "*")
	u.press("ctrl+s")
	if u.see("Saved guard"); !strings.Contains(read(t, filepath.Join(dir, "behaviors", "guard.xml")), `Label="`+words+words+`"`) {
		t.Error("the name is not in the file")
	}
}
