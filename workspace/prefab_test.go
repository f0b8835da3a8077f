package workspace_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/workspace"
)

func stub(class, prefab string, id, original int) string {
	return node(fmt.Sprintf(`%s Id='%d' PrefabName='..\prefabs\%s' PrefabNodeId='%d'`, class, id, prefab, original))
}

var (
	prefabs = files{
		"Prefabs/flee.xml":  tree(node("Sequence", node("Precondition "+compare), kids(node("Wait Time='const float 5'"), node("DecoratorNot", kids(noop))))),
		"Prefabs/plain.xml": tree(node("Selector", kids(pair, node("Wait")))),
		"Prefabs/outer.xml": tree(node("Selector Id='20'", kids(stub("Sequence", "flee", 21, 0), node("True Id='22'")))),
	}
	twice = tree(node("Selector Id='1'", kids(stub("Sequence", "flee", 7, 0), stub("Sequence", "flee", 8, 0), node("False Id='3'"))))
)

func TestStubsExpandWithTheDesignersIDs(t *testing.T) {
	d := open(t, twice, prefabs)
	equal(t, shape(d.Root()), "Selector1(Sequence7[Precondition0](Wait2 DecoratorNot11(Noop4)) Sequence8[Precondition5](Wait6 DecoratorNot9(Noop10)) False3)")
	equal(t, d.Node(6).Settings().Text("Time"), "const float 5")
	equal(t, string(d.Bytes()), twice)
}

func TestEditingAnInstanceOverridesOnlyThatNode(t *testing.T) {
	d := open(t, twice, prefabs)
	ok(t, errors.Join(d.Set(d.Node(2), "Time", "const float 9"), d.SetComment(d.Node(10), workspace.Comment{Text: "note"}), d.Save()))
	equal(t, strings.Count(read(t, d.Path()), `HasOwnPrefabData="true"`), 1)

	flee := must(d.Workspace().Prefab("flee"))(t)
	ok(t, errors.Join(flee.Set(flee.Node(2), "Time", "const float 6"), flee.Save()))
	for _, d := range []*workspace.Document{d, reopen(t, d)} {
		equal(t, d.Node(2).Settings().Text("Time"), "const float 9")
		equal(t, d.Node(6).Settings().Text("Time"), "const float 6")
		equal(t, d.Node(10).Comment().Text, "note")
		equal(t, d.Modified(), false)
	}
	ok(t, errors.Join(d.Undo(), d.Undo()))
	equal(t, d.Node(2).Settings().Text("Time"), "const float 6")
	equal(t, string(d.Bytes()), twice)
}

func TestChangingTheChildrenOfAnInstance(t *testing.T) {
	d := open(t, twice, prefabs)
	ok(t, d.Move(d.Node(2), at(d, workspace.After, 3)))
	equal(t, d.Node(2).Prefab().Name, "")
	added := must(d.Insert(class("True"), at(d, workspace.AsChild, 8)))(t)
	equal(t, added.Prefab().Overridden && d.Node(8).Prefab().Overridden && !d.Node(6).Prefab().Overridden, true)
	ok(t, d.Save())
	equal(t, model(reopen(t, d)), model(d))
}

func TestAChangeReachesThroughNestedPrefabs(t *testing.T) {
	d := open(t, tree(stub("Selector", "outer", 50, 20)), prefabs)
	flee := must(d.Workspace().Prefab("flee"))(t)
	must(flee.Insert(class("End"), at(flee, workspace.Before, 2)))(t)
	ok(t, flee.Save())
	equal(t, d.Node(21).Children()[0].Class().Name, "End")
	equal(t, model(d), model(reopen(t, d)))
}

func TestAPrefabThatContainsItselfIsReported(t *testing.T) {
	loop := func(other string) string {
		return tree(node("DecoratorNot Id='0'", kids(stub("DecoratorNot", other, 1, 0))))
	}
	d := open(t, loop("a"), files{"Prefabs/a.xml": loop("b"), "Prefabs/b.xml": loop("a")})
	equal(t, d.Check().HasErrors(), true)
	refused(t, d.Workspace().Check(), "contains itself")
}

func TestAStubWithoutItsPrefabSurvives(t *testing.T) {
	d := open(t, twice)
	refused(t, d.SetEnabled(d.Node(7), false), "prefab")
	ok(t, errors.Join(d.Move(d.Node(7), at(d, workspace.After, 3)), d.Save()))
	write(t, d.Workspace().PrefabDir()+"/flee.xml", prefabs["Prefabs/flee.xml"])
	equal(t, brief(reopen(t, d).Check()), "")
}

func TestInstancesFollowMovesAndLossesInThePrefab(t *testing.T) {
	d := open(t, twice, prefabs)
	flee := must(d.Workspace().Prefab("flee"))(t)
	ok(t, errors.Join(flee.Move(flee.Node(3), at(flee, workspace.Before, 2)), flee.Save()))
	equal(t, model(d), model(reopen(t, d)))
	ok(t, flee.Delete(flee.Node(0)))
	equal(t, brief(d.Check()), "E missing-prefab Sequence; E missing-prefab Sequence")
}

func TestRescanFindsAPrefabThatWasMissing(t *testing.T) {
	d := open(t, twice)
	write(t, d.Workspace().PrefabDir()+"/flee.xml", prefabs["Prefabs/flee.xml"])
	d.Workspace().Rescan()
	equal(t, brief(d.Check()), "")
	equal(t, string(d.Bytes()), twice)
}
