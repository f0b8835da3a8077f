//go:build e2e

package e2e

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/runtime/exported"
)

func addKey(u *user, kind, name string) {
	u.t.Helper()
	u.click("Add Key")
	u.choose(kind)
	u.see("key1")
	u.write(name)
	u.press("Return")
	u.seeNo("key1")
}

func (u *user) pick(label, query string) {
	u.t.Helper()
	u.clickAt(u.field(label))
	u.choose(query)
}

// addChild adds a node to a card from the keyboard.
func addChild(u *user, parent, class string) {
	u.t.Helper()
	u.click("card:" + parent)
	u.press("Insert")
	u.choose(class)
}

func makeBlackboard(u *user) {
	u.click("Make a new blackboard")
	u.write("Sight")
	u.press("Return")
	u.see("No keys yet*")
	addKey(u, "object", "foe")
	u.fill("Category", "Combat")
	addKey(u, "int", "glances")
	addKey(u, "vector", "lookout")
	u.fill("x", "12")
	u.see("{12, 0, 0}")
	u.press("ctrl+z")
	u.see("{0, 0, 0}")
	u.press("ctrl+y")
	u.see("{12, 0, 0}")

	u.press("ctrl+w")
	u.see("Save your changes?")
	u.press("Escape")
	u.press("ctrl+s")
	u.see("Saved *")
	u.seeNo("Close (not saved)")
}

const (
	chaseCard  = "Move to foe"
	idleCard   = "Keep playing*"
	guardStrip = "foe is set · aborts: Both"
)

func makeWatcher(u *user) {
	u.press("ctrl+n")
	u.write("watcher")
	u.press("Return")
	u.see("card:watcher")
	u.pick("Blackboard", "Sight")
	addChild(u, "watcher", "Selector")
	addChild(u, "Selector", "Move To")
	u.pick("Target", "foe")
	addChild(u, "Selector", "Play Animation")
	u.click("No")

	u.carry(u.take("blackboardg", "Blackboard Guard"), middle(u.see("card:"+chaseCard)))
	u.see("Attach to " + chaseCard)
	u.letGo()
	u.pick("Key", "foe")
	u.pick("Observer aborts", "Both")
	u.see("strip:" + guardStrip)
	u.see("self:" + chaseCard)
	u.see("lower:" + idleCard)

	u.rightClick("card:Selector")
	u.click("*Add Service…*")
	u.choose("Service")
	u.pick("Left", "glances")
	u.fill("Value", "7")
	u.see("strip:glances = 7 · every 500 ms")
	u.seeNo("lower:*")
}

func TestABlackboardAGuardAndAService(t *testing.T) {
	u, dir := startExample(t)
	makeBlackboard(u)
	makeWatcher(u)

	u.click("strip:" + guardStrip)
	u.press("F6")
	u.see("failure:" + guardStrip)
	u.see("running:" + idleCard)
	u.see("success:glances = 7*")
	u.click("null")
	u.press("F6")
	u.see("running:" + chaseCard)
	u.see("interrupts:" + guardStrip)
	u.see("*was aborted by “foe is set”")

	u.click("card:watcher")
	u.click("Open Sight")
	u.click("foe")
	u.fill("Name", "quarry")
	u.press("ctrl+s")
	u.see("Saved castle.meta.xml, watcher")
	u.press("ctrl+w")
	u.see("card:Move to quarry")
	u.click("Export")
	u.see("Exported *")

	folder := filepath.Join(dir, "exported")
	calls, agent := runExport(t, filepath.Join(folder, "meta", "castle.types.xml"), folder, exported.XML, "watcher")
	if glances, err := agent.Get("glances"); err != nil || glances.Int() != 7 || len(calls) != 1 || !strings.HasPrefix(calls[0], "PlayAnimation(") {
		t.Errorf("the export calls %v and leaves glances at %v (%v)", calls, glances, err)
	}
}

func TestScoresAndCommandsShowInChinese(t *testing.T) {
	d := desktest.New(t)
	desktest.Reactive(t, d)
	desktest.Check(t, errors.Join(d.Types().Save(), d.Active().Save()))
	u := newScreen(t, laptop, "zh_CN").launch(d.Workspace().Path())
	u.click("strip:prey 已设置*")
	u.press("F6", "F6")
	u.see("scores 3:效用 hunger")
	u.see("当前")
	u.click("null")
	u.press("F6")
	u.see("*被“prey 已设置”中止")

	u.rightClick("Hunt")
	u.click("*删除*")
	u.click("仍然删除")
	u.see("此黑板已被删除*")
	u.press("ctrl+z")
	u.click("hunger")
	u.see("*只能在那里修改")
}
