package workspace_test

import (
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/workspace"
)

func TestATaskThatTheGameHasChangedLosesNeitherItsBodyNorItsCallers(t *testing.T) {
	const params = `<Param Name="who" Type="string" /><Param Name="pace" Type="float" />`
	for _, changed := range []string{``, `<Param Name="pace" Type="float" />`, `<Param Name="times" Type="int" />` + params} {
		w := visitors(t)
		write(t, w.MetaPath(), strings.Replace(read(t, w.MetaPath()), params, changed, 1))
		w = must(workspace.Open(w.Path()))(t)
		for name, kept := range map[string][]string{
			"main":     {"visit(string Self.Npc::plan,1.5)"},
			"sub/host": {"string Self.Npc::_$local_task_param_$_0", "float Self.Npc::_$local_task_param_$_1"},
		} {
			d := must(w.Tree(name))(t)
			before := shape(d.Root())
			ok(t, d.SetComment(d.Node(1), workspace.Comment{Text: "look at this"}))
			ok(t, d.Save())
			equal(t, shape(reopen(t, d).Root()), before)
			holds(t, read(t, d.Path()), append(kept, "look at this")...)
		}
		holds(t, w.Check().Error(), "main.xml", "host.xml")
	}
}

// Allocations stand for time, which a busy machine cannot measure.
func TestUndoInAHugeTreeIsExactAndCopiesNoTree(t *testing.T) {
	cost := func(nodes int) float64 {
		branch := node("Sequence", kids(strings.Repeat(node("Wait Time='const float 5'"), 49)))
		d := open(t, tree(node("Sequence", kids(strings.Repeat(branch, nodes/50)))))
		before, branches := string(d.Bytes()), d.Node(0).Children()
		ok(t, d.Set(branches[0].Children()[3], "Time", "const float 7"))
		ok(t, d.Move(branches[0].Children()[0], workspace.Place{Target: branches[1]}))
		ok(t, d.Delete(branches[1]))
		after := string(d.Bytes())
		thrice := func(step func() error) {
			for range 3 {
				ok(t, step())
			}
		}
		thrice(d.Undo)
		equal(t, string(d.Bytes()) == before, true)
		thrice(d.Redo)
		equal(t, string(d.Bytes()) == after && after != before, true)
		return testing.AllocsPerRun(3, func() {
			thrice(d.Undo)
			thrice(d.Redo)
		})
	}
	if small, huge := cost(100), cost(5000); huge > 3*small+100 {
		t.Errorf("undo and redo allocate %v times in 100 nodes, and %v in 5,000", small, huge)
	}
}
