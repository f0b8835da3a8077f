package workspace_test

import (
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/workspace"
)

func TestOnlyKnownStrangersArePassedOverInSilence(t *testing.T) {
	sound := strings.ReplaceAll(tree(noop), "'", `"`)
	rooted := func(name string) string {
		return strings.NewReplacer("<Behavior", "<"+name, "</Behavior", "</"+name).Replace(sound)
	}
	for _, c := range []struct{ name, content, code string }{
		{"a.xml", rooted("Behaviour"), "not-a-tree"},
		{"a.xml", rooted("behavior"), "not-a-tree"},
		{"a.xml", "\x93\x01<q\xf7 \x8e>\x02", "malformed-xml"},
		{"a.xml", "<notes />", "unknown-file"},
		{"a.xml", "<!--" + strings.Repeat(" ", 3000) + "--><behavior />", ""},
		{"a.xml", `<behavior name="a"><node class="Noop" /></behavior>`, ""},
		{"a.xml", `<metas version="5" />`, ""},
		{"behaviors.dbg.xml", "<anything />", ""},
		{"a.xml.meta", "guid: 1", ""},
	} {
		code := ""
		for _, problem := range must(workspace.Open(project(t, files{"trees/" + c.name: c.content})))(t).Check() {
			code += problem.Code
			refused(t, problem, c.name)
		}
		equal(t, code, c.code)
	}
}
