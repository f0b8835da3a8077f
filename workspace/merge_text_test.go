package workspace_test

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/espalier-bt/espalier/workspace"
)

func overwrite(path string, data []byte) error { return os.WriteFile(path, data, 0o666) }

// swap replaces the first of each text, which must be there.
func swap(t testing.TB, text string, pairs ...string) string {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if !strings.Contains(text, pairs[i]) {
			t.Fatalf("no %s in\n%s", pairs[i], text)
		}
		text = strings.Replace(text, pairs[i], pairs[i+1], 1)
	}
	return text
}

func mergeTexts(t testing.TB, base, ours, theirs string) workspace.Merged {
	t.Helper()
	return must(workspace.Merge("file.xml", []byte(base), []byte(ours), []byte(theirs)))(t)
}

const mergeMeta = `<meta>
  <types>
    <enumtype Type="Mood">
      <enum Value="Calm" MemberValue="0" />
      <enum Value="Wary" MemberValue="1" />
    </enumtype>
  </types>
  <agents>
    <agent classfullname="Npc">
      <Member Name="hp" Class="Npc" Type="int" defaultvalue="1" />
      <Member Name="pace" Class="Npc" Type="float" />
      <Method Name="Say" Class="Npc" ReturnType="void">
        <Param Name="times" Type="int" />
      </Method>
    </agent>
  </agents>
  <blackboards>
    <blackboard Name="Watch">
      <key Name="alarm" Type="bool" />
    </blackboard>
  </blackboards>
</meta>`

// nextTo gives the replacement that puts a line after the one that ends so.
func nextTo(end, line string) []string { return []string{end, end + "\n      " + line} }

func TestMetasMergeByDeclaration(t *testing.T) {
	const pace, wary, alarm = `Type="float" />`, `MemberValue="1" />`, `Type="bool" />`
	for name, sides := range map[string][2][]string{
		"members":                        {nextTo(pace, `<Member Name="a" Type="int" />`), nextTo(pace, `<Member Name="b" Type="int" />`)},
		"enum items":                     {nextTo(wary, `<enum Value="Angry" MemberValue="2" />`), nextTo(wary, `<enum Value="Glad" MemberValue="3" />`)},
		"keys":                           {nextTo(alarm, `<key Name="a" Type="int" />`), nextTo(alarm, `<key Name="b" Type="int" />`)},
		"two fields":                     {{`Type="int" default`, `Type="float" default`}, {`value="1"`, `value="2"`}},
		"rename against edit":            {{`"hp"`, `"health"`}, {`value="1"`, `value="2"`}},
		"delete against edit of another": {{"\n      " + `<Member Name="pace" Class="Npc" ` + pace, ""}, {`value="1"`, `value="2"`}},
	} {
		t.Run(name, func(t *testing.T) {
			theirs := swap(t, mergeMeta, sides[1]...)
			merged := mergeTexts(t, mergeMeta, swap(t, mergeMeta, sides[0]...), theirs)
			equal(t, string(merged.Data), swap(t, theirs, sides[0]...))
		})
	}
	renamed := strings.ReplaceAll(mergeMeta, "Npc", "Guard")
	added := swap(t, mergeMeta, nextTo(pace, `<Member Name="a" Class="Npc" Type="int" />`)...)
	equal(t, string(mergeTexts(t, mergeMeta, renamed, added).Data), strings.ReplaceAll(added, "Npc", "Guard"))
}

func TestConflictsInAMetaAreSettledForEitherSide(t *testing.T) {
	const alarm, wary = `<key Name="alarm" Type="bool" />`, `MemberValue="1" />`
	for want, sides := range map[string][2][]string{
		"Npc::hp: default (ours: 2; theirs: 3)":        {{`value="1"`, `value="2"`}, {`value="1"`, `value="3"`}},
		"Npc::life: name (ours: life; theirs: health)": {{`"hp"`, `"life"`}, {`"hp"`, `"health"`}},
		"Watch::a: Type (ours: int; theirs: float)":    {nextTo(alarm, `<key Name="a" Type="int" />`), nextTo(alarm, `<key Name="a" Type="float" />`)},
		"Mood::Wary (ours: deleted; theirs: kept":      {{"\n      " + `<enum Value="Wary" ` + wary, ""}, {wary, `MemberValue="5" />`}},
	} {
		versions := []string{swap(t, mergeMeta, sides[0]...), swap(t, mergeMeta, sides[1]...)}
		merged := mergeTexts(t, mergeMeta, versions[0], versions[1])
		refused(t, merged.Conflicts.Err(), want)
		w := must(workspace.Open(project(t, files{"trees/behaviac_meta/game.meta.xml": string(merged.Data)})))(t)
		refused(t, w.Check().Err(), want)
		for side, version := range versions {
			ok(t, w.Types().MergeConflicts()[0].Settle(workspace.MergeSide(side)))
			equal(t, string(w.Meta().Bytes()), version)
			ok(t, w.Types().Undo())
		}
	}
}

