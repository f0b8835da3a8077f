//go:build e2e

package e2e

import (
	"image"
	"path/filepath"
	"strings"
	"testing"
)

// lure drags the player into the guard's cone.
func (u *user) lure() {
	u.t.Helper()
	u.carry(middle(u.see("arena:player")), middle(u.see("sight:guard")))
	u.letGo()
}

func TestTheFirstStartPatrolsAndChasesInTheArena(t *testing.T) {
	u := newScreen(t, laptop, "en_US").launchExactly()
	isAt := func(name string, place image.Point) bool {
		return u.see(name).Min.Sub(place).In(image.Rect(-8, -8, 8, 8))
	}
	post, hiding := u.see("arena:guard").Min, u.see("arena:player").Min
	u.click("Play")
	u.until("the guard walks", func() bool { return !isAt("arena:guard", post) })
	u.press("F7", "F6", "F6")
	u.lure()
	u.press("F6", "F6")
	u.see("doing:guard: Move to target")
	u.see("running:Move to target")

	u.press("shift+F6", "shift+F6", "shift+F6")
	u.see("As at tick 1.*")
	if !isAt("arena:player", hiding) {
		t.Error("the past shows a later drag")
	}
	u.lure()
	u.seeNo("As at tick*")
	u.press("F5")
	u.see("doing:guard: attack")

	u.press("F7")
	u.until("Reset puts everything back", func() bool { return isAt("arena:guard", post) && isAt("arena:player", hiding) })
	u.press("ctrl+shift+a")
	u.seeNo("arena:guard")
}

func TestAgentsAreAddedSetUpAndDebuggedInTheArena(t *testing.T) {
	u := newScreen(t, laptop, "en_US").launchExactly()
	u.moveTo(middle(u.see("arena:gate")).Add(image.Pt(0, 70)))
	u.input("click", "3")
	u.click("Add Agent")
	u.rightClick("arena:guard 2")
	u.click("Set Up…")
	u.click("Add Sensor")
	u.choose("alarm")
	u.click("270")
	u.press("ctrl+a")
	u.write("fast")
	u.press("Return")
	u.see("*turn rate must be above 0")
	u.press("ctrl+a")
	u.write("123")
	u.press("Return", "F6")
	u.see("watched:guard")
	u.click("arena:guard 2")
	u.see("watched:guard 2")
	u.see("running:Face gate")

	saved := read(t, filepath.Join(u.home, ".config", "espalier", "example", "castle.preview.json"))
	if !strings.Contains(saved, `"turn_rate": 123`) || !strings.Contains(saved, `"variable": "Watch::alarm"`) {
		t.Errorf("the set-up is saved as %s", saved)
	}
}
