package editor

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/recent"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/workspace"
)

func (e *editor) askSettings() {
	s := e.desk.Workspace().Settings()
	name, goPackage := e.host.NewEntry(""), e.host.NewEntry(tr.T("Named after its folder"))
	name.SetText(s.Name)
	goPackage.SetText(s.GoPackage)
	source, exports := e.newPathField("", s.Folder, e.browseNearby), e.newPathField("", s.Export, e.browseNearby)
	goFolder := e.newPathField(tr.T("Beside the workspace file"), s.GoFolder, e.browseNearby)
	apply := func() error {
		s.Name, s.GoPackage = strings.TrimSpace(name.Text), strings.TrimSpace(goPackage.Text)
		s.Folder, s.Export, s.GoFolder = source.path(), exports.path(), goFolder.path()
		return e.configure(s)
	}
	e.host.Ask(kit.Dialog{
		Title: tr.T("Workspace settings"), Text: tr.T("The team shares these, in %s. Folders are relative to that file.", filepath.Base(e.desk.Workspace().Path())),
		Body: kit.Down(6,
			kit.Labelled(tr.T("Name"), name),
			kit.Labelled(tr.T("Game language"), e.languageChooser(&s.Language)),
			kit.Labelled(tr.T("Trees' folder"), source.row),
			kit.Labelled(tr.T("Export folder"), exports.row),
			kit.Labelled(tr.T("Export as"), kit.Across(8, e.host.NewSwitch("XML", &s.XML), e.host.NewSwitch("BSON", &s.BSON), e.host.NewSwitch(tr.T("Go code"), &s.Go))),
			kit.Labelled("", kit.Across(0, e.host.NewSwitch(tr.T("Export on every save"), &s.ExportOnSave))),
			kit.Labelled(tr.T("Go folder"), goFolder.row),
			kit.Labelled(tr.T("Go package"), goPackage),
		),
		Entry: name, More: []*kit.Entry{source.Entry, exports.Entry, goFolder.Entry, goPackage},
		Answers: []kit.Answer{{Label: tr.T("Apply"), Do: apply}, kit.Cancel()},
	})
}

// languageChooser also offers the workspace's own language, which a fork of behaviac may have given it.
func (e *editor) languageChooser(language *string) *kit.Button {
	languages := workspace.Languages()
	if !slices.Contains(languages, *language) {
		languages = append(languages, *language)
	}
	known := map[string]string{workspace.LanguageGo: "Go (Espalier)", "cpp": "C++ (behaviac)", "cs": "C# (behaviac)"}
	names := slices.Clone(languages)
	for i, tag := range languages {
		if name, ok := known[tag]; ok {
			names[i] = name
		}
	}
	return e.host.NewChooser(names, slices.Index(languages, *language), func(i int) { *language = languages[i] })
}

func (e *editor) configure(s workspace.Settings) error {
	w := e.desk.Workspace()
	if !s.NeedsReopening(w.Settings()) {
		err := w.Configure(s)
		if err == nil {
			e.welcome = nil
			e.desk.Recheck()
			e.sayWithUpgrades("")
			e.desk.Report(recent.Remember(w))
		}
		return err
	}
	if err := w.CheckSettings(s); err != nil {
		return err
	}
	// Written only once unsaved work is seen to, since the user may yet cancel.
	e.secure(e.desk.Unsaved(), func() {
		if e.desk.Report(w.Configure(s)) {
			e.sayWithUpgrades("")
			e.leaveFor(func() (*workspace.Workspace, error) { return workspace.Open(w.Path()) }, "")
		}
	})
	return nil
}