func TestAMergeKeepsEncodingLineEndsAndWhatItDoesNotKnow(t *testing.T) {
	base := "<?xml version='1.0'?>\n<!-- 狼 -->\n" + swap(t, mergeTree, "<Behavior ", "<Behavior NoError='true' ", "Id='4'", "Id='4' ScreenLocationX='0' Fork='1'")
	ours := []string{"float 5", "float 1", "X='0'", "X='10'", "<!-- 狼 -->", "<!-- 狼 -->\n<!-- ours -->"}
	theirs := []string{" NoError='true'", "", "Fork='1'", "Fork='2'", "<!-- 狼 -->", "<!-- 狼 -->\n<!-- theirs -->"}
	crlf := func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }
	versions := [...]string{base, swap(t, base, ours...), swap(t, swap(t, base, theirs...), "X='0'", "X='20'"), swap(t, swap(t, base, theirs...), ours...)}
	for name, style := range map[string]func(string) string{
		"plain": strings.Clone, "BOM and CRLF": func(text string) string { return "\ufeff" + crlf(text) },
		"GBK": func(text string) string { return must(simplifiedchinese.GBK.NewEncoder().String(text))(t) },
		"UTF-16": func(text string) string {
			return must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text))(t)
		},
	} {
		t.Run(name, func(t *testing.T) {
			equal(t, string(mergeTexts(t, style(base), style(versions[1]), style(versions[2])).Data), style(versions[3]))
			equal(t, string(mergeTexts(t, base, versions[1], style(versions[2])).Data), style(versions[3]))
		})
	}
	conflicted := string(mergeTexts(t, crlf(base), crlf(versions[1]), crlf(swap(t, base, "float 5", "float 2"))).Data)
	equal(t, strings.Count(conflicted, "\r\n"), strings.Count(conflicted, "\n"))
}

func TestGitsMarkersOpenAsConflicts(t *testing.T) {
	line := strings.SplitAfter(node("Wait Id='3' Time='const float 5'"), "\n")[0]
	ours, theirs := swap(t, line, "float 5", "float 1"), swap(t, line, "'true'", "'false'")
	marked := func(ancestor string) string {
		return swap(t, mergeTree, line, "<<<<<<< HEAD\n"+ours+ancestor+"=======\n"+theirs+">>>>>>> topic\n")
	}
	for _, newline := range []string{"\n", "\r\n"} {
		d := open(t, strings.ReplaceAll(marked(""), "\n", newline))
		equal(t, len(d.MergeConflicts()), 2) // nothing tells who has changed what
		ok(t, errors.Join(d.SettleAll(workspace.Theirs), d.Save()))
		equal(t, read(t, d.Path()), strings.ReplaceAll(swap(t, mergeTree, line, theirs), "\n", newline))
	}
	d := open(t, marked("||||||| base\n"+line))
	equal(t, len(d.MergeConflicts()), 0)
	equal(t, strings.Contains(fmt.Sprint(d.Check()), "[merge-markers]"), true)
	ok(t, d.Save())
	equal(t, read(t, d.Path()), swap(t, mergeTree, line, swap(t, ours, "'true'", "'false'")))

	write(t, d.Path(), swap(t, marked(""), "=======\n", "=======\n<Node>\n"))
	_, err := workspace.FileConflicts(d.Path())
	refused(t, err, "its sides cannot be told apart")
}

func TestOpenConflictsSurviveEditsAndLaterMerges(t *testing.T) {
	first := string(mergeTexts(t, mergeTree, swap(t, mergeTree, "float 5", "float 1"), swap(t, mergeTree, "float 5", "float 2")).Data)
	d := open(t, first)
	ok(t, inTurn(moves(3, workspace.AsChild, 8), (*workspace.Document).Save)(d))
	second := mergeTexts(t, first, read(t, d.Path()), swap(t, first, "Nodes.True", "Nodes.False"))
	d = holding(t, d, second.Data)
	equal(t, len(d.MergeConflicts()), 1)
	ok(t, d.SettleAll(workspace.Theirs))
	equal(t, gist(d), "Selector1(Sequence2(Noop4) Parallel5(False6 False7) DecoratorNot8(Wait3)) 3=2")

	_, err := workspace.Merge("file.xml", []byte(mergeTree), []byte(mergeTree), []byte(swap(t, first, `Version="1"`, `Version="2"`)))
	refused(t, err, "newer Espalier")
}

func TestSettlingADeletionBothWaysIsAConflictAgain(t *testing.T) {
	d := open(t, mergeTree)
	ok(t, d.Delete(d.Node(3)))
	edited := swap(t, mergeTree, "float 5", "float 2")
	first := mergeTexts(t, mergeTree, string(d.Bytes()), edited)
	refused(t, mergeTexts(t, string(first.Data), string(d.Bytes()), edited).Conflicts.Err(), "Wait #3 (ours: deleted")
}

func TestEnumItemsWithOneNumberStayApart(t *testing.T) {
	const wary = `MemberValue="1" />`
	added := func(text, name, number string) string {
		return swap(t, text, nextTo(wary, `<enum Value="`+name+`" MemberValue="`+number+`" />`)...)
	}
	merged := mergeTexts(t, mergeMeta, added(mergeMeta, "Angry", "2"), added(mergeMeta, "Glad", "2"))
	equal(t, string(merged.Data), added(added(mergeMeta, "Glad", "3"), "Angry", "2"))
	equal(t, fmt.Sprint(merged.Renumbered), "[{Mood::Glad 2 3}]")
}

func TestTwoAdditionsWithOneID(t *testing.T) {
	added := func(classes ...string) string {
		const last = "<Node Class='PluginBehaviac.Nodes.DecoratorNot'"
		text := ""
		for i, name := range classes {
			text += node(fmt.Sprintf("%s Id='%d'", name, 9+i))
		}
		return swap(t, mergeTree, last, text+last)
	}
	for path, warnings := range map[string]int{"game/trees/flee.xml": 0, "game/Prefabs/flee.xml": 1} {
		merged := must(workspace.Merge(path, []byte(mergeTree), []byte(added("True")), []byte(added("False"))))(t)
		equal(t, string(merged.Data), added("True", "False"))
		equal(t, len(merged.Warnings), warnings)
	}
	d := open(t, string(mergeTexts(t, "", added("True"), added("False")).Data))
	ok(t, d.MergeConflicts()[0].Settle(workspace.Ours))
	ok(t, d.MergeConflicts()[0].Settle(workspace.Theirs))
	equal(t, string(d.Bytes()), added("True", "False"))
}
