//go:build e2e

package e2e

import (
	"image"
	"path/filepath"
	"strings"
	"testing"
)

// command runs a command from the palette.
func (u *user) command(words string) {
	u.t.Helper()
	u.press("ctrl+shift+p")
	u.write(words)
	u.press("Return")
}

func (u *user) enter(text string) {
	u.t.Helper()
	u.write(text)
	u.press("Return")
}

func (u *user) waitForFile(path ...string) {
	u.t.Helper()
	u.until(filepath.Join(path...)+" exists", func() bool { return exists(filepath.Join(path...)) })
}

func TestTreesAreMovedDeletedRestoredAndFound(t *testing.T) {
	u, dir := startExample(t)
	u.carry(middle(u.see("investigate")), middle(u.see("dog")))
	u.see("Move to dog")
	u.letGo()
	u.press("ctrl+s")
	if u.waitForFile(dir, "behaviors", "dog", "investigate.xml"); !strings.Contains(read(t, filepath.Join(dir, "behaviors", "guard.xml")), "dog/investigate") {
		t.Error("the guard did not follow")
	}

	u.rightClick("investigate")
	u.click("Delete…")
	u.see("guard #*")
	u.click("Delete Anyway")
	u.see("*There is no tree dog/investigate")
	u.command("restore")
	u.press("Return")
	u.see("Problems (0)")

	u.press("ctrl+shift+f")
	u.enter("type:wait in:guard 800")
	u.see("card:Wait*")
	u.press("ctrl+p")
	u.enter("gatek")
	u.see("card:gatekeeper")
	u.command("save picture")
	u.press("Return")
	u.waitForFile(dir, "gatekeeper.png")
	u.command("export this")
	if u.see("Exported 1 tree*"); exists(filepath.Join(dir, "exported", "guard.xml")) {
		t.Error("other trees were exported")
	}
}

func TestANewWorkspaceAndThePreferencesOutliveTheWindow(t *testing.T) {
	u, _ := startExample(t)
	u.click("Start Page")
	u.click("A tank")
	u.see("card:tank")
	u.press("ctrl+shift+n")
	u.enter("farm")
	u.waitForFile(u.home, "farm", "farm.workspace.xml")
	u.command("workspace settings")
	u.click("Export on every save")
	u.click("Apply")
	if !strings.Contains(read(t, filepath.Join(u.home, "farm", "farm.workspace.xml")), `exportonsave="true"`) {
		t.Error("the setting is not in the file")
	}
	u.click("Castle")
	u.see("card:tank")

	u.command("light theme")
	u.press("ctrl+comma")
	u.clickAt(middle(u.see("Language")).Add(image.Pt(200, 0)))
	u.click("简体中文")
	u.see("偏好设置")
	u.press("Escape", "F1")
	u.see("Ctrl+Shift+P")
	u.closeWindow()
	u.until("the editor exits", u.hasExited)

	u = u.launch()
	u.see("card:tank")
	u.press("ctrl+Tab")
	u.see("card:guard")
	u.see("导出")
}

func TestScreenshotsOfTheStartPage(t *testing.T) {
	if *screenshots == "" {
		t.Skip(`"make screenshots" runs this`)
	}
	u, _ := startExample(t)
	u.command("light theme")
	u.press("ctrl+w")
	u.see("Examples")
	u.screenshot(filepath.Join(*screenshots, "start.png"))
}
