//go:build e2e

package e2e

import (
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func put(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestTheEditorFollowsAPull(t *testing.T) {
	u, dir := startExample(t)
	source := filepath.Join(dir, "behaviors", "guard.xml")
	original := read(t, source)
	waiting := func(time string) string { return strings.Replace(original, "const float 800", "const float "+time, 1) }

	u.press("ctrl+minus")
	u.click("card:Wait 800 ms")
	place := u.see("card:Wait 800 ms")
	put(t, source, waiting("900"))
	if u.see("card:Wait 900 ms").Min != place.Min {
		t.Error("the view has moved")
	}
	u.see("Time (ms)")

	put(t, source, original[:200])
	u.see("Unreadable on disk, so shown as before: guard")
	u.see("card:Wait 900 ms")
	put(t, source, original)
	u.see("card:Wait 800 ms")

	added := filepath.Join(dir, "behaviors", "pulled", "scout.xml")
	put(t, added, original)
	u.see("Updated from disk: pulled/scout")
	put(t, added, "<")
	u.see("*: pulled/scout")
	u.see("Problems (1)")
	if err := os.RemoveAll(filepath.Dir(added)); err != nil {
		t.Fatal(err)
	}
	u.see("No problems in this workspace.")

	typeAWait(u)
	put(t, source, waiting("700"))
	u.see("guard has changed on disk")
	u.click("Cancel")
	u.press("F6")
	u.click("Keep Mine")
	u.see("guard · tick 1 *")
	u.press("ctrl+s")
	if u.see("Saved guard"); read(t, source) != waiting("650") || read(t, source+".theirs") != waiting("700") {
		t.Error("a version is lost")
	}
}

func TestTheWindowTellsTheTruth(t *testing.T) {
	u, _ := startExample(t)
	u.press("F5", "F6")
	u.see("*· Paused")

	u.click("card:Wait 800 ms")
	u.fill("Time (ms)", "12x")
	u.press("ctrl+s")
	u.see(`The value "12x" was refused, and is not saved`)

	u.fill("Time (ms)", "12")
	if title := u.look().Title; !strings.HasPrefix(title, "* guard") {
		t.Errorf("the edited tree has the title %s", title)
	}
	u.click("gatekeeper")
	if u.see("card:gatekeeper*"); !strings.HasPrefix(u.look().Title, "gatekeeper") {
		t.Errorf("the unchanged tree has the title %s", u.look().Title)
	}
}

func TestTheCLocaleIsNoError(t *testing.T) {
	for _, locale := range []string{"LANG=C", "LANG=C.UTF-8", "LC_ALL=C.UTF-8", "LANG=POSIX"} {
		cmd := exec.Command(editorBinary, "--help")
		cmd.Env = []string{locale}
		if out, err := cmd.CombinedOutput(); err != nil || strings.Contains(string(out), "Fyne error") {
			t.Errorf("%s: %v, and it said %s", locale, err, out)
		}
	}
	newScreen(t, image.Pt(1366, 768), "C").launch().see("card:guard")
}

func TestAMetaThatChangesUnderAnUnsavedBlackboardAsks(t *testing.T) {
	u, dir := startExample(t)
	metaFile := filepath.Join(dir, "behaviors", "behaviac_meta", "castle.meta.xml")
	u.click("Make a new blackboard")
	u.write("Lookouts")
	u.press("Return")
	u.see("No keys yet*")
	theirs := read(t, metaFile) + "<!-- pulled -->"
	put(t, metaFile, theirs)
	u.see("castle.meta.xml has changed on disk")
	u.click("Take Theirs")
	u.see("The other version is kept as castle.meta.xml.mine")
	u.seeNo("Lookouts")
	if read(t, metaFile) != theirs || !strings.Contains(read(t, metaFile+".mine"), "Lookouts") {
		t.Error("a version is lost")
	}
}
