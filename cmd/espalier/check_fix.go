package main

import (
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

// fixAll mends prefabs first, since trees follow them. It saves nothing.
func fixAll(w *workspace.Workspace, wanted func(diag.Diagnostic) bool) (fixed []workspace.Mended, failures diag.List) {
	w.CheckAcross() // loads every document
	documents := w.Documents()
	trees := slices.DeleteFunc(slices.Clone(documents), (*workspace.Document).IsPrefab)
	prefabs := slices.DeleteFunc(documents, func(d *workspace.Document) bool { return !d.IsPrefab() })
	// A tree's fix may depend on one in the tree that it runs.
	for queue, before := append(prefabs, trees...), -1; before < len(fixed); {
		before = len(fixed)
		queue = slices.DeleteFunc(queue, func(d *workspace.Document) bool {
			mended, err := d.Mend(wanted)
			fixed, failures = append(fixed, mended...), append(failures, diag.From(err, d.Path())...)
			return err != nil || len(mended) > 0
		})
	}
	return fixed, failures
}

func countFixable(w *workspace.Workspace, problems diag.List) (fixable int) {
	documents := map[string]*workspace.Document{}
	for _, d := range w.Documents() {
		documents[d.Path()] = d
	}
	for _, problem := range problems {
		if d := documents[problem.File]; d != nil {
			if _, ok := d.Remedy(problem); ok {
				fixable++
			}
		}
	}
	return fixable
}

func silencedIn(w *workspace.Workspace) diag.List {
	silenced := w.CheckAcross().Silenced
	for _, d := range w.Documents() {
		silenced = append(silenced, d.Silenced()...)
	}
	return silenced
}

func printExplanation(c *console, code string) error {
	text, ok := workspace.Explain(code)
	switch {
	case !ok:
		missing := diag.Suggest(diag.Say("there is no explanation of %s", code), code, workspace.Explained())
		return diag.Say("%s; docs/checks.md lists all codes, and these have one: %s", missing, strings.Join(workspace.Explained(), ", "))
	case c.json:
		c.printJSON(struct {
			Code        string    `json:"code"`
			Explanation diag.Text `json:"explanation"`
		}{code, text})
	default:
		c.print("%v", text)
	}
	return nil
}
