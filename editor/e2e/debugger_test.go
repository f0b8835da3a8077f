//go:build e2e

package e2e

import (
	"errors"
	"image"
	"testing"

	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
)

func TestStopOnAnAbortAskWhyAndRunOn(t *testing.T) {
	d := desktest.New(t)
	desktest.Reactive(t, d)
	desktest.Check(t, errors.Join(d.Types().Save(), d.Active().Save()))
	u := newScreen(t, laptop, "en_US").launch(d.Workspace().Path())
	u.click("Breakpoints")
	u.click("Stop on Any Abort")
	u.press("F6", "F6", "F6")
	u.click("null")
	u.press("F5")
	u.see("Stopped at a breakpoint*")
	u.see("*was aborted by “prey is set” in tick 4.")
	u.see("prey was changed from null to *")
	u.see("cursor:*")

	u.press("shift+F6", "shift+F6")
	u.see("Looking back at tick 2 *")
	track := u.see("timeline")
	start := image.Pt(track.Min.X+1, middle(track).Y)
	u.clickAt(start)
	u.click("card:Wait 1 s")
	u.fill("Time (ms)", "50")
	u.see("main has been edited since this tick*")
	u.press("F11")
	u.see("First difference: tick 2")
	u.clickAt(start)
	u.see("main · tick 0 *")
	u.press("F8", "F8", "shift+F8")
	u.see("Tick 1: *")

	u.click("card:Move to prey")
	u.press("F9")
	u.see("breakpoint:Move to prey")
	u.click("Heat Map")
	u.see("heat:main")
	u.press("shift+F5")
	u.seeNo("timeline")
}

func TestLureTheGuardReadWhyChangeTheTreeAndRunOn(t *testing.T) {
	u := newScreen(t, laptop, "en_US").launchExactly()
	u.click("Breakpoints")
	u.click("Stop on Any Abort")
	u.press("F6", "F6")
	u.lure()
	u.press("F5")
	u.see("*was aborted by “target is set” in tick *")
	u.see("target was changed from null to *")

	track := u.see("timeline")
	u.clickAt(image.Pt(track.Min.X+1, middle(track).Y))
	u.see("Looking back at tick 0 *")
	u.click("strip:target is set*")
	u.pick("Observer aborts", "Self")
	u.press("F11")
	u.see("First difference: tick *")
	u.seeNo("interrupts:target is set*")
}
