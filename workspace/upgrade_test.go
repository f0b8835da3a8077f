package workspace_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

func aged(version int, text string) string {
	return strings.Replace(text, "Version='5'", fmt.Sprintf("Version='%d'", version), 1)
}

func predicate(id int, joiner string, hp int) string {
	return fmt.Sprintf("<Attachment Class='PluginBehaviac.Events.Predicate' Id='%d' BinaryOperator='%s' Operator='Less' Opl='int hp' Opr='const int %d'></Attachment>\n", id, joiner, hp)
}

// oldTree has version 1, and ids up to 4.
var oldTree = aged(1, tree(node("Sequence EnterAction='Self.Npc::Say(1)'", predicate(3, "And", 5), predicate(4, "Or", 9), kids(node("Wait Time='const float 5'"), noop))))

const oldTreeShape = "Sequence0[Precondition5](interrupt:DecoratorNot7(Or6(Condition3 Condition4)) Wait1 Noop2)"

func TestAnOldTreeIsWrittenOnlyOnceEditedAndKeepsABackup(t *testing.T) {
	d := open(t, oldTree, files{"trees/main.xml.bak": "an earlier backup"})
	w := d.Workspace()
	equal(t, shape(d.Root()), oldTreeShape)
	refused(t, d.Check(), "has the old version 1")
	equal(t, d.Node(7).Line(), d.Node(0).Line())
	ok(t, d.Save())
	equal(t, read(t, d.Path()), oldTree)

	ok(t, errors.Join(d.Set(d.Node(1), "Time", "const float 6"), d.Save(), d.Set(d.Node(1), "Time", "const float 7"), d.Save()))
	equal(t, fmt.Sprint(w.TakeUpgrades()), fmt.Sprint([]workspace.Upgrade{{Path: d.Path(), Backup: d.Path() + ".bak-2"}}))
	equal(t, read(t, d.Path()+".bak")+read(t, d.Path()+".bak-2"), "an earlier backup"+oldTree)
	equal(t, model(reopen(t, d)), model(d))
	equal(t, d.Check().Error()+reopen(t, d).Check().Error(), "")
	equal(t, len(w.OldFiles())+len(w.TakeUpgrades()), 0)
}

func TestAFailedSaveOfAnOldTreeLeavesNoBackup(t *testing.T) {
	d := open(t, oldTree)
	ok(t, os.Chmod(d.Path(), 0o444))
	refused(t, d.Workspace().Upgrade(), "read-only")
	equal(t, len(must(filepath.Glob(d.Path()+"*"))(t))+len(d.Workspace().TakeUpgrades()), 1)
}

func TestAPredicateThatCannotBeConvertedIsAnError(t *testing.T) {
	for _, top := range []string{node("Wait", predicate(3, "And", 5)), node("Sequence", predicate(3, "Xor", 5), kids(noop, noop))} {
		refused(t, open(t, aged(1, tree(top))).Check().Err(), "could not be converted")
	}
}

func TestARenameReachesOldFormsAndKeepsABackup(t *testing.T) {
	w := open(t, oldTree, files{"trees/other.xml": aged(0, tree(noop))}).Workspace()
	ok(t, errors.Join(w.Rename("Npc::hp", "health"), w.Rename("Npc::Say", "Shout")))
	for _, f := range w.Unsaved() {
		ok(t, f.Save())
	}
	d := reopen(t, must(w.Tree("main"))(t))
	equal(t, d.Node(3).Settings().Text("Opl")+" "+d.Node(5).Settings().Text("Opl"), "int Self.Npc::health Self.Npc::Shout(1)")
	equal(t, read(t, d.Path()+".bak"), oldTree)
	equal(t, read(t, filepath.Join(w.SourceDir(), "other.xml")), aged(0, tree(noop)))
}

