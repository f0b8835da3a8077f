package workspace_test

import (
	"errors"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/espalier-bt/espalier/workspace"
)

func TestANewShapeOfAPrefabReachesClosedTreesAndSparesOverrides(t *testing.T) {
	noIDs := regexp.MustCompile(`\d+`)
	drop := func(_ *workspace.Node, err error) error { return err }
	for want, edit := range map[string]func(flee *workspace.Document) error{
		"Sequence[Precondition](DecoratorNot(Noop) Wait)": func(f *workspace.Document) error { return f.Move(f.Node(3), at(f, workspace.Before, 2)) },
		"Selector[Precondition](Wait DecoratorNot(Noop))": func(f *workspace.Document) error { return drop(f.ChangeClass(f.Node(0), class("Selector"))) },
		"Sequence[Precondition](DecoratorLog(Wait) DecoratorNot(Noop))": func(f *workspace.Document) error {
			return drop(f.Insert(class("DecoratorLog"), at(f, workspace.AsParent, 2)))
		},
		"DecoratorLog(Sequence[Precondition](Wait DecoratorNot(Noop)))": func(f *workspace.Document) error {
			return drop(f.Insert(class("DecoratorLog"), at(f, workspace.AsParent, 0)))
		},
		"True": func(f *workspace.Document) error {
			return errors.Join(f.Delete(f.Node(0)), drop(f.Insert(class("True"), workspace.Place{Target: f.Root()})))
		},
	} {
		d := open(t, twice, prefabs)
		ok(t, errors.Join(d.Set(d.Node(2), "Time", "const float 9"), d.Save()))
		before := read(t, d.Path())
		flee := must(must(workspace.Open(d.Workspace().Path()))(t).Prefab("flee"))(t)
		ok(t, edit(flee))
		saveAll(t, flee.Workspace())

		instances := reopen(t, d).Top().Children()
		equal(t, noIDs.ReplaceAllString(shape(instances[0])+shape(instances[1]), ""), want+want)
		if overrides := instances[0].Overrides(); want != "True" {
			equal(t, len(overrides) == 1 && overrides[0].Settings().Text("Time") == "const float 9", true)
			ok(t, flee.Undo())
			equal(t, withoutMarks(string(must(flee.Workspace().Tree("main"))(t).Bytes())), withoutMarks(before))
		}
	}
}

func TestADeletionInAPrefabReachesBelowAnOverriddenNode(t *testing.T) {
	d := open(t, twice, prefabs)
	must(d.Insert(class("End"), at(d, workspace.AsChild, 7)))(t)
	flee := prefab(t, d, "flee")
	ok(t, flee.Delete(flee.Node(2)))
	saveAll(t, d.Workspace())
	d = reopen(t, d)
	equal(t, len(d.Node(7).Children()) == 2 && !d.Check().HasErrors(), true)
}

func TestAnAdditionToAPrefabRewritesNoTree(t *testing.T) {
	d := open(t, twice, prefabs)
	ok(t, errors.Join(d.Set(d.Node(2), "Time", "const float 9"), d.Save()))
	flee := prefab(t, d, "flee")
	must(flee.Insert(class("End"), at(flee, workspace.Before, 2)))(t)
	ok(t, flee.Delete(flee.Node(3)))
	equal(t, d.Modified() || len(d.Node(7).Children()) != 2, false)
}

func TestInstancesLoadAsTheyWereAfterAnyChangeOfShape(t *testing.T) {
	seed(t)
	rapid.Check(t, func(r *rapid.T) {
		d := open(t, twice, prefabs)
		flee := prefab(r, d, "flee")
		for range rapid.IntRange(1, 12).Draw(r, "steps") {
			doc := pick(r, d, flee)
			n, kind := someNode(r, doc), class(pick(r, "Sequence", "Selector", "DecoratorLog"))
			place := workspace.Place{Target: someNode(r, doc), Where: pick(r, workspace.AsChild, workspace.Before, workspace.AsParent)}
			_ = pick(r, // a refusal is one more step
				func() error { return doc.Move(n, place) },
				func() error { return doc.SetEnabled(n, false) },
				func() error { _, err := doc.Insert(kind, place); return err },
				func() error { _, err := doc.ChangeClass(n, kind); return err },
				func() error {
					if n == flee.Top() {
						return nil // which leaves the instances with nothing to follow
					}
					return doc.Delete(n)
				},
			)()
		}
		saveAll(r, d.Workspace())
		loaded := reopen(r, d)
		if diff := cmp.Diff(model(d), model(loaded)); diff != "" || strings.Contains(brief(loaded.Check()), "missing-prefab") {
			r.Fatalf("%s (-edited +loaded):\n%s", brief(loaded.Check()), diff)
		}
	})
}
