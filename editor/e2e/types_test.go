//go:build e2e

package e2e

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/workspace"
)

// name types over the name that a dialog or the inspector offers.
func (u *user) name(text string) {
	u.t.Helper()
	u.write(text)
	u.press("Return")
}

// makeWolf gives a tree its agent type, a property and a method, all from the inspector.
func makeWolf(u *user) {
	u.click("Make an Agent Type…")
	u.name("Wolf")
	addChild(u, "hunt", "Action")
	u.press("ctrl+i", "Return")
	u.choose("Bite")
	u.see("New method")
	u.press("Return")
	u.see("card:Bite*")
	u.press("space")
	u.choose("New par")
	u.write("force")
	u.press("Tab", "Return")
	u.choose("float")
	u.press("Return", "Down", "Down", "Return")
	u.choose("hunger")
	u.see("New property")
	u.press("Return")
	u.see("card:Bite(hunger)")
}

func TestATypedAgentFromAnEmptyWorkspace(t *testing.T) {
	w, err := workspace.Create(t.TempDir())
	desktest.Check(t, err)
	hunt, err := w.CreateTree("hunt", "")
	desktest.Check(t, err)
	u := newScreen(t, laptop, "en_US").launch(w.Path(), "hunt")
	makeWolf(u)
	u.press("ctrl+s")
	u.see("Saved *")
	u.press("ctrl+w", "ctrl+t")

	u.click("hunger")
	u.fill("Least", "0")
	u.fill("Most", "10")
	track := u.see("slider")
	u.carry(image.Pt(track.Min.X+10, middle(track).Y), image.Pt(track.Max.X-2, middle(track).Y))
	u.letGo()
	u.until("the default is the most", func() bool { return len(u.all("10")) == 3 })

	saved := func(text string) {
		t.Helper()
		u.press("ctrl+s")
		u.until("the closed tree says "+text, func() bool {
			data, _ := os.ReadFile(hunt.Path())
			return strings.Contains(string(data), text)
		})
	}
	u.fill("Name", "rage")
	saved("Wolf::rage")
	u.press("ctrl+z")
	saved("Wolf::hunger")

	u.click("Bite(force)")
	u.pick("Type", "string")
	u.see("1 argument was dropped")
	u.see("*force was hunger")
	u.press("Return", "ctrl+z")

	u.click("hunger")
	u.press("Delete")
	u.see("Delete hunger?")
	u.press("Escape", "F12")
	u.see("Usages of hunger (1)")
	u.press("F3")
	u.see("card:Bite(hunger)")
	u.press("Return")
	u.see("New parameter of Bite…")
}

func TestTheBrowserInChinese(t *testing.T) {
	d := desktest.New(t)
	desktest.Reactive(t, d)
	desktest.Check(t, d.Types().Save())
	u := newScreen(t, laptop, "zh_CN").launch(d.Workspace().Path())
	u.press("ctrl+shift+t")
	u.press("Return")
	u.write("Lion")
	u.press("Tab", "Return")
	u.name("Cat")
	u.press("Return")
	u.see("来自 Cat*")
	u.press("Down")
	u.see("*只能在那里修改")
	u.press("Insert")
	u.name("Mood")
	u.name("pride")
	u.press("ctrl+t")
	u.name("height")
	u.click("标记为已实现")
	u.seeNo("占位")
}

func TestScreenshotsOfTypes(t *testing.T) {
	if *screenshots == "" {
		t.Skip(`"make screenshots" runs this`)
	}
	u := newScreen(t, laptop, "en_US").launch()
	u.click("card:Move to Barracks")
	u.press("ctrl+i", "Down", "Return")
	u.screenshot(filepath.Join(*screenshots, "inspector.png"))
	u.press("Escape", "F4", "F12")
	u.screenshot(filepath.Join(*screenshots, "types.png"))
}
