//go:build e2e

package e2e

import (
	"image"
	"os"
	"path/filepath"
	"testing"

	"github.com/espalier-bt/espalier/editor/preview"
	"github.com/espalier-bt/espalier/runtime/scenario"
	"github.com/espalier-bt/espalier/workspace"
)

// recordAndBreak saves eight ticks of the guard, whose stamina drops to 40 in the fifth, and then has it rest below 50.
func (u *user) recordAndBreak(right string) {
	u.t.Helper()
	u.press("F6", "F6", "F6", "F6")
	u.click("stamina")
	u.write("40")
	u.press("Return", "F6", "F6", "F6", "F6", "ctrl+shift+r")
	u.see("guard_1")
	u.click("card:stamina < 30")
	u.fill(right, "50")
}

func TestRecordATestBreakTheTreeAndAcceptTheFailure(t *testing.T) {
	u := newScreen(t, laptop, "en_US").launch()
	u.recordAndBreak("Right")
	u.see("edited since")
	u.click("Run All Tests")
	u.see("fails at tick 5")
	u.see("* passed, 1 failed")
	u.click("Tick 5: MoveTo(Barracks) was called instead of*")
	u.see("Looking back at tick 5 *")
	u.see("40")
	u.click("Why?")
	u.see("*stamina < 50*")
	u.click("Tests (1 failed)")
	u.click("Accept")
	u.see("guard_1 now expects what happens")
	u.seeNo("Tests (1 failed)")

	// Loosened, it only minds that the guard keeps some stamina.
	u.click("Exactly the recorded*")
	u.see("nothing is expected")
	u.click("Add a Check…")
	u.clickAt(u.beside("Subject"))
	u.choose("stamina")
	u.clickAt(u.beside("Expect"))
	u.choose(">=")
	u.click("Value")
	u.write("50")
	u.click("Sooner or later")
	u.choose("Always")
	u.see("stamina >= 50 throughout")
	u.click("Add")
	u.see("Tick 5: Expected stamina >= 50 throughout, but stamina is 40")
	u.click("stamina >= 50 throughout")
	u.seeNo("Tests (1 failed)")
	u.click("*is running within*")
	u.seeNo("nothing is expected")

	u.press("ctrl+s")
	u.until("the tree is saved", func() bool { return u.look().Title[0] != '*' })
	dir := filepath.Join(u.home, ".config", "espalier", "example")
	file := filepath.Join(dir, "scenarios", "guard_1"+scenario.Suffix)
	if err := playFile(dir, file); err != nil {
		t.Errorf("outside the editor: %v", err)
	}
	u.click("Show Coverage")
	u.see("Coverage of guard")
	u.see("half-covered:*")
	u.see("uncovered:*")
	u.click("Show Coverage")
	u.seeNo("uncovered:*")

	if err := os.WriteFile(file, []byte("{"), 0o644); err != nil {
		t.Fatal(err)
	}
	u.see("Tests (1 failed)")
}

// beside returns a point in the field that a dialog has to the right of a label.
func (u *user) beside(label string) image.Point {
	u.t.Helper()
	area := u.see(label)
	return image.Pt(area.Min.X+160, middle(area).Y)
}

func playFile(dir, file string) error {
	w, err := workspace.Open(dir)
	if err != nil {
		return err
	}
	library, err := preview.Library(w)
	if err != nil {
		return err
	}
	s, err := scenario.Load(file)
	if err != nil {
		return err
	}
	return s.Run(library)
}
