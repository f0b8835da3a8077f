//go:build e2e

package e2e

import (
	"image"
	"testing"
)

func TestEscapeClosesADialogAndASavedRecordingIsOffered(t *testing.T) {
	u := newScreen(t, laptop, "en_US").launch()
	ask := func(command string) {
		u.press("ctrl+shift+p")
		u.write(command)
		u.press("Return")
	}
	u.press("F6")
	ask("Save Recording")
	u.see("Save a recording")
	u.clickAt(image.Pt(400, 150))
	u.press("Escape")
	u.seeNo("Save a recording")

	ask("Save Recording")
	u.press("ctrl+a")
	u.write("~/run")
	u.press("Return")
	u.see("Saved *")
	ask("Open Recording")
	u.see("*run.esrec")
	u.press("Return")
	u.see("*Recording run.esrec*")
}
