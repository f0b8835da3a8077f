//go:build e2e

package e2e

import (
	"image"
	"path/filepath"
	"strings"
	"testing"
)

func TestRearrangeATree(t *testing.T) {
	u, _ := startExample(t)
	above := func(a, b string) bool { return u.see(a).Min.Y < u.see(b).Min.Y }
	const wait, walk = "card:Wait 800 ms", "card:Move to Barracks"

	u.carry(middle(u.see(wait)), middle(u.see("card:guard")))
	u.see("*no room*")
	u.letGo()
	u.carry(middle(u.see(wait)), topEdge(u.see(walk)))
	u.press("Escape")
	u.letGo()
	u.seeNo("Close (not saved)")

	u.carry(middle(u.see(wait)), topEdge(u.see(walk)))
	u.letGo()
	u.until("the Wait is first", func() bool { return above(wait, walk) })
	u.press("ctrl+Down")
	u.until("the Wait is second again", func() bool { return above(walk, wait) })

	u.press("Up", "Delete")
	u.seeNo(walk)
	u.rightClick(wait)
	u.click("Add Parent…")
	u.choose("selector")
	u.see("card:Selector")
	u.carry(u.take("precond", "Precondition"), middle(u.see(wait)))
	u.letGo()
	u.see("strip:Precondition")

	u.click("gatekeeper")
	u.seeNo(wait)
	u.click("Precondition: *")
	u.see(wait)
	u.see("Joined by")
}

func TestPanAndZoomAtThePointer(t *testing.T) {
	u, _ := startExample(t)
	const card = "card:Wait 800 ms"
	before := u.see(card)
	u.moveTo(middle(before))
	u.input("click", "--repeat", "3", "4")
	zoomed := u.see(card)
	if drift := middle(zoomed).Sub(middle(before)); zoomed.Dx() < before.Dx()*4/3 || drift.X*drift.X+drift.Y*drift.Y > 9 {
		t.Errorf("zooming at %v gave %v", before, zoomed)
	}
	u.press("ctrl+0")
	space := middle(u.see("card:guard")).Add(image.Pt(0, 120))
	u.moveTo(space)
	u.input("mousedown", "2")
	u.moveTo(space.Add(image.Pt(9, 0)))
	u.moveTo(space.Add(image.Pt(40, -30)))
	u.input("mouseup", "2")
	if moved := u.see(card).Min.Sub(before.Min).Sub(image.Pt(40, -30)); moved.X*moved.X+moved.Y*moved.Y > 4 {
		t.Errorf("after a fit and a pan the card is off by %v", moved)
	}
}

func TestBuildAndRunAStateMachine(t *testing.T) {
	u, dir := startExample(t)
	u.press("ctrl+n")
	u.write("guard")
	u.press("Return")
	u.see("*already*")
	u.press("ctrl+a")
	u.write("gates/north")
	u.click("Behavior tree")
	u.choose("state")
	u.click("Create")

	root := middle(u.see("card:north"))
	for _, at := range []image.Point{root.Add(image.Pt(-250, 100)), root.Add(image.Pt(100, 100))} {
		u.carry(u.take("waits", "Wait State"), at)
		u.letGo()
	}
	u.see("arrow:Start")
	u.rightClick("card:State1")
	u.click("Add Transition To…")
	u.choose("state2")
	arrow, second := u.see("arrow:After the Wait"), u.see("card:State2")

	u.carry(middle(second), middle(second).Add(image.Pt(0, 80)))
	u.letGo()
	if u.see("card:State2").Min.Y < second.Min.Y+75 || u.see("arrow:After the Wait") == arrow {
		t.Error("the state and its arrow did not follow the drag")
	}
	u.press("F5")
	u.see("running:State2")
	u.press("F5", "ctrl+shift+s")
	u.see("Saved gates/north")
	if saved := read(t, filepath.Join(dir, "behaviors", "gates", "north.xml")); strings.Count(saved, "Nodes.WaitState") != 2 {
		t.Errorf("the file holds %s", saved)
	}
}

func TestTheInterfaceSpeaksChinese(t *testing.T) {
	u := newScreen(t, laptop, "zh_CN").launch()
	u.click("card:等待 800 毫秒")
	u.fill("时间（毫秒）", "abc")
	u.see(`"abc" 不是数字`)
}