func TestOldTreesAreComparedAndMergedByMeaning(t *testing.T) {
	upgraded := open(t, oldTree)
	version := func(text string) workspace.Version {
		return must(workspace.ReadVersion(upgraded.Workspace(), "main.xml", []byte(text)))(t)
	}
	equal(t, len(must(version(oldTree).Compare(version(string(upgraded.Bytes())), func(s string) string { return s }))(t).Differences), 0)

	merged := func(ours, theirs string) (string, int) {
		m := must(workspace.Merge("main.xml", []byte(oldTree), []byte(ours), []byte(theirs)))(t)
		return string(m.Data), len(m.Conflicts)
	}
	edit := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(oldTree) }
	text, _ := merged(edit("Say(1)", "Say(2)"), edit("const int 9", "const int 8"))
	equal(t, text, edit("Say(1)", "Say(2)", "const int 9", "const int 8"))

	// Their new node has the id that our upgrade gave to the enter action.
	ok(t, upgraded.Set(upgraded.Node(1), "Time", "const float 6"))
	text, conflicts := merged(string(upgraded.Bytes()), edit("Say(1)", "Say(2)", "const int 9", "const int 8", "</Connector>\n</Node>\n</Connector>", node("True Id='5'")+"</Connector>\n</Node>\n</Connector>"))
	d := open(t, text)
	equal(t, conflicts, 0)
	equal(t, shape(d.Root()), strings.Replace(oldTreeShape, "Noop2", "Noop2 True8", 1))
	equal(t, d.Node(1).Settings().Text("Time")+d.Node(4).Settings().Text("Opr")+d.Node(5).Settings().Text("Opl"), "const float 6const int 8Self.Npc::Say(2)")

	text, conflicts = merged(edit("Say(1)", "Say(2)"), edit("Say(1)", "Say(3)"))
	d = open(t, text)
	equal(t, conflicts, 1)
	ok(t, d.SettleAll(workspace.Theirs))
	equal(t, d.Node(5).Settings().Text("Opl")+d.Check().Error(), "Self.Npc::Say(3)")
}

const (
	oldWorkspace = `<workspace name="g" xmlmetafolder="..\Game\AI" folder="trees" export="out" useinttime="True" fork="1">
  <xmlmeta>Types.xml</xmlmeta>
  <export><java a="1" /><cs><exportunifiedfile>True</exportunifiedfile></cs></export>
</workspace>`
	gameMeta = `<metas version="3.0" language="cs">
  <types><enumtype Type="ai::Mood"><enum Value="Calm" /></enumtype></types>
  <agents>
    <agent classfullname="Npc" base="behaviac::Agent" fork="kept">
      <Member Name="hp" Type="int" />
      <Method Name="Say" ReturnType="void"><Param Type="int" /></Method>
    </agent>
  </agents>
</metas>`
	additions = `<agents version="1">
  <agent type="Npc" base="behaviac::Agent">
    <properties>
      <property name="hp" type="System.Int32" defaultvalue="9" disp="生命" />
      <property name="alert" type="System.Boolean" defaultvalue="true" static="true" />
      <property name="mood" type="XMLPluginBehaviac.ai_Mood" defaultvalue="Calm" />
    </properties>
    <methods><method name="alarm" returntype="System.Void" istask="true"><parameter name="level" type="System.Single" isref="true" /></method></methods>
  </agent>
  <agent type="Wolf" base="Npc" />
</agents>`
	oldDeclarations = "Npc hp:int=9 alert:bool=true(custom) mood:ai::Mood=Calm(custom) Say(param0) alarm(level) Wolf"
)

// oldProject opens one from before behaviac 3.6, and also returns the path of the game's meta.
func oldProject(t *testing.T, more files) (*workspace.Workspace, string) {
	t.Helper()
	all := files{
		"game.workspace.xml": "", "trees/behaviac_meta/game.meta.xml": "",
		"design/game.workspace.xml": oldWorkspace, "game/ai/types.xml": gameMeta, "design/trees/behaviac.bb.xml": additions,
		"design/trees/main.xml": aged(4, tree(node("Assignment Opl='bool Self.Npc::alert' Opr='const bool false'"))),
	}
	for name, text := range more {
		all[name] = text
	}
	dir := project(t, all)
	return must(workspace.Open(filepath.Join(dir, "design")))(t), filepath.Join(dir, "game/ai/types.xml")
}

func declarationsOf(w *workspace.Workspace) string {
	var words []string
	for _, a := range w.Meta().Agents {
		words = append(words, a.Name)
		for _, v := range a.Members {
			words = append(words, v.Name+":"+v.Spelling+"="+v.Default+map[bool]string{true: "(custom)"}[v.Custom])
		}
		for _, m := range a.Methods {
			words = append(words, m.Name+"("+m.Params[0].Name+")")
		}
	}
	return strings.Join(words, " ")
}

