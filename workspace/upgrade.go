package workspace

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/xmlfile"
	"github.com/espalier-bt/espalier/workspace/internal/journal"
	"github.com/espalier-bt/espalier/workspace/internal/upgrade"
)

// An Upgrade is a file of an older behaviac that has been written in its present form.
type Upgrade struct {
	Path string `json:"path"`
	// Backup holds what the file held before. It is empty for a new meta, whose old sources stay as they are.
	Backup string `json:"backup,omitempty"`
}

// Note says what has become of the old version.
func (u Upgrade) Note() diag.Text {
	if u.Backup == "" {
		return diag.Say("the types are kept in this file from now on; the old meta files are unchanged")
	}
	return diag.Say("upgraded from an older behaviac; the old version is kept as %s", filepath.Base(u.Backup))
}

// TakeUpgrades lists the old files that saves have upgraded since it was last called.
func (w *Workspace) TakeUpgrades() (done []Upgrade) {
	done, w.upgrades = w.upgrades, nil
	return done
}

// OldFiles lists the paths that [Workspace.Upgrade] would write.
func (w *Workspace) OldFiles() (paths []string) {
	for _, old := range w.oldFiles() {
		paths = append(paths, old.path)
	}
	return paths
}

// Upgrade saves the meta, trees, prefabs and workspace file that are in an old form, with any
// edits that they have. It goes on after a failure, and lists them all. See [Workspace.TakeUpgrades].
func (w *Workspace) Upgrade() (failures diag.List) {
	for _, old := range w.oldFiles() {
		failures = append(failures, diag.From(old.save(), old.path)...)
	}
	return failures
}

type oldFile struct {
	path string
	save func() error
}

func (w *Workspace) oldFiles() (all []oldFile) {
	if w.metaIsOld() {
		all = append(all, oldFile{w.metaPath, func() error { return w.save(false, &w.types) }})
	}
	for _, d := range w.readable() {
		if d.isOld() {
			all = append(all, oldFile{d.path, func() error { return w.save(false, d) }})
		}
	}
	if copied, err := xmlfile.Parse(w.path, w.file.Bytes()); err == nil && upgrade.Workspace(copied.Root) {
		all = append(all, oldFile{w.path, func() error { return w.rewrite(w.settings, nil) }})
	}
	return all
}

// diskVersion is the version of the document's file. The document itself is always of the present one.
func (d *Document) diskVersion() int {
	tag := rootTag(d.disk)
	if tag == nil {
		return upgrade.TreeVersion
	}
	version, _ := upgrade.VersionOf(tag)
	return version
}

func (d *Document) isOld() bool { return d.diskVersion() < upgrade.TreeVersion }

// metaIsOld reports whether the types were read from old files, and have not been saved since.
func (w *Workspace) metaIsOld() bool {
	return w.metaSources.combined != nil && bytes.Equal(w.metaDisk, w.metaSources.designer.data)
}

// withOldMetaKept adds to a save of the types what the first after an old meta calls for.
func (w *Workspace) withOldMetaKept(draft draftSave) draftSave {
	switch {
	case isOldMeta(w.metaDisk):
		return w.withBackup(draft, w.metaPath, w.metaDisk)
	case w.metaIsOld() && w.metaDisk == nil:
		return w.noting(draft, Upgrade{Path: w.metaPath})
	}
	return draft
}

// withBackup makes a copy of an old file part of its save, under a name that nothing has.
func (w *Workspace) withBackup(draft draftSave, path string, old []byte) draftSave {
	backup := path + ".bak"
	for i := 2; exists(backup); i++ {
		backup = fmt.Sprintf("%s.bak-%d", path, i)
	}
	draft.changes = append([]journal.Change{{Path: backup, Data: old}}, draft.changes...)
	return w.noting(draft, Upgrade{path, backup})
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func (w *Workspace) noting(draft draftSave, done Upgrade) draftSave {
	return draftSave{draft.changes, func() {
		draft.saved()
		w.upgrades = append(w.upgrades, done)
	}}
}

// checkVersion reports a file that is not of the present version. Version 4 differs only in its number.
func (d *Document) checkVersion() diag.List {
	problem := d.root.problem(diag.Warning, "version", "", diag.Text{})
	switch version, ok := upgrade.VersionOf(d.file.Root); {
	case !ok:
		problem.Message = diag.Say("the version %q is no number, so the file is read as version %d", d.file.Root.Get("Version"), version)
	case version > upgrade.TreeVersion && !d.workspace.settings.Extended(): // behaviac's designer exports it too
		problem.Message = diag.Say("the file has the unknown version %d, and is read as version %d", version, upgrade.TreeVersion)
	case version > upgrade.TreeVersion:
		problem.Severity = diag.Error // it may mean something else, so it must not reach a game
		problem.Message = diag.Say("version %d was written by a newer Espalier; this one reads up to %d", version, upgrade.TreeVersion)
	case d.diskVersion() <= upgrade.LastUnlike:
		problem.Message = diag.Say("the file has the old version %d, and is read as version %d", d.diskVersion(), version)
		problem.Fix = diag.Say("espalier upgrade converts it, and keeps a backup")
	default:
		return nil
	}
	return diag.List{problem}
}
