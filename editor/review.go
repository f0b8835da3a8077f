package editor

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/review"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

const mergeConflict = "merge-conflict"

func (e *editor) makeReview() {
	e.review = review.New(e.host, e.desk, e.stage)
	e.review.OnNews = e.status.Say
	e.review.OnSave = func() { e.save(e.desk.SavedWith(e.desk.ActiveFile()), nil) }
}

func (e *editor) besideReview(middle fyne.CanvasObject) fyne.CanvasObject {
	return e.split("review", container.NewHSplit(middle, e.review.Container), 0.68)
}

func (e *editor) updateReview() {
	if e.review.Update() {
		e.splits["review"].Refresh()
	}
}

func (e *editor) reviewMenu(c *controls) {
	r := e.review
	when := func(can func() bool) func(*kit.Face) { return func(face *kit.Face) { face.Disabled = !can() } }
	c.addMenu(tr.T("Review"),
		&command{label: tr.T("Compare with the Saved File"), shortcut: ctrlShift(fyne.KeyC), face: e.needsTab, run: r.CompareWithSaved},
		&command{label: tr.T("Compare with a Git Revision…"), shortcut: ctrlShift(fyne.KeyL), face: e.needsTab, run: r.OfferRevisions},
		&command{label: tr.T("Stop Comparing"), face: when(r.Comparing), run: r.StopComparing},
		nil,
		&command{label: tr.T("Next Difference or Conflict"), shortcut: ctrl(fyne.KeyJ), face: when(r.CanStep), run: func() { r.Step(1) }},
		&command{label: tr.T("Previous Difference or Conflict"), shortcut: ctrlShift(fyne.KeyJ), face: when(r.CanStep), run: func() { r.Step(-1) }},
		nil,
		&command{label: tr.T("Go to Merge Conflicts"), run: e.goToConflicts},
		&command{label: tr.T("Take Ours Here"), face: when(r.AtConflict), run: func() { r.SettleCurrent(workspace.Ours) }},
		&command{label: tr.T("Take Theirs Here"), face: when(r.AtConflict), run: func() { r.SettleCurrent(workspace.Theirs) }},
		&command{label: tr.T("Take All of Ours"), face: when(r.HasConflicts), run: func() { r.SettleAll(workspace.Ours) }},
		&command{label: tr.T("Take All of Theirs"), face: when(r.HasConflicts), run: func() { r.SettleAll(workspace.Theirs) }})
}

func (e *editor) goToConflicts() {
	if files := e.review.ConflictedFiles(); len(files) == 0 {
		e.status.Say(tr.T("No file has merge conflicts"))
	} else {
		e.review.ShowConflicts(files[0])
		e.status.Say(tr.T("Merge conflicts in: %s", names(files)))
	}
}

// conflictsUnder lists the conflicted files on which some trees rest: the meta, themselves, and the prefabs and trees that they use.
func (e *editor) conflictsUnder(trees []string) []desk.File {
	files := e.review.ConflictedFiles()
	if len(files) == 0 {
		return nil
	}
	used := map[*workspace.Document]bool{}
	usesPrefab := false
	for trees = slices.Clone(trees); len(trees) > 0; trees = trees[1:] {
		doc, err := e.desk.Workspace().Tree(trees[0])
		if err != nil || used[doc] {
			continue
		}
		used[doc] = true
		usesPrefab = usesPrefab || slices.ContainsFunc(doc.Check(), func(p diag.Diagnostic) bool { return p.Code == mergeConflict && p.Node.ID == workspace.RootID })
		for n := range doc.Root().All() {
			if name := n.Reference(); name != "" {
				trees = append(trees, name)
			}
		}
	}
	return slices.DeleteFunc(files, func(f desk.File) bool {
		doc, isDocument := f.(*workspace.Document)
		return isDocument && !used[doc] && (!doc.IsPrefab() || !usesPrefab)
	})
}

// refusesToExport leads to the conflicts that stand in the way, if any do. No trees stands for all.
func (e *editor) refusesToExport(trees []string) bool {
	files := e.review.ConflictedFiles()
	if len(trees) > 0 {
		files = e.conflictsUnder(trees)
	}
	if len(files) > 0 {
		e.review.ShowConflicts(files[0])
		e.status.Complain(tr.T("Nothing was exported. First settle the merge conflicts in: %s", names(files)))
	}
	return len(files) > 0
}

// refusesToRun is like [editor.refusesToExport], for the preview.
func (e *editor) refusesToRun(doc *workspace.Document) bool {
	files := e.conflictsUnder([]string{doc.Name()})
	if len(files) > 0 {
		e.debugger.Pause()
		e.review.ShowConflicts(files[0])
		e.status.Complain(tr.T("%s cannot run. First settle the merge conflicts in: %s", doc.Name(), names(files)))
	}
	return len(files) > 0
}

// mentionConflicts says so if files that came from the disk have left the workspace with merge conflicts.
func (e *editor) mentionConflicts(news workspace.News) {
	if len(news.Changed)+len(news.Added) == 0 && !news.Meta || len(news.Broken) > 0 || news.MetaFailure != nil {
		return
	}
	if files := e.review.ConflictedFiles(); len(files) > 0 {
		e.status.Complain(tr.T("Merge conflicts in: %s", names(files)))
	}
}
