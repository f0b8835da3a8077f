//go:build e2e

package e2e

import (
	"image"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/exported"
)

// A pupil follows docs/tutorial.md, with a method for each of its sections.
type pupil struct{ *user }

func (p pupil) picture(name string) {
	if *screenshots != "" {
		p.moveTo(image.Pt(p.size.X-1, 0))
		p.screenshot(filepath.Join(*screenshots, "tutorial-"+name+".png"))
	}
}

// declare searches a field's picker for a name that does not exist, and has it made.
func (p pupil) declare(name, dialog string) {
	p.t.Helper()
	p.click("Choose…")
	p.choose(name)
	p.see(dialog)
	p.press("Return")
	p.seeNo(dialog)
}

func (p pupil) newTree(name, kind string) {
	p.t.Helper()
	p.press("ctrl+n")
	p.write(name)
	if kind != "" {
		p.click("Behavior tree")
		p.choose(kind)
	}
	p.click("Create")
	p.see("card:" + name)
}

func (p pupil) add(parent, class string) {
	p.t.Helper()
	p.click("card:" + parent)
	p.press("space")
	p.choose(class)
}

func (p pupil) addAction(parent, method string) {
	p.t.Helper()
	p.add(parent, "Action")
	p.declare(method, "New method")
	p.see("card:" + method + "()")
}

func (p pupil) makeAWorkspaceAndAnAgent() {
	p.press("ctrl+shift+n")
	p.enter("farm")
	p.waitForFile(p.home, "farm", "farm.workspace.xml")
	p.seeNo("card:guard")
	p.newTree("roam", "")
	p.click("Make an Agent Type…")
	p.enter("Dog")
	p.press("ctrl+t")
	p.click("Add Property")
	p.choose("int")
	p.enter("hunger")
	p.see("hunger")
	p.picture("types")
	p.click("roam")
}

func (p pupil) drawATree() {
	p.add("roam", "Selector")
	p.add("Selector", "Sequence")
	p.add("Sequence", "Condition")
	p.pick("Left", "hunger")
	p.pick("Operator", ">")
	p.fill("Right", "2")
	p.see("card:hunger > 2")
	p.addAction("Sequence", "Eat")
	p.add("Sequence", "Assign")
	p.pick("Variable", "hunger")
	p.see("card:hunger = 0")

	p.addAction("Selector", "Sniff")
	p.carry(p.take("effec", "Effector"), middle(p.see("card:Sniff()")))
	p.letGo()
	p.pick("Operator", "+")
	p.pick("Left", "hunger")
	p.click("Use a variable*")
	p.choose("hunger")
	p.fill("Value", "1")
	p.see("strip:hunger = hunger + 1*")
	p.see("Problems (0)")

	p.press("F6")
	p.see("running:Sniff()")
	p.press(slices.Repeat([]string{"F6"}, 12)...)
	p.see("running:Eat()")
	p.picture("tree")
	p.press("F7")
}

func (p pupil) extractASubtree() {
	p.click("card:Sequence")
	p.press("ctrl+shift+x")
	p.enter("meal")
	p.see("card:meal")
	p.seeNo("card:Eat()")
}

func (p pupil) answerAnEventWithAPrefab() {
	p.click("card:Sniff()")
	p.press("ctrl+shift+b")
	p.enter("sniff")
	p.see("Open sniff")

	p.newTree("greet", "")
	p.add("greet", "Task")
	p.declare("Visitor", "New task")
	p.add("Task Visitor", "Sequence")
	p.addAction("Sequence", "Bark")
	p.click("card:Sequence")
	p.press("ctrl+b")
	p.choose("sniff")
	p.see("card:Sniff()")
	p.picture("prefab")

	p.click("roam")
	p.add("Selector", "Event")
	p.pick("Tree", "greet")
	p.pick("Afterwards", "Come back")
	p.see("The game sets it off by firing Visitor().")
	p.picture("event")
}

func (p pupil) makeAMachine() {
	p.newTree("day", "State machine")
	root := middle(p.see("card:day"))
	p.pull(p.take("waits", "Wait State"), root.Add(image.Pt(-150, 130)))
	p.press("F2")
	p.enter("Asleep")
	p.pull(middle(p.see("roam")), root.Add(image.Pt(170, 130)))
	for _, way := range [][2]string{{"Asleep", "roam"}, {"roam", "Asleep"}} {
		p.moveTo(topEdge(p.see("card:" + way[0])).Add(image.Pt(0, 8)))
		p.pull(middle(p.see("port:"+way[0])), middle(p.see("card:"+way[1])))
		p.see("head:" + way[0] + " → " + way[1])
	}
	p.press("ctrl+shift+k", "F5")
	p.see("fired:roam → Asleep")
	p.press("F5")
	p.picture("machine")
	p.press("F7")
}

func (p *pupil) reopenAndExport() {
	p.press("ctrl+shift+s")
	p.seeNo("Close (not saved)")
	p.closeWindow()
	p.until("the editor exits", p.hasExited)
	p.user = p.launch()
	p.see("card:Asleep")
	p.see("Problems (0)")
	p.press("ctrl+e")
	p.see("Export Anyway")
	p.picture("export")
	p.click("Export Anyway")
	p.see("Exported 4 trees*")
}

func TestTheTutorialFromAnEmptyWorkspaceToARunningExport(t *testing.T) {
	u, _ := startExample(t)
	p := pupil{u}
	p.makeAWorkspaceAndAnAgent()
	p.drawATree()
	p.extractASubtree()
	p.answerAnEventWithAPrefab()
	p.makeAMachine()
	p.reopenAndExport()

	dir := filepath.Join(p.home, "farm")
	for _, format := range []exported.Format{exported.XML, exported.BSON} {
		g := loadExport(t, filepath.Join(dir, "behaviors", "behaviac_meta", "farm.meta.xml"), filepath.Join(dir, "exported"), format, "day")
		for ticks := 0; len(g.calls) < 4 && ticks < 100; ticks++ {
			g.tick(time.Second)
		}
		if want := []string{"Sniff()", "Sniff()", "Sniff()", "Eat()"}; !slices.Equal(g.calls, want) || valueOf(t, g.agent, "hunger") != 0 {
			t.Errorf("the %s export calls %v", format, g.calls)
		}

		g.calls, g.answer = nil, meta.IntValue(meta.Status, int64(runtime.Running))
		if err := g.agent.SetTree("roam"); err != nil {
			t.Fatal(err)
		}
		g.tick(time.Second)
		g.answer = meta.Value{}
		if err := g.agent.Fire("Visitor"); err != nil {
			t.Fatal(err)
		}
		g.tick(time.Second)
		if want := []string{"Sniff()", "Bark()", "Sniff()"}; len(g.calls) < len(want) || !slices.Equal(g.calls[:len(want)], want) {
			t.Errorf("with a visitor, the %s export calls %v", format, g.calls)
		}
	}
}
