package editor

import (
	"context"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/internal/chore"
	"github.com/espalier-bt/espalier/editor/internal/crash"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export"
)

// exports is the state of the export that is under way, if one is.
type exports struct {
	preparing *chore.Chore
	// cancel is nil while there is none. ended is closed when the latest has stopped writing.
	cancel context.CancelFunc
	ended  chan struct{}
}

// export exports the whole workspace as it stands.
func (e *editor) export() { e.exportWith(export.Options{}) }

func (e *editor) exportTrees(trees []string) { e.exportWith(export.Options{Trees: trees}) }

func (e *editor) exportWith(options export.Options) {
	e.whenCurrent(func() {
		if e.refusesToExport(options.Trees) {
			return
		}
		e.prepare(options, func(job *export.Job, err error) {
			switch {
			case err != nil:
				e.host.Tell(tr.T("Nothing was exported"), tr.Error(err))
			case len(job.Placeholders()) > 0:
				e.askAboutPlaceholders(job, options)
			default:
				e.write(job, e.reportExport)
			}
		})
	})
}

// exportSaved exports all that is saved, since a prefab or a type reaches other trees than those just saved.
// It asks nothing and opens no dialog.
func (e *editor) exportSaved() {
	w := e.desk.Workspace()
	trees := slices.DeleteFunc(w.Trees(), func(name string) bool {
		doc, err := w.Tree(name)
		return err == nil && doc.Modified()
	})
	if len(trees) == 0 {
		return
	}
	e.prepare(export.Options{Trees: trees}, func(job *export.Job, err error) {
		if e.desk.Report(err) {
			e.write(job, e.mentionExport)
		}
	})
}

// prepare converts the trees in slices, and starts again if they are edited meanwhile.
func (e *editor) prepare(options export.Options, then func(*export.Job, error)) {
	e.exports.preparing.Stop()
	p, err := export.Begin(e.desk.Workspace(), options)
	if err != nil {
		then(nil, err)
		return
	}
	version := e.desk.Version()
	e.exports.preparing = e.desk.Chores.Start(p.Steps(), func(i int) {
		if version == e.desk.Version() {
			p.Step(i)
		}
	}, func() {
		if e.status.HideProgress(); version == e.desk.Version() {
			then(p.Job(), nil)
		} else {
			e.prepare(options, then)
			e.exports.preparing.Finish()
		}
	})
	if e.exports.preparing.Running() {
		e.status.Say(tr.T("Exporting…"))
		e.status.ShowProgress(0, p.Steps(), e.cancelExport)
	}
}

func (e *editor) exporting() bool { return e.exports.preparing.Running() || e.exports.cancel != nil }

func (e *editor) cancelExport() {
	if e.exports.preparing.Stop(); e.exports.cancel != nil {
		e.exports.cancel()
		return
	}
	e.status.HideProgress()
	e.status.Say(tr.T("Nothing was exported"))
	e.controls.update()
}

func (e *editor) askAboutPlaceholders(job *export.Job, options export.Options) {
	options.AllowPlaceholders = true
	without := tr.T("Export the Others")
	if !job.HasTrees() {
		without = tr.T("Export Only the Types")
	}
	e.host.Ask(kit.Dialog{
		Title: tr.T("Some trees use placeholders"),
		Text: strings.Join([]string{
			tr.T("The game does not have these yet: %s", strings.Join(job.Placeholders(), ", ")),
			tr.T("Until it has, it cannot load these trees: %s", strings.Join(job.HeldBack(), ", ")),
		}, "\n\n"),
		Answers: []kit.Answer{
			answer(without, func() { e.write(job, e.reportExport) }),
			answer(tr.T("Export Anyway"), func() { e.exportWith(options) }),
			kit.Cancel(),
		},
	})
}

// write writes the files in the background, after any earlier export, whose files must not replace these.
func (e *editor) write(job *export.Job, report func(result export.Result, heldBack []string)) {
	ctx, cancel := context.WithCancel(context.Background())
	earlier, cancelEarlier, ended := e.exports.ended, e.exports.cancel, make(chan struct{})
	e.exports.ended, e.exports.cancel = ended, func() {
		if cancel(); cancelEarlier != nil {
			cancelEarlier()
		}
	}
	e.controls.update()
	e.status.Say(tr.T("Exporting…"))
	e.status.ShowProgress(0, 1, e.cancelExport)
	progress := throttled(func(done, total int) { e.status.ShowProgress(done, total, e.cancelExport) })
	e.writing.Go(func() {
		defer crash.Guard()
		defer close(ended)
		defer cancel()
		if earlier != nil {
			<-earlier
		}
		result, err := job.Write(ctx, func(done, total int, _ string) { progress(done, total) })
		fyne.Do(func() {
			if e.status.HideProgress(); e.exports.ended == ended {
				e.exports.cancel = nil
			}
			if e.controls.update(); err != nil {
				e.status.Say(tr.T("The export was cancelled after %s", tr.N("%d tree", "%d trees", len(result.Exported))))
			} else {
				report(result, job.HeldBack())
			}
		})
	})
}
