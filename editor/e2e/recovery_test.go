//go:build e2e

package e2e

import (
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/espalier-bt/espalier/editor/e2e/probe"
)

// kept lists the files in the user's configuration folder that match a pattern.
func (s *screen) kept(pattern string) []string {
	found, _ := filepath.Glob(filepath.Join(s.home, ".config", "espalier", pattern))
	return found
}

func (s *screen) hasRecoveryData() bool { return len(s.kept("recovery/*/?.zip")) > 0 }

func (u *user) changeWait(from, to string) {
	u.t.Helper()
	u.click("card:Wait " + from + " ms")
	u.fill("Time (ms)", to)
	u.see("card:Wait " + to + " ms")
}

func (u *user) end(signal syscall.Signal) {
	u.t.Helper()
	if err := u.process.Signal(signal); err != nil {
		u.t.Fatal(err)
	}
	u.until("the editor has ended", u.hasExited)
}

// reads waits for some words, wherever their lines are broken.
func (u *user) reads(words string) {
	u.t.Helper()
	u.until("the window says "+words, func() bool {
		var all strings.Builder
		for _, thing := range u.look().Things {
			all.WriteString(thing.Name)
		}
		return strings.Contains(strings.ReplaceAll(all.String(), " ", ""), strings.ReplaceAll(words, " ", ""))
	})
}

func TestEditsSurviveAKill(t *testing.T) {
	u, dir := startExample(t)
	source := filepath.Join(dir, "behaviors", "guard.xml")
	original := read(t, source)
	u.changeWait("800", "650")
	u.until("the edit is kept", u.hasRecoveryData)
	u.end(syscall.SIGKILL)

	u = u.launch()
	u.see("Your unsaved edits are back")
	u.press("Escape")
	if u.see("card:Wait 650 ms"); !strings.HasPrefix(u.look().Title, "* guard") || read(t, source) != original {
		t.Error("the edit is not an unsaved one")
	}
	u.press("ctrl+s")
	if u.see("Saved guard"); read(t, source) != strings.Replace(original, "const float 800", "const float 650", 1) {
		t.Error("the file does not hold just the edit")
	}
	u.until("the recovery data is gone", func() bool { return !u.hasRecoveryData() })
}

func TestEditsSurviveSignalsAndAPull(t *testing.T) {
	u, dir := startExample(t)
	source := filepath.Join(dir, "behaviors", "guard.xml")
	u.changeWait("800", "650")
	u.changeWait("650", "651")
	u.end(syscall.SIGTERM)

	u = u.launch()
	u.click("Keep Editing")
	u.changeWait("651", "652")
	u.end(syscall.SIGHUP)

	theirs := strings.Replace(read(t, source), "const float 800", "const float 700", 1)
	put(t, source, theirs)
	u = u.launch()
	u.reads("Some files have changed on disk since.")
	u.click("Keep Editing")
	u.click("Take Theirs")
	if u.see("card:Wait 700 ms"); read(t, source) != theirs || !strings.Contains(read(t, source+".mine"), "const float 652") {
		t.Error("a version is lost")
	}

	u.changeWait("700", "653")
	u.end(syscall.SIGINT)
	u = u.launch()
	u.click("Discard Them")
	u.see("card:Wait 700 ms")
	u.until("the recovery data is gone", func() bool { return !u.hasRecoveryData() })
}

func TestAPanicLeavesTheEditsAndAReport(t *testing.T) {
	u, _ := startExample(t)
	from := "800"
	for i, fault := range []string{probe.PanicInLibrary, probe.PanicInWindow, probe.PanicInWorker} {
		to := strconv.Itoa(650 + i)
		u.changeWait(from, to)
		from, u.mayPanic = to, true
		if fault == probe.PanicInLibrary { // nothing of ours runs after it
			u.until("the edit is kept", u.hasRecoveryData)
		}
		u.until("recovered edits are above suspicion", func() bool { return len(u.kept("recovery/*/*.trial")) == 0 })
		_, _ = io.WriteString(u.ask, fault+"\n")
		u.until("the editor has ended", u.hasExited)
		said := u.stderr.String()

		u = u.launch()
		u.see("Your unsaved edits are back")
		reports := u.kept("crashes/crash-*.txt")
		if len(reports) != i+1 {
			t.Fatalf("%s: the reports are %q", fault, reports)
		}
		u.reads(reports[i])
		for _, part := range []string{"Espalier ", "linux/", fault, "probe.inject"} {
			if !strings.Contains(read(t, reports[i]), part) {
				t.Errorf("%s: the report lacks %q", fault, part)
			}
		}
		if fault != probe.PanicInLibrary && (!strings.Contains(said, reports[i]) || !strings.Contains(said, "Unsaved edits are kept in")) {
			t.Errorf("%s: the editor said %s", fault, said)
		}
		u.press("Return")
	}
	u.see("card:Wait " + from + " ms")

	u.closeWindow()
	u.moveTo(middle(u.see("Don't Save")))
	u.run("xdotool", "click", "1") // there is nothing to look at afterwards
	if u.until("the editor has ended", u.hasExited); u.hasRecoveryData() {
		t.Error("edits that were given up are kept")
	}
}

func TestTwoEditorsSaveOneFile(t *testing.T) {
	first, dir := startExample(t)
	source := filepath.Join(dir, "behaviors", "guard.xml")
	first.changeWait("800", "650")
	first.until("the edit is kept", first.hasRecoveryData)

	s := newScreen(t, laptop, "en_US")
	s.env = append(s.env, "HOME="+first.home)
	second := s.launchExactly(dir, "guard")
	second.see("This workspace is open in another editor")
	second.press("Return")
	second.changeWait("800", "700")
	first.until("each has its own data", func() bool { return len(first.kept("recovery/*/?.zip")) == 2 })

	first.press("ctrl+s")
	first.see("Saved guard")
	second.see("guard has changed on disk")
	second.click("Cancel")
	second.press("ctrl+s")
	if second.see("guard has changed on disk"); !strings.Contains(read(t, source), "const float 650") {
		t.Fatal("the first editor's save was overwritten")
	}
	second.click("Keep Mine")
	if first.see("card:Wait 700 ms"); !strings.Contains(read(t, source+".theirs"), "const float 650") {
		t.Error("the first editor's version is lost")
	}
}

func TestSuspectEditsDoNotLockTheUserOut(t *testing.T) {
	u, _ := startExample(t)
	u.changeWait("800", "650")
	u.end(syscall.SIGTERM)
	// An editor that dies on bringing them back leaves this mark.
	if err := os.WriteFile(strings.TrimSuffix(u.kept("recovery/*/?.zip")[0], "zip")+"trial", nil, 0o600); err != nil {
		t.Fatal(err)
	}
	u = u.launch()
	u.see("Unsaved edits were set aside")
	u.click("Try Again")
	u.click("Keep Editing")
	u.see("card:Wait 650 ms")
}
