//go:build e2e

package e2e

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/workspace"
)

// typeAWait changes the guard's Wait, and leaves the text in its field, uncommitted.
func typeAWait(u *user) {
	u.t.Helper()
	u.click("card:Wait 800 ms")
	u.clickAt(u.field("Time (ms)"))
	u.press("ctrl+a")
	u.write("650")
}

func TestClosingWithUnsavedWorkAsksFirst(t *testing.T) {
	u, dir := startExample(t)
	source := filepath.Join(dir, "behaviors", "guard.xml")
	original := read(t, source)

	typeAWait(u)
	u.press("ctrl+w")
	u.see("Save your changes?")
	u.press("Escape")
	u.see("card:Wait 650 ms")
	u.click("Close (not saved)")
	u.click("Don't Save")
	u.seeNo("card:*")
	u.click("guard")
	if u.see("card:Wait 800 ms"); read(t, source) != original {
		t.Fatal("edits that were dropped reached the file")
	}

	typeAWait(u)
	u.closeWindow()
	u.click("Cancel")
	u.closeWindow()
	u.see("Save your changes?")
	u.run("xdotool", "key", "Return")
	u.until("the editor exits", u.hasExited)
	if want := strings.Replace(original, "const float 800", "const float 650", 1); read(t, source) != want {
		t.Errorf("the saved file is %s", read(t, source))
	}
}

func TestAFileChangedOutsideIsNotOverwrittenUnasked(t *testing.T) {
	u, dir := startExample(t)
	source := filepath.Join(dir, "behaviors", "guard.xml")
	theirs := strings.Replace(read(t, source), "const float 800", "const float 900", 1)
	typeAWait(u)
	if err := os.WriteFile(source, []byte(theirs), 0o644); err != nil {
		t.Fatal(err)
	}
	u.see("guard has changed on disk")
	u.press("Escape", "ctrl+s")
	u.see("guard has changed on disk")
	u.click("Take Theirs")
	if u.see("card:Wait 900 ms"); read(t, source) != theirs {
		t.Error("the other program's change is lost")
	}
}

func TestAnotherWorkspaceOpensAndIsRemembered(t *testing.T) {
	u, _ := startExample(t)
	other, err := workspace.Create(filepath.Join(t.TempDir(), "farm"))
	if err == nil {
		_, err = other.CreateTree("goat", "")
	}
	if err != nil {
		t.Fatal(err)
	}
	typeAWait(u)
	u.press("ctrl+o")
	u.write("/nowhere")
	u.press("Return")
	u.see("/nowhere: The file does not exist")
	u.press("ctrl+a")
	u.write(other.Dir())
	u.press("Return")
	u.click("Don't Save")
	u.see("card:goat")

	u.click("Export")
	u.see("Left out because of errors: goat")
	u.press("Return")
	u.closeWindow()
	u.until("the editor exits", u.hasExited)
	if title := u.launch().look().Title; title != "goat - farm - Espalier" {
		t.Errorf("the next start shows %s", title)
	}
}

func TestWhatCannotStartSaysWhy(t *testing.T) {
	home := t.TempDir()
	for want, args := range map[string][]string{
		"no display":     nil,
		"does not exist": {filepath.Join(home, "nowhere")},
		"at most 2":      {"a", "b", "c"},
	} {
		cmd := exec.Command(editorBinary, args...)
		cmd.Env = []string{"HOME=" + home}
		out, err := cmd.CombinedOutput()
		if exit := (*exec.ExitError)(nil); !errors.As(err, &exit) || exit.ExitCode() != 2 || !strings.Contains(string(out), want) || strings.Contains(string(out), "panic") {
			t.Errorf("%q: %v, and it said %s", args, err, out)
		}
	}
}
