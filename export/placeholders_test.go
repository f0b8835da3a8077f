package export_test

import (
	"testing"

	"github.com/espalier-bt/espalier/export"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/testdata/declare"
	"github.com/espalier-bt/espalier/workspace"
)

func withPlaceholder(t *testing.T, method string) *workspace.Workspace {
	return example(t, metaFile, `<Method Name="`+method+`"`, `<Method Name="`+method+`" IsPlaceholder="true"`)
}

func TestATreeThatNeedsAPlaceholderIsHeldBack(t *testing.T) {
	w := withPlaceholder(t, "Search")
	expect(t, w.Check().Error(), "")
	must(export.Tree(must(w.Tree("investigate"))(t)))(t) // the preview

	job := must(export.Prepare(w, export.Options{}))(t)
	expect(t, job.Placeholders(), []string{"Guard::Search"})
	expect(t, job.HeldBack(), []string{"guard", "investigate"})
	result := must(job.Write(t.Context(), nil))(t)
	expect(t, result.Exported, []string{"gatekeeper"})
	holds(t, result.Problems.Error(),
		"the tree investigate needs the placeholder Guard::Search", "Method: Guard::Search is a placeholder, which the game does not have yet")

	result = run(t, w, export.Options{AllowPlaceholders: true})
	expect(t, result.Exported, w.Trees())
	expect(t, []int{len(result.Problems), len(result.Notices)}, []int{0, 2})

	must(0, w.Types().MarkImplemented("Guard::Search"))(t)
	expect(t, run(t, w, export.Options{}).Exported, w.Trees())
}

func TestPlaceholdersDoNotStopGoCode(t *testing.T) {
	w := withPlaceholder(t, "Search")
	expect(t, run(t, w, export.Options{Formats: []export.Format{export.Go}}).Problems.Error(), "")
	result := run(t, w, export.Options{Dir: t.TempDir(), Formats: []export.Format{export.XML, export.Go}})
	expect(t, result.Skipped, []string{"guard", "investigate"})
	holds(t, goFiles(t, result.GoDir)["guard_agent.go"], "Search(speed float32)")
}

func TestPlaceholdersCountWhereverTheyAreExported(t *testing.T) {
	const shoot = `<nodes><node Name="Shoot" Kind="Action" IsPlaceholder="true" /></nodes></meta>`
	w := example(t, metaFile, "</meta>", shoot)
	must(0, declare.Method(w, "Guard", "Ready", "bool"))(t)
	d := must(w.CreateTree("fresh", "Guard"))(t)
	add := func(class string, parent *workspace.Node) *workspace.Node {
		return must(d.Insert(w.Meta().Class(class), workspace.Place{Target: parent}))(t)
	}
	needs := func(names ...string) {
		t.Helper()
		job := must(export.Prepare(w, export.Options{Trees: []string{"fresh"}}))(t)
		expect(t, errorsIn(d.Check()).Error(), "")
		expect(t, job.Placeholders(), names)
	}
	top := add("Sequence", d.Root())
	add("Noop", top)
	needs()
	custom := add("Custom.Shoot", top)
	needs("Shoot")
	condition := must(d.Attach(custom, meta.ClassNamed("Precondition")))(t)
	must(0, d.Set(condition, "Opl", "Self.Guard::Ready()"))(t)
	must(0, d.Set(condition, "Opr2", "const bool true"))(t)
	needs("Guard::Ready", "Shoot")
	must(0, d.SetEnabled(custom, false))(t)
	needs()
}
