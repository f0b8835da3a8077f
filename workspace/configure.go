package workspace

import (
	"go/token"
	"path/filepath"
	"slices"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/limit"
	"github.com/espalier-bt/espalier/meta/xmlfile"
	"github.com/espalier-bt/espalier/workspace/internal/journal"
	"github.com/espalier-bt/espalier/workspace/internal/upgrade"
)

// Languages lists the languages that a workspace can be given.
func Languages() []string { return []string{LanguageGo, defaultLanguage, "cs"} }

// NeedsReopening reports whether a workspace must be opened again for a change to these settings to take effect.
func (s Settings) NeedsReopening(old Settings) bool {
	return s.Folder != old.Folder || s.Language != old.Language || s.IntegerTime != old.IntegerTime
}

// CheckSettings says why the workspace cannot have the given settings, or returns nil.
func (w *Workspace) CheckSettings(s Settings) error {
	source := resolve(w.Dir(), s.Folder)
	below, err := filepath.Rel(source, resolve(w.Dir(), s.Export))
	switch {
	case s.Name == "":
		return diag.Say("the workspace needs a name")
	case s.Folder == "" || s.Export == "":
		return diag.Say("the folder needs a name")
	case s.Folder != w.settings.Folder && !isDir(source):
		return diag.Say("the source folder %s does not exist", source)
	case err == nil && filepath.IsLocal(below):
		return diag.Say("the export folder %s lies in the source folder %s", s.Export, s.Folder)
	case s.Language != w.settings.Language && !slices.Contains(Languages(), s.Language):
		return diag.Say("%q is not a language of workspaces", s.Language)
	case !s.XML && !s.BSON:
		return diag.Say("trees must be exported as XML, BSON or both")
	case s.GoPackage != "" && !token.IsIdentifier(s.GoPackage):
		return diag.Say("%q cannot be the name of a Go package", s.GoPackage)
	}
	return nil
}

// Configure writes settings to the workspace file, and keeps whatever else that now holds.
// They take effect at once, unless they [Settings.NeedsReopening].
func (w *Workspace) Configure(s Settings) error {
	if err := w.CheckSettings(s); err != nil {
		return err
	}
	return w.rewrite(s, nil)
}

// rewrite writes the workspace file in its present form, with the settings and what more changes, which may be nil.
func (w *Workspace) rewrite(s Settings, more func(root *xmlfile.Element)) error {
	data, err := limit.ReadFile(w.path)
	if err != nil {
		return diag.From(err, w.path)
	}
	file, err := xmlfile.Parse(w.path, data)
	if err != nil {
		return err
	}
	if held := w.settingsOf(file.Root); held != w.settings && held != s {
		return diag.Diagnostic{
			File: w.path, Message: diag.Say("the file was changed by another program since it was opened"), Fix: diag.Say("open the workspace again"),
		}
	}
	wasOld := upgrade.Workspace(file.Root)
	if file = file.With(s.element(file.Root)); more != nil {
		more(file.Root)
	}
	draft := draftSave{[]journal.Change{{Path: w.path, Was: data, Data: file.Bytes()}}, func() {
		if !s.NeedsReopening(w.settings) {
			w.file, w.settings = file, s
		}
	}}
	if wasOld {
		draft = w.withBackup(draft, w.path, data)
	}
	if err = w.commit(draft.changes...); err == nil {
		draft.saved()
	}
	return err
}
