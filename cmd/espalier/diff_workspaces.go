package main

import (
	"bytes"
	"path/filepath"
	"slices"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/limit"
	"github.com/espalier-bt/espalier/workspace"
)

// diffWorkspaces compares the settings, metas, prefabs and trees.
func diffWorkspaces(c *console, a, b string) ([]fileDiff, error) {
	old, err := c.open(a)
	if err != nil {
		return nil, err
	}
	now, err := c.open(b)
	if err != nil {
		return nil, err
	}
	for _, w := range []*workspace.Workspace{old, now} {
		if !w.HasMeta() && w.MetaPath() != "" {
			return nil, w.Problems()
		}
	}
	types, err := compareVersions(nameIn(now, now.MetaPath()), workspace.Version{Meta: old.Meta()}, workspace.Version{Meta: now.Meta()})
	if err != nil {
		return nil, err
	}
	oldPrefabs, failures := loadEach(old.Prefabs(), old.Prefab)
	newPrefabs, more := loadEach(now.Prefabs(), now.Prefab)
	failures = append(failures, more...)
	oldTrees, more := loadEach(old.Trees(), old.Tree)
	failures = append(failures, more...)
	newTrees, more := loadEach(now.Trees(), now.Tree)
	if failures = append(failures, more...); len(failures) > 0 {
		return nil, failures
	}
	settings := changedFile(nameIn(now, now.Path()), old.Settings().Compare(now.Settings(), inEnglish))
	return slices.Concat(settings, types, diffShelves(oldPrefabs, newPrefabs), diffShelves(oldTrees, newTrees)), nil
}

func loadEach(names []string, load func(string) (*workspace.Document, error)) (all []*workspace.Document, failures diag.List) {
	for _, name := range names {
		if doc, err := load(name); err == nil {
			all = append(all, doc)
		} else {
			failures = append(failures, diag.From(err, name)...)
		}
	}
	return all, failures
}

func nameIn(w *workspace.Workspace, path string) string {
	if relative, err := filepath.Rel(w.Dir(), path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// diffShelves pairs documents by name. One that is gone has moved if a new one has its very content.
func diffShelves(old, now []*workspace.Document) (files []fileDiff) {
	name := func(doc *workspace.Document) string { return nameIn(doc.Workspace(), doc.Path()) }
	gone, earlier := slices.Clone(old), map[string]*workspace.Document{}
	for _, doc := range old {
		earlier[doc.Name()] = doc
	}
	kept := map[*workspace.Document]bool{}
	for _, doc := range now {
		kept[earlier[doc.Name()]] = true
	}
	gone = slices.DeleteFunc(gone, func(doc *workspace.Document) bool { return kept[doc] })
	for _, doc := range now {
		if was := earlier[doc.Name()]; was != nil {
			changed, _ := compareVersions(name(doc), workspace.Version{Document: was}, workspace.Version{Document: doc}) // both are documents
			files = append(files, changed...)
		} else if at := slices.IndexFunc(gone, func(was *workspace.Document) bool { return sameContent(was.Path(), doc.Path()) }); at >= 0 {
			files = append(files, fileDiff{File: name(doc), Status: workspace.Moved, From: name(gone[at])})
			gone = slices.Delete(gone, at, at+1)
		} else {
			files = append(files, fileDiff{File: name(doc), Status: workspace.Added})
		}
	}
	for _, doc := range gone {
		files = append(files, fileDiff{File: name(doc), Status: workspace.Removed})
	}
	return files
}

func sameContent(a, b string) bool {
	first, firstErr := limit.ReadFile(a)
	second, secondErr := limit.ReadFile(b)
	return firstErr == nil && secondErr == nil && bytes.Equal(first, second)
}
