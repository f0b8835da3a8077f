//go:build e2e

package e2e

import (
	"flag"
	"image"
	"os"
	"path/filepath"
	"testing"
)

var screenshots = flag.String("screenshots", "", "the folder to write the manual's pictures to")

func TestScreenshots(t *testing.T) {
	if *screenshots == "" {
		t.Skip(`"make screenshots" runs this`)
	}
	if err := os.MkdirAll(*screenshots, 0o755); err != nil {
		t.Fatal(err)
	}
	desktop := image.Pt(1600, 900)
	step := func(u *user, ticks int) {
		for range ticks {
			u.press("F6")
		}
	}
	// The pointer rests in a corner, where it raises no tooltip.
	shoot := func(u *user, name string) {
		u.moveTo(image.Pt(desktop.X-1, 0))
		u.screenshot(filepath.Join(*screenshots, name))
	}

	u := newScreen(t, desktop, "en_US").launchExactly()
	u.click("card:Move to target")
	step(u, 48)
	u.carry(middle(u.see("arena:player")), middle(u.see("sight:guard")).Add(image.Pt(36, 10)))
	u.letGo()
	step(u, 3)
	u.see("doing:guard: Move to target")
	shoot(u, "editor.png")

	u = newScreen(t, desktop, "en_US").launch()
	u.click("card:Wait 800 ms")
	u.carry(middle(u.see("Selector")), topEdge(u.see("card:Wait 800 ms")))
	u.screenshot(filepath.Join(*screenshots, "drop.png"))
	u.press("Escape")
	u.letGo()

	u.click("Search trees")
	u.write("observers")
	u.press("Return", "Escape")
	u.click("strip:target is set*")
	u.press("F7")
	step(u, 2)
	u.lure()
	step(u, 1)
	u.press("ctrl+shift+a", "ctrl+0")
	shoot(u, "reactive.png")

	u.click("card:observers")
	u.click("Open Watch")
	u.click("tower")
	shoot(u, "blackboard.png")

	u = newScreen(t, desktop, "en_US").launch()
	u.click("card:alertness = alertness + 30")
	u.fill("Right", "50")
	shoot(u, "prefab.png")

	u = newScreen(t, desktop, "en_US").launch()
	u.click("Breakpoints")
	u.click("Stop on Any Abort")
	step(u, 7)
	u.click("stamina")
	u.write("5")
	u.press("Return", "F5")
	u.see("Stopped at a breakpoint*")
	shoot(u, "debugger.png")

	u = newScreen(t, desktop, "en_US").launch()
	u.recordAndBreak("Right")
	u.press("ctrl+F6")
	u.see("* passed, 1 failed")
	u.click("Tick 5: *")
	shoot(u, "tests.png")

	u = newScreen(t, desktop, "zh_CN").launch()
	u.click("gatekeeper")
	u.click("arrow:visitors < 3")
	step(u, 14)
	shoot(u, "machine.png")
}
