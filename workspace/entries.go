package workspace

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/limit"
	"github.com/espalier-bt/espalier/workspace/internal/journal"
)

// An Entry names a tree or a prefab, readable or not, or a folder of either. The top folder's name is empty.
type Entry struct {
	Name   string
	Prefab bool
}

// Holds reports whether a folder has another entry in it, at any depth.
func (e Entry) Holds(other Entry) bool {
	return e.Prefab == other.Prefab && (e.Name == "" || strings.HasPrefix(other.Name, e.Name+"/"))
}

// Entry returns the document's entry.
func (d *Document) Entry() Entry { return Entry{d.name, d.prefab} }

func (w *Workspace) shelfOf(e Entry) *shelf {
	if e.Prefab {
		return &w.prefabs
	}
	return &w.trees
}

func (w *Workspace) entries(names func(*shelf) []string) (all []Entry) {
	for _, s := range []*shelf{&w.trees, &w.prefabs} {
		for _, name := range names(s) {
			all = append(all, Entry{name, s == &w.prefabs})
		}
	}
	return all
}

// Entries lists the trees, and then the prefabs.
func (w *Workspace) Entries() []Entry { return w.entries(func(s *shelf) []string { return s.names }) }

// EmptyFolders lists the folders that have nothing in them.
func (w *Workspace) EmptyFolders() []Entry {
	return w.entries(func(s *shelf) []string { return s.empty })
}

// EntriesIn lists the trees or prefabs in a folder, at any depth.
func (w *Workspace) EntriesIn(folder Entry) []Entry {
	return slices.DeleteFunc(w.Entries(), func(e Entry) bool { return !folder.Holds(e) })
}

// Load is [Workspace.Tree] or [Workspace.Prefab], as the entry says.
func (w *Workspace) Load(e Entry) (*Document, error) {
	if e.Prefab {
		return w.Prefab(e.Name)
	}
	return w.Tree(e.Name)
}

// noteFolders keeps the list of empty folders during a walk, which meets a folder's first entry right after it.
func (s *shelf) noteFolders(relative string, isFolder bool) {
	if last := len(s.empty) - 1; last >= 0 && s.empty[last] == path.Dir(relative) {
		s.empty = s.empty[:last]
	}
	if name := path.Base(relative); isFolder && !isHidden(name) && !strings.EqualFold(name, metaFolder) {
		s.empty = append(s.empty, relative)
	}
}

// vacancy returns the path for the file of a new tree or prefab.
func (w *Workspace) vacancy(e Entry) (string, error) {
	s, name := w.shelfOf(e), slashed(e.Name)
	if found, ok := s.find(name); ok && e.Prefab {
		return "", diag.Say("there is a prefab %s already", found)
	} else if ok {
		return "", diag.Say("there is a tree %s already", found)
	}
	file := resolve(s.dir, name+treeSuffix)
	if old := w.documents[file]; old != nil && old.Modified() { // its file has been removed outside
		return "", diag.Say("there is a tree %s already", old.name)
	}
	return file, cmp.Or(checkFileName(name), limit.Inside(s.dir, file), vacant(file))
}

// add writes the file of a new tree or prefab.
func (w *Workspace) add(e Entry, data []byte) error {
	file, err := w.vacancy(e)
	if err == nil {
		err = w.commit(journal.Change{Path: file, Data: data})
	}
	if err == nil {
		delete(w.documents, file)
		w.Rescan()
	}
	return err
}

// CopyAs writes the document as it stands, unsaved edits included, as a new tree or prefab.
func (d *Document) CopyAs(name string) (*Document, error) {
	e := Entry{name, d.prefab}
	if err := d.workspace.add(e, d.Bytes()); err != nil {
		return nil, err
	}
	return d.workspace.Load(e)
}

// CreatePrefab is like [Workspace.CreateTree], for a prefab.
func (w *Workspace) CreatePrefab(name, agentType string) (*Document, error) {
	file, err := w.vacancy(Entry{name, true})
	if err != nil {
		return nil, err
	}
	draft, err := w.draft(file, agentType, false)
	if err == nil {
		err = w.publish(draft)
	}
	if err != nil {
		return nil, err
	}
	return w.Prefab(name)
}

// CreateFolder makes an empty folder.
func (w *Workspace) CreateFolder(folder Entry) error {
	dir := resolve(w.shelfOf(folder).dir, folder.Name)
	if err := cmp.Or(checkFolderName(folder.Name), limit.Inside(w.shelfOf(folder).dir, dir)); err != nil {
		return err
	}
	if vacant(dir) != nil {
		return diag.Say("there is a folder %s already", folder.Name)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return diag.From(err, dir)
	}
	w.Rescan()
	return nil
}

func checkFolderName(name string) error {
	if name == "" || strings.HasSuffix(name, "/") {
		return diag.Say("the folder needs a name")
	}
	return checkFileName(slashed(name))
}

// MoveFolder renames all that a folder holds, as one command: see [Document.Rename]. Empty folders move at once.
func (w *Workspace) MoveFolder(folder Entry, name string) error {
	name = slashed(name)
	top := w.shelfOf(folder).dir
	if err := cmp.Or(checkFolderName(folder.Name), checkFolderName(name), limit.Inside(top, resolve(top, name))); err != nil || name == folder.Name {
		return err
	}
	if folder.Holds(Entry{name, folder.Prefab}) {
		return diag.Say("a folder cannot be moved into itself")
	}
	moved := func(e Entry) string { return name + strings.TrimPrefix(e.Name, folder.Name) }
	var moves []relocation
	for _, e := range w.EntriesIn(folder) {
		d, err := w.Load(e)
		if err != nil {
			return err
		}
		target, err := d.locate(moved(e))
		if err != nil {
			return err
		}
		moves = append(moves, relocation{d, target})
	}
	if err := w.relocate(diag.Say("Rename %s", folder.Name), moves); err != nil {
		return err
	}
	defer w.Rescan()
	s := w.shelfOf(folder)
	for _, e := range w.emptyFoldersIn(folder) {
		target := resolve(s.dir, moved(e))
		prune(resolve(s.dir, e.Name), s.dir)
		if err := os.MkdirAll(target, 0o777); err != nil {
			return diag.From(err, target)
		}
	}
	return nil
}

func (w *Workspace) emptyFoldersIn(folder Entry) []Entry {
	return slices.DeleteFunc(w.EmptyFolders(), func(e Entry) bool { return e != folder && !folder.Holds(e) })
}

// RemoveEmptyFolders removes a folder as far as there is nothing in it.
func (w *Workspace) RemoveEmptyFolders(folder Entry) {
	top := w.shelfOf(folder).dir
	for _, e := range w.emptyFoldersIn(folder) {
		prune(resolve(top, e.Name), resolve(top, path.Dir(folder.Name)))
	}
	w.Rescan()
}

// prune removes a folder if it is empty, and likewise those around it that lie below top.
func prune(dir, top string) {
	for strings.HasPrefix(dir, top+string(filepath.Separator)) && isRealDir(dir) && os.Remove(dir) == nil {
		dir = filepath.Dir(dir)
	}
}

// isRealDir is false of a link to a folder, which could be removed however much that holds.
func isRealDir(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.IsDir()
}
