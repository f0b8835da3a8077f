//go:build e2e

package e2e

import (
	"image"
	"path/filepath"
	"strings"
	"testing"
)

const rest, barracks = "Wait 800 ms", "Move to Barracks"

func (u *user) count(pattern string, want int) {
	u.t.Helper()
	u.until("the window shows so many of "+pattern, func() bool { return len(u.all(pattern)) == want })
}

// emptySpace is a point of the example's canvas with no card near it.
func (u *user) emptySpace() image.Point { return middle(u.see("card:guard")).Add(image.Pt(20, 170)) }

func TestSelectCopyDetachAndReconnectWithTheMouse(t *testing.T) {
	u, dir := startExample(t)
	top := u.see("card:" + barracks)
	u.carry(image.Pt(top.Max.X+30, top.Min.Y-3), middle(u.see("card:"+rest)))
	u.count("selected:*", 2)
	u.letGo()
	u.input("keydown", "ctrl")
	u.carry(middle(u.see("card:"+rest)), topEdge(u.see("card:Move to Gate")))
	u.see("Copy: Before Move to Gate")
	u.letGo()
	u.click("selected:" + barracks)
	u.input("keyup", "ctrl")
	u.count("card:"+rest, 2)
	u.count("selected:*", 1)
	u.press("ctrl+z")

	u.carry(middle(u.see("card:"+rest)), u.emptySpace())
	u.see("Leave it here, detached")
	u.letGo()
	u.press("ctrl+s")
	u.see("Saved guard")
	if saved := read(t, filepath.Join(dir, "behaviors", "guard.xml")); !strings.Contains(saved, "<Detached>") {
		t.Errorf("the file holds %s", saved)
	}
	u.carry(middle(u.see("inlet:"+rest)), topEdge(u.see("card:"+barracks)))
	u.see("Before " + barracks)
	u.letGo()

	u.carry(middle(u.see("outlet:Or")), middle(u.see("outlet:Or")).Add(image.Pt(300, 0)))
	u.see("Choose a new child")
	u.letGo()
	u.seeNo("Wait")
	u.choose("false")
	u.see("selected:False")
	u.click("outlet:Or")
	u.seeNo("card:False")
	u.rightClick("card:Or")
	u.press("Escape")

	u.press("ctrl+equal", "ctrl+equal", "ctrl+equal", "ctrl+equal")
	minimap := u.see("minimap")
	u.clickAt(image.Pt(minimap.Min.X+10, middle(minimap).Y))
	u.carry(middle(u.see("card:Monitoring Selector")), image.Pt(minimap.Max.X+4, minimap.Min.Y-60))
	u.seeNo("card:guard")
	u.press("Escape")
	u.letGo()
}

func TestRestructureATreeWithKeysAlone(t *testing.T) {
	u, dir := startExample(t)
	u.press("Home", "Right", "Right", "Down", "Right", "Down", "Right", "Down", "shift+Down")
	u.see("selected:" + rest)
	u.count("selected:*", 2)
	u.press("ctrl+x", "ctrl+r")
	u.choose("parallel")
	u.see("selected:Parallel")
	u.press("ctrl+v", "Left", "F2")
	u.write("Take a rest")
	u.press("Return", "space")
	u.choose("effector")
	u.press("Up")
	u.see("selected:Take a rest")
	u.press("Down")
	u.see("selected:Effector*")
	u.press("Delete", "ctrl+shift+x")
	u.press("Return")
	u.seeNo("card:" + rest)
	if saved := read(t, filepath.Join(dir, "behaviors", "take_a_rest.xml")); !strings.Contains(saved, "Nodes.Parallel") {
		t.Errorf("the new tree holds %s", saved)
	}
	u.press("Return")
	u.see("card:" + rest)
	u.see("Back to guard")
	u.press("alt+Left", "ctrl+shift+d", "ctrl+l")
	u.see("selected:Take a rest")
	u.press("ctrl+m")
	u.choose("monitoring")
	u.press("Home", "Down", "ctrl+bracketleft", "ctrl+0")
	if root, top := u.see("card:guard"), u.see("card:Monitoring Selector"); top.Min.Y < root.Max.Y {
		t.Errorf("from the top down, the root is at %v and its child at %v", root, top)
	}
	u.count("card:Branch", 4)
	u.seeNo("card:Or")
}

func TestPasteIntoAnotherWindowAndDropATree(t *testing.T) {
	first, _ := startExample(t)
	first.click("card:Or")
	first.press("ctrl+c")
	first.run("xdotool", "getactivewindow", "windowminimize")
	second := first.launch()
	second.click("OK") // the workspace is open in another editor
	second.click("investigate")
	second.seeNo("card:Or")
	second.click("card:Sequence")
	second.press("ctrl+v")
	second.see("selected:Or")
	second.see("card:alertness >= 60")

	second.carry(middle(second.see("guard")), topEdge(second.see("card:Or")))
	second.see("Before Or")
	second.letGo()
	second.moveTo(middle(second.see("card:guard")))
	second.input("click", "--repeat", "2", "--delay", "40", "1")
	second.click("Back to investigate")
	second.see("selected:guard")
}
