package editor

import (
	"os"
	"path"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/internal/crash"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/export/graph/cards"
	"github.com/espalier-bt/espalier/export/picture"
	"github.com/espalier-bt/espalier/workspace"
)

func (e *editor) askPicture(doc *workspace.Document) {
	file := e.newSaveField(path.Base(doc.Name()) + ".png")
	endings, palettes := []string{".png", ".svg"}, []graph.Palette{look.Palette(), graph.Light(), graph.Dark()}
	format := e.host.NewChooser([]string{"PNG", "SVG"}, 0, func(i int) {
		file.SetText(strings.TrimSuffix(file.path(), filepath.Ext(file.path())) + endings[i])
	})
	style := picture.Style{Palette: palettes[0], Scale: picture.DefaultScale}
	colours := e.host.NewChooser([]string{tr.T("As the window"), tr.T("Light"), tr.T("Dark")}, 0, func(i int) { style.Palette = palettes[i] })
	save := func() error {
		target := file.path()
		if err := picture.CheckPath(target); err != nil {
			return err
		}
		target = e.fromWorkspace(target)
		e.confirmReplacing(target, func() { e.savePicture(doc, target, style) })
		return nil
	}
	e.host.Ask(kit.Dialog{
		Title: tr.T("Save a picture of %s", doc.Name()), Entry: file.Entry, Answers: []kit.Answer{{Label: tr.T("Save"), Do: save}, kit.Cancel()},
		Body: kit.Down(6, kit.Labelled(tr.T("File"), file.row), kit.Labelled(tr.T("Format"), format), kit.Labelled(tr.T("Theme"), colours)),
	})
	file.Refresh()
}

func (e *editor) confirmReplacing(file string, then func()) {
	if _, err := os.Lstat(file); err != nil {
		then()
		return
	}
	e.host.Ask(kit.Dialog{Title: tr.T("Replace %s?", filepath.Base(file)), Text: file, Answers: []kit.Answer{answer(tr.T("Replace"), then), kit.Cancel()}})
}

func (e *editor) savePicture(doc *workspace.Document, file string, style picture.Style) {
	model := cards.Model(doc, doc.Check(), tr.Key)
	model.Flow = e.flow()
	e.status.Say(tr.T("Drawing…"))
	e.writing.Go(func() {
		defer crash.Guard()
		err := picture.Save(file, model, style)
		fyne.Do(func() {
			if err != nil {
				e.status.Say("")
				e.host.Tell(tr.T("The picture could not be saved"), tr.Error(err))
			} else {
				e.status.Praise(tr.T("Saved %s", file))
			}
		})
	})
}