func TestBothOldMetasAreRead(t *testing.T) {
	w, game := oldProject(t, nil)
	npc := w.Meta().Agent("Npc")
	equal(t, declarationsOf(w), oldDeclarations)
	equal(t, fmt.Sprint(npc.Member("hp").DisplayName, npc.Member("alert").Static, npc.Method("alarm").Task, npc.Method("alarm").Params[0].Writes), "生命true true true")
	equal(t, w.Settings().Language+" "+w.MetaPath(), "cs "+game)
	ok(t, w.Check().Err())
	equal(t, w.Problems().Error(), "")

	w, _ = oldProject(t, files{"design/trees/behaviac.bb.xml": strings.Replace(additions, "System.Int32", "System.Single", 1)})
	refused(t, w.Problems(), "behaviac.bb.xml: warning: Npc::hp is declared as float here, but the meta's int counts")
}

func TestEditedTypesSurviveTheGameRewritingItsMeta(t *testing.T) {
	w, game := oldProject(t, nil)
	must(w.Types().Change(diag.Say("Add"), func(m *meta.Meta) error {
		m.Agent("Wolf").Members = []*meta.Member{{About: meta.About{Name: "fur"}, Spelling: "int", Custom: true}}
		return nil
	}))(t)
	ok(t, errors.Join(w.Rename("Npc::Say", "Shout"), w.Types().Save()))
	edited := strings.Replace(oldDeclarations, "Say", "Shout", 1) + " fur:int=(custom)"
	equal(t, read(t, game), gameMeta)
	equal(t, fmt.Sprint(w.TakeUpgrades()), fmt.Sprint([]workspace.Upgrade{{Path: filepath.Join(w.SourceDir(), "behaviac_meta/game.meta.xml")}}))
	equal(t, strings.Contains(read(t, w.MetaPath()), `fork="kept"`), true)
	equal(t, w.Refresh().Meta, false)

	write(t, game, strings.ReplaceAll(gameMeta, "\n", "\r\n"))
	equal(t, declarationsOf(must(workspace.Open(w.Path()))(t)), edited)
	write(t, game, strings.NewReplacer("Say", "Shout", "<Member", `<Member Name="mp" Type="int" /><Member`).Replace(gameMeta))
	equal(t, w.Refresh().Meta, true)
	equal(t, declarationsOf(w), strings.Replace(edited, " Shout", " mp:int= Shout", 1))
	write(t, game, "<metas")
	w = must(workspace.Open(w.Path()))(t)
	equal(t, declarationsOf(w), edited)
	refused(t, w.Problems(), "types.xml:1: warning: not well-formed")
}

func TestUpgradeWritesEveryOldFileAndNoOther(t *testing.T) {
	w, _ := oldProject(t, files{"design/Prefabs/old.xml": oldTree, "design/trees/new.xml": tree(noop)})
	equal(t, len(w.OldFiles()), 4)
	equal(t, w.Upgrade().Error(), "")
	equal(t, len(w.TakeUpgrades()), 4)
	equal(t, read(t, w.Path()+".bak")+read(t, filepath.Join(w.PrefabDir(), "old.xml.bak")), oldWorkspace+oldTree)
	equal(t, read(t, w.Path()), `<workspace name="g" metafilename="../Game/AI/Types.xml" folder="trees" export="out" fork="1" useintvalue="true" language="cs" version="3">
  <export><java a="1" /><cs><exportfilecount>1</exportfilecount></cs></export>
</workspace>`)
	again := must(workspace.Open(w.Path()))(t)
	equal(t, again.Settings(), w.Settings())
	equal(t, declarationsOf(again), oldDeclarations)
	equal(t, len(again.OldFiles()), 0)
}

func TestAnOldMetaInTheUsualPlaceKeepsABackup(t *testing.T) {
	w := must(workspace.Open(project(t, files{"trees/behaviac_meta/game.meta.xml": gameMeta})))(t)
	ok(t, errors.Join(w.Rename("Npc::hp", "health"), w.Types().Save()))
	equal(t, read(t, w.TakeUpgrades()[0].Backup), gameMeta)
	equal(t, strings.HasPrefix(read(t, w.MetaPath()), "<meta "), true)
}

func TestAMissingMetaCanBeLocated(t *testing.T) {
	w, game := oldProject(t, nil)
	moved := filepath.Join(w.Dir(), "..", "游戏 types.xml")
	ok(t, os.Rename(game, moved))
	w = must(workspace.Open(w.Path()))(t)
	refused(t, w.Problems(), "Types.xml does not exist")
	equal(t, shape(must(w.Tree("main"))(t).Root()), "Assignment0")
	refused(t, w.LocateMeta(w.Path()), "not a designer meta")
	ok(t, w.LocateMeta(moved))
	equal(t, declarationsOf(w)+w.Problems().Error(), oldDeclarations)
	equal(t, declarationsOf(must(workspace.Open(w.Path()))(t)), oldDeclarations)
}
