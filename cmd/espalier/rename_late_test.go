package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/runtime"
)

const villageMeta = "behaviors/behaviac_meta/village.meta.xml"

type npcBefore struct{ Health, Luck int32 }

func (*npcBefore) Wave() {}

type npcAfter struct {
	Vigour, Luck int32
	Title        string
}

func (*npcAfter) Salute() {}

func TestTreesFollowARenameThatTheGameMadeFirst(t *testing.T) {
	dir := newVillage(t)
	metaPath := filepath.Join(dir, villageMeta)
	replaceIn(t, filepath.Join(dir, patrolFile), `<Node Class="Behaviac.Design.Nodes.Ref`,
		`<Node Class="PluginBehaviac.Nodes.Action" Enable="true" Id="3" Method="Self.Npc::Wave()" /><Node Class="Behaviac.Design.Nodes.Ref`)
	must(t, runtime.WriteMeta(metaPath, runtime.Bind[npcBefore]("Npc")))
	must(t, runtime.WriteMeta(metaPath, runtime.Bind[npcAfter]("Npc")))
	for _, names := range [][2]string{{"health", "Title"}, {"Luck", "Vigour"}, {"mood", "Vigour"}} {
		cli(t, "rename", dir, "Npc::"+names[0], names[1]).expect(t, statusCannotRun, "", "is taken")
	}
	cli(t, "rename", dir, "Npc::health", "Vigour").expect(t, statusFine, "3 files changed", "")
	cli(t, "rename", dir, "Npc::Wave", "Salute").expect(t, statusFine, "2 files changed", "")
	renamed := contentsOf(t, dir)
	if !strings.Contains(renamed[greetFile], "Npc::Vigour") || !strings.Contains(renamed[patrolFile], "Npc::Salute()") || strings.Contains(renamed[villageMeta], "Wave") {
		t.Errorf("the files are %v", renamed)
	}
	cli(t, "export", dir, "--out", t.TempDir()).expect(t, statusFine, "Exported 3 trees", "warnings")
	must(t, runtime.WriteMeta(metaPath, runtime.Bind[npcAfter]("Npc")))
	contentsOf(t, dir).expect(t, renamed)
}

func TestTreesFollowANameThatOnlyTheMetaHasChanged(t *testing.T) {
	dir := newVillage(t)
	replaceIn(t, filepath.Join(dir, villageMeta), `"health"`, `"vigour"`)
	want := contentsOf(t, dir)
	cli(t, "rename", dir, "Npc::helth", "vigour").expect(t, statusCannotRun, "", "there is no type, member, tree or prefab called Npc::helth")
	cli(t, "rename", dir, "Npc::health", "vigour").expect(t, statusFine, "greet.scenario.json", "")
	for name, text := range want {
		want[name] = strings.ReplaceAll(text, "health", "vigour")
	}
	contentsOf(t, dir).expect(t, want)
}
