package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// exportOf fails unless every tree is exported.
func exportOf(t *testing.T, dir string) folder {
	t.Helper()
	if o := cli(t, "export", dir); o.status != statusFine {
		t.Fatalf("%+v", o)
	}
	return folderAt(filepath.Join(dir, "out"))
}

func TestOldTreesExportLikeTheirEquivalents(t *testing.T) {
	const (
		hurt, shout = "Operator='Less' Opl='int Self.town::Guard::hp'", "'Self.town::Guard::Shout()'"
		count       = "'Self.town::Guard::Count()'"
		condition   = "_custom_condition"
	)
	var (
		predicate = func(id int, more string) string { return item("Predicate", id, hurt+" Opr='const int 5' "+more) }
		test      = func(id int) string { return item("Condition", id, hurt+" Opr='const int 5'") }
		before    = func(id int, more string) string { return item("Precondition", id, hurt+" Opr2='const int 5' "+more) }
		or        = "BinaryOperator='Or'"
		one, two  = children(item("Noop", 1, "")), children(item("Noop", 1, ""), item("Noop", 2, ""))
		not       = func(id int, child string) string {
			return below(condition, item("DecoratorNot", id, "", children(child)))
		}
	)
	for name, c := range map[string]struct {
		versions     []int
		old, present string
	}{
		"nothing old": {[]int{0, 1, 2, 3, 4}, item("Selector", 0, "", two), item("Selector", 0, "", two)},
		"a reference by file name": {[]int{0, 1, 2, 3},
			item("ReferencedBehavior", 0, `ReferenceFilename='.\Sound.xml'`), item("ReferencedBehavior", 0, `ReferenceBehavior='const string "sound"'`)},
		"enter and exit actions": {[]int{0, 1},
			item("Wait", 0, "EnterAction="+shout+" ExitAction="+count),
			item("Wait", 0, "", item("Precondition", 1, "Opl="+shout), item("Effector", 2, "Phase='Both' Opl="+count))},
		"unset actions": {[]int{1}, item("Wait", 0, `EnterAction='""' ExitAction=''`), item("Wait", 0, "")},
		"predicates on an action": {[]int{0, 1},
			item("Action", 0, "Method="+shout, predicate(1, ""), predicate(2, or)), item("Action", 0, "Method="+shout, before(1, ""), before(2, or))},
		"an enter action does not answer a predicate": {[]int{1},
			item("Action", 0, "Method="+shout+" EnterAction="+count, predicate(1, or)),
			item("Action", 0, "Method="+shout, item("Precondition", 2, "Operator='Invalid' Opl="+count), before(1, ""))},
		"a predicate on a selector": {[]int{0, 1}, item("SelectorStochastic", 0, "", predicate(3, or), two), item("SelectorStochastic", 0, "", not(4, test(3)), two)},
		"predicates on a sequence": {[]int{1},
			item("Sequence", 0, "", predicate(3, ""), predicate(4, ""), predicate(5, "BinaryOperator='And:1'"), predicate(6, or), predicate(7, "Enable='false'"), two),
			item("Sequence", 0, "", not(10, item("Or", 9, "", below("Conditions", item("And", 8, "", below("Conditions", test(3), test(4), test(5))), test(6)))), two)},
		"a signal": {[]int{1}, item("WaitforSignal", 0, "", predicate(2, ""), one), item("WaitforSignal", 0, "", below(condition, test(2)), one)},
		"a reset":  {[]int{1}, item("DecoratorCountLimit", 0, "", predicate(2, ""), one), item("DecoratorCountLimit", 0, "", below(condition, test(2)), one)},
		"old elements and connectors": {[]int{0, 3, 4, 5},
			item("Sequence", 0, "", strings.ReplaceAll(before(3, ""), "Attachment", "Event"), item("Noop", 1, ""), below("Gone", item("Noop", 2, ""))),
			item("Sequence", 0, "", before(3, ""), two)},
		"numbered choices and bare variables": {[]int{0, 4, 5}, item("Condition", 0, "Operator='Less:3' Opl='int hp' Opr='const int 5'"), test(0)},
		"no ids":                              {[]int{0}, strings.ReplaceAll(item("Sequence", 7, "", children(item("Noop", 7, ""), item("Noop", 7, ""))), ` Id="7"`, ""), item("Sequence", 0, "", two)},
	} {
		t.Run(name, func(t *testing.T) {
			want := exportOf(t, town(folder{townTree: treeOf(5, c.present)}).write(t))
			for _, version := range c.versions {
				old := strings.Replace(treeOf(version, c.old), ` Version="0"`, "", 1)
				dir := town(folder{townTree: old}).write(t)
				if diff := cmp.Diff(want, exportOf(t, dir)); diff != "" || folderAt(dir)[townTree] != old {
					t.Errorf("version %d is rewritten, or differs:\n%s", version, diff)
				}
				cli(t, "upgrade", dir).expect(t, statusFine, "upgraded", "")
				if diff := cmp.Diff(want, exportOf(t, dir)); diff != "" || version < 5 && folderAt(dir)[townTree+".bak"] != old {
					t.Errorf("version %d has no backup, or differs once it is upgraded:\n%s", version, diff)
				}
			}
		})
	}
}

func TestAnOldPrefabReachesItsInstances(t *testing.T) {
	flee := func(more string, content ...string) string {
		return item("WaitforSignal", 0, more, append(content, item("Predicate", 1, "Opl='int hp' Opr='const int 5'"))...)
	}
	link := "PrefabName='../Prefabs/flee' PrefabNodeId='0'"
	for _, instance := range []string{item("WaitforSignal", 0, link), flee(link + " Enable='true'")} {
		export := exportOf(t, town(folder{townTree: treeOf(1, instance), "Prefabs/flee.xml": treeOf(1, flee(""))}).write(t))["main.xml"]
		if strings.Count(export, `class="Condition"`) != 1 {
			t.Errorf("the export does not have the one condition:\n%s", export)
		}
	}
}

func TestUpgradeSaysWhatItDoes(t *testing.T) {
	dir := town(folder{townTree: treeOf(4, calling(0, "Shout()")), "ai/other.xml": treeOf(2, calling(0, "Count()")), "ai/torn.xml": "<Behavior>"}).write(t)
	cli(t, "upgrade", dir, "--dry-run").expect(t, statusProblems, "2 files would be upgraded", "torn.xml")
	replaceIn(t, filepath.Join(dir, "ai/torn.xml"), "<Behavior>", treeOf(5, item("Noop", 0, "")))
	cli(t, "rename", dir, "town::Guard::Shout", "Yell").expect(t, statusFine, "2 files changed", "kept as main.xml.bak")
	cli(t, "upgrade", dir).expect(t, statusFine, "kept as other.xml.bak\n1 file upgraded", "")
	cli(t, "upgrade", dir).expect(t, statusFine, "0 files upgraded", "")
}
