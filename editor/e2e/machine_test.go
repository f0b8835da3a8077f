//go:build e2e

package e2e

import (
	"image"
	"path/filepath"
	"strings"
	"testing"
)

func (u *user) pull(from, to image.Point) {
	u.t.Helper()
	u.carry(from, to)
	u.letGo()
}

func TestWireAndArrangeAMachine(t *testing.T) {
	u, dir := startExample(t)
	u.click("gatekeeper")
	at := func(pattern string) image.Point { return middle(u.see(pattern)) }

	u.moveTo(at("card:Closing"))
	u.carry(at("port:Closing"), at("card:Opening"))
	u.see("To Opening")
	u.letGo()
	u.see("3 of 3")
	u.pull(at("head:Closing → Opening"), at("card:Closing"))
	u.press("ctrl+Up")
	u.see("2 of 3")
	u.see("head:Closing → Closing")
	u.press("Delete", "alt+End")
	u.press("ctrl+z")

	closing, off := u.see("card:Closing"), u.see("card:Off duty")
	u.carry(middle(off), image.Pt(at("card:Opening").X+3, middle(off).Y))
	u.see("guide")
	u.letGo()
	if by := at("card:Off duty").X - at("card:Opening").X; by*by > 1 {
		t.Errorf("the state is %d pixels out of line", by)
	}
	u.press("ctrl+a")
	u.pull(middle(closing), middle(closing).Add(image.Pt(0, -30)))
	if u.see("card:Off duty").Min.Y > off.Min.Y-15 {
		t.Error("the selected states did not move together")
	}

	u.press("Escape")
	u.click("card:Waiting")
	u.press("ctrl+k")
	u.choose("closing")
	u.see("head:Waiting → Closing")
	u.press("ctrl+z", "Escape")
	u.click("card:Opening")
	opening := u.see("card:Opening")
	if u.press("alt+shift+Down"); u.see("card:Opening").Min.Y <= opening.Min.Y {
		t.Error("the key did not nudge the state")
	}
	u.press("alt+Down", "alt+Down")
	u.see("Goes to")

	u.carry(at("investigate"), at("card:Closing").Add(image.Pt(-170, 0)))
	u.see("As a state")
	u.letGo()
	u.see("card:investigate")
	u.press("ctrl+z", "ctrl+shift+k", "F5")
	u.see("fired:Waiting → Opening")
	u.press("F5", "ctrl+s")
	u.see("Saved gatekeeper")
	if saved := read(t, filepath.Join(dir, "behaviors", "gatekeeper.xml")); strings.Count(saved, "Events.TransitionCondition") != 2 {
		t.Errorf("the file holds %s", saved)
	}
}

func TestMakeOverrideAndApplyAPrefab(t *testing.T) {
	u, dir := startExample(t)
	u.click("card:Wait 800 ms")
	u.press("Left", "ctrl+shift+b")
	u.write("rest")
	u.press("Return")
	u.see("Open rest")

	u.click("card:Wait 800 ms")
	u.fill("Time (ms)", "250")
	u.see("*(prefab: 800*")
	u.rightClick("card:Wait 250 ms")
	u.click("Prefab")
	u.click("Apply to Prefab")
	u.seeNo("*(prefab: 800*")
	u.press("ctrl+s")
	u.see("Saved*")
	if saved := read(t, filepath.Join(dir, "Prefabs", "rest.xml")); !strings.Contains(saved, "const float 250") {
		t.Errorf("the prefab holds %s", saved)
	}

	u.click("Search trees")
	u.write("rest")
	u.carry(middle(u.all("rest")[len(u.all("rest"))-1]), topEdge(u.see("card:Move to Tower")))
	u.letGo()
	u.press("ctrl+0")
	u.until("there are two instances", func() bool { return len(u.all("card:Wait 250 ms")) == 2 })
	u.click("Open rest")
	u.see("card:rest")
}
