package editor

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

// saveFailed asks about the conflicts that stopped a save, or else says what did. Either may lead to another try.
func (e *editor) saveFailed(docs []desk.File, failure error, retry func()) {
	problems := diag.From(failure, "")
	if workspace.IsConflict(failure) {
		e.refresh()
		matters := func(c workspace.Conflict) bool {
			return slices.ContainsFunc(problems, func(p diag.Diagnostic) bool { return p.File == c.Path })
		}
		if slices.ContainsFunc(e.desk.Workspace().Conflicts(), matters) {
			e.askAboutConflicts(matters, retry)
			return
		}
	}
	title, comfort := tr.T("%s could not be saved", docs[0].Name()), tr.T("Your changes are still here, and the file is as it was.")
	if len(docs) > 1 {
		title, comfort = tr.T("Nothing could be saved"), tr.T("These files are saved together or not at all. Your changes are still here.")
	}
	e.host.Ask(kit.Dialog{
		Title: title, Text: comfort + "\n\n" + byCause(problems, e.desk.Workspace().Dir()),
		Answers: []kit.Answer{answer(tr.T("Try Again"), retry), kit.Cancel()},
	})
}

// tellRecovered says what has become of a save that a crash or a kill cut short.
func (e *editor) tellRecovered() {
	w := e.desk.Workspace()
	if notices := w.Recovered(); len(notices) > 0 {
		e.host.Tell(tr.T("The workspace is in order again"), byCause(notices, w.Dir()))
	}
}

// byCause words each cause once, above the files that have it.
func byCause(problems diag.List, dir string) string {
	var causes []string
	files := map[string]string{}
	for _, p := range problems {
		cause := tr.Problem(p)
		if !slices.Contains(causes, cause) {
			causes = append(causes, cause)
		}
		if below, err := filepath.Rel(dir, p.File); err != nil || !filepath.IsLocal(below) {
			files[cause] += "\n• " + p.File
		} else if below != "." {
			files[cause] += "\n• " + below
		}
	}
	for i, cause := range causes {
		causes[i] = capitalised(cause) + files[cause]
	}
	return strings.Join(causes, "\n\n")
}

func capitalised(text string) string {
	letters := []rune(text)
	first := min(1, len(letters))
	return strings.ToUpper(string(letters[:first])) + string(letters[first:])
}
