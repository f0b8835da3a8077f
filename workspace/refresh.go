package workspace

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/limit"
)

// News says what a [Workspace.Refresh] found that the last one had not.
type News struct {
	// Meta is set if the meta was read again, and MetaFailure if it has become unreadable.
	Meta        bool
	MetaFailure error
	// These name trees and prefabs. A broken one keeps its content, and has an error until its file is mended.
	Added, Changed, Removed, Broken []string
	// Conflicts is set if a file with unsaved edits has another readable version, or is gone.
	Conflicts bool
	// Problems is set if those of the workspace itself are not what they were.
	Problems bool
}

// Any reports whether there is news at all.
func (n News) Any() bool {
	return n.Meta || n.Conflicts || n.Problems || len(n.Added)+len(n.Changed)+len(n.Removed)+len(n.Broken) > 0
}

// outside is a state of a file that has been seen but not taken up.
type outside struct {
	data    []byte
	removed bool
	failure diag.List // why it cannot be read
}

func readOutside(path string) *outside {
	data, err := limit.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return &outside{removed: true}
	}
	return &outside{data: data, failure: diag.From(err, path)}
}

func (o *outside) holds(data []byte) bool {
	return !o.removed && o.failure == nil && bytes.Equal(o.data, data)
}

func (o *outside) same(other *outside) bool {
	return other != nil && o.removed == other.removed && bytes.Equal(o.data, other.data)
}

// Refresh takes up what other programs have done to the meta, trees and prefabs. It never drops
// unsaved edits: see [Workspace.Conflicts]. A document that is read again has new nodes and no
// history. Observers are not called, since any number of documents may be concerned.
func (w *Workspace) Refresh() (news News) {
	before, metaFailure, metaOutside := w.Problems().Error(), w.metaFailure.Error(), w.metaOutside
	w.awaitChange()
	news.Meta, _ = w.ReloadMeta() // it leaves a failure or a conflict in the workspace
	if w.metaFailure != nil && w.metaFailure.Error() != metaFailure {
		news.MetaFailure = w.metaFailure
	}
	news.Conflicts = w.compareScenarios() || w.metaOutside != nil && w.metaOutside.failure == nil && !w.metaOutside.same(metaOutside)

	trees, prefabs := w.trees, w.prefabs
	w.list()
	w.compare(&trees, &w.trees, &news)
	w.compare(&prefabs, &w.prefabs, &news)
	documents := w.Documents()
	for _, prefab := range []bool{true, false} { // so that a tree is read with its prefabs as they now are
		for _, d := range documents {
			if d.prefab == prefab && !d.untouched() {
				d.refresh(&news)
			}
		}
	}
	if len(news.Added)+len(news.Changed)+len(news.Removed) > 0 {
		w.relink()
	}
	news.Problems = w.Problems().Error() != before
	return news
}

// compare finds the news about files that are not loaded.
func (w *Workspace) compare(old, now *shelf, news *News) {
	for _, name := range now.names {
		switch path := now.paths[name]; {
		case old.paths[name] != path:
			news.Added = append(news.Added, name)
		case w.documents[path] == nil && old.stamps[name] != now.stamps[name]:
			news.Changed = append(news.Changed, name)
		}
	}
	for _, name := range old.names {
		if path := old.paths[name]; now.paths[name] != path && w.documents[path] == nil {
			news.Removed = append(news.Removed, name)
		}
	}
}

func (d *Document) refresh(news *News) {
	found, seen := readOutside(d.diskPath), d.outside
	switch {
	case found.holds(d.disk):
		if d.setOutside(nil); seen != nil {
			news.Changed = append(news.Changed, d.name)
		}
		return
	case d.Modified() && d.path == d.diskPath && found.holds(d.Bytes()):
		d.disk, d.diskNoError = d.content()
		d.saved, news.Changed = last(d.done), append(news.Changed, d.name)
		d.setOutside(nil)
		return
	case found.removed && !d.Modified():
		d.leave()
		news.Removed = append(news.Removed, d.name)
		return
	case !found.removed && found.failure == nil:
		_, _, err := parseTree(d.path, found.data)
		if err == nil && !d.Modified() {
			if err = d.readFile(); err == nil {
				d.workspace.spread([]*Document{d})
				news.Changed = append(news.Changed, d.name)
				return
			}
		}
		found.failure = diag.From(err, d.path)
	}
	if found.same(seen) {
		return
	}
	if d.setOutside(found); found.failure != nil {
		news.Broken = append(news.Broken, d.name)
	} else {
		news.Conflicts = true
	}
}

// setOutside also forgets the findings, since an unreadable file is an error of all that use it.
func (d *Document) setOutside(o *outside) {
	if o == d.outside {
		return
	}
	d.outside, d.workspace.overview = o, overview{}
	for _, other := range d.workspace.documents {
		other.findings = nil
	}
}

// leave takes a document whose file is gone out of the workspace.
func (d *Document) leave() {
	d.setOutside(nil)
	d.changed()
	delete(d.workspace.documents, d.path)
	d.workspace.spread([]*Document{d})
}

// Gone reports whether the document has left the workspace, because its file was removed.
func (d *Document) Gone() bool { return d.workspace.documents[d.path] != d }

// Outlived reports whether the node's document has been read again since the node was made.
func (n *Node) Outlived() bool {
	for n.parent != nil {
		n = n.parent
	}
	return n.class == rootClass && n != n.document.root
}

// StaleOnDisk reports whether the file no longer holds what was last read from it or written to it.
func (d *Document) StaleOnDisk() bool { return !readOutside(d.diskPath).holds(d.disk) }

// files keeps a tree from being run or exported while its file, or that of a prefab in it, cannot be read.
func (c *checker) files() {
	d := c.document
	if d.outside != nil {
		c.problems = append(c.problems, d.outside.failure...)
	}
	used := map[*Document]bool{}
	d.reaches(nil, used)
	for _, prefab := range slices.SortedFunc(maps.Keys(used), func(a, b *Document) int { return cmp.Compare(a.path, b.path) }) {
		if prefab.outside != nil && prefab.outside.failure != nil {
			c.fail(d.root, "missing-prefab", "", diag.Say("the prefab %s cannot be read", prefab.name))
		}
	}
}

// Folders lists the folders to watch for what [Workspace.Refresh] takes up. They need not exist.
func (w *Workspace) Folders() []string {
	folders := append(w.metaDirs(), filepath.Dir(w.SourceDir()))
	for _, top := range []string{w.SourceDir(), w.PrefabDir()} {
		// A folder that cannot be read cannot be watched either.
		_ = fs.WalkDir(os.DirFS(top), ".", func(relative string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil || !entry.IsDir():
			case relative != "." && isHidden(entry.Name()):
				return fs.SkipDir
			default:
				folders = append(folders, filepath.Join(top, filepath.FromSlash(relative)))
			}
			return nil
		})
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}

// A stamp tells whether a file that could not be loaded is worth another try.
type stamp struct{ size, modified int64 }

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime().UnixNano()}
}
