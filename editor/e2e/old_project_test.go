//go:build e2e

package e2e

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestAnOldProjectWhoseMetaHasMoved(t *testing.T) {
	const tree = `<Behavior Version="1"><Node Class="Behaviac.Design.Nodes.Behavior" AgentType="Npc" Id="-1">
<Node Class="PluginBehaviac.Nodes.Wait" Id="0" Time="const float 800" EnterAction="Self.Npc::Yawn()" /></Node></Behavior>`
	s, dir := newScreen(t, laptop, "en_US"), t.TempDir()
	put(t, filepath.Join(dir, "old.workspace.xml"), `<workspace name="old" xmlmetafolder="..\gone" folder="ai" export="out"><xmlmeta>Types.xml</xmlmeta></workspace>`)
	put(t, filepath.Join(dir, "game", "Types.xml"), `<metas version="5"><agents><agent classfullname="Npc"><Method Name="Yawn" ReturnType="void" /></agent></agents></metas>`)
	put(t, filepath.Join(dir, "ai", "nap.xml"), tree)

	u := s.launch(dir, "nap")
	u.see("card:Wait 800 ms")
	u.click("Locate…")
	u.write("game/Types.xml")
	u.click("Use This File")
	u.see("*kept as old.workspace.xml.bak")
	u.see("Problems (1)")

	typeAWait(u)
	u.press("ctrl+s")
	u.see("*kept as nap.xml.bak")
	u.see("No problems in this workspace.")
	if saved := read(t, filepath.Join(dir, "ai", "nap.xml")); !strings.Contains(saved, "Events.Precondition") || read(t, filepath.Join(dir, "ai", "nap.xml.bak")) != tree {
		t.Errorf("the backup is wrong, or the file, which holds %s", saved)
	}
}
