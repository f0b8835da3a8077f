package workspace

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/limit"
	"github.com/espalier-bt/espalier/meta/xmlfile"
)

// Suffix ends the name of a workspace file.
const Suffix = ".workspace.xml"

// Workspace is an open project: its settings, its meta, and its trees and prefabs.
type Workspace struct {
	path     string
	file     *xmlfile.File
	settings Settings

	meta         *meta.Meta
	metaPath     string
	hasMeta      bool
	metaDisk     []byte // the file's content when it was last read
	metaSources  metaSources
	metaProblems diag.List
	types        Types
	metaFailure  diag.List // why the file could not be read the last time
	metaOutside  *outside  // what the file holds, if unsaved edits keep that from being read

	trees, prefabs shelf
	documents      map[string]*Document // the loaded ones, by path
	loading        map[string]bool
	restoring      map[string][]byte    // what a snapshot has in place of files, by path, while it is opened
	scenarios      map[string]*scenario // those that a rename has looked at, by name

	recovered diag.List // what has been done about interrupted saves, and not yet told
	unsettled diag.List // why one is still unfinished

	command   *command // the one being recorded
	observers []*func(*Document)
	notices   int // how often they have been notified
	overview  overview
	// unwritten holds the properties and keys that no tree wrote at the last [Workspace.CheckAcross], by [sharedName].
	unwritten map[string]writers
	exports   exportListing
	upgrades  []Upgrade
}

// overview is what has been worked out from all the trees together. It is forgotten on every change.
type overview struct {
	broken map[*Document]bool // which trees have errors
	// called holds the names of the subtrees that all but the unsearched documents run.
	called     map[string]bool
	unsearched []*Document
	recursion  circles[*Document]
}

// Open reads the workspace at path: a workspace file, or a folder that holds
// exactly one. A missing or broken meta does not stop it; see [Workspace.Problems].
func Open(path string) (*Workspace, error) {
	w, err := readWorkspace(path)
	if err != nil {
		return nil, err
	}
	w.types.history = history{workspace: w, name: w.Stem() + metaSuffix}
	w.Rescan()
	_, _ = w.ReloadMeta() // a failure is among the problems
	if w.awaitChange() {
		w.Rescan()
		_, _ = w.ReloadMeta()
	}
	return w, nil
}

// CheckPath says why [Open] would fail, or returns nil. It is quick however large the workspace is.
func CheckPath(path string) error {
	_, err := readWorkspace(path)
	return err
}

func readWorkspace(path string) (*Workspace, error) {
	path, err := locate(path)
	if err != nil {
		return nil, err
	}
	data, err := limit.ReadFile(path)
	if err != nil {
		return nil, diag.From(err, path)
	}
	w := &Workspace{path: path, meta: meta.New(), documents: map[string]*Document{}, loading: map[string]bool{}, scenarios: map[string]*scenario{}}
	if w.file, err = xmlfile.Parse(path, data); err != nil {
		return nil, err
	}
	if err := validSettings(path, w.file.Root); err != nil {
		return nil, err
	}
	w.settings = w.settingsOf(w.file.Root)
	return w, nil
}

func locate(path string) (string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", diag.From(err, path)
	}
	if !info.IsDir() {
		return filepath.Clean(path), nil
	}
	names := namesEnding(path, Suffix)
	switch len(names) {
	case 0:
		return "", diag.Diagnostic{Code: "no-workspace", File: path, Message: diag.Say("the folder holds no %s file", Suffix)}
	case 1:
		return filepath.Join(path, names[0]), nil
	}
	return "", diag.Diagnostic{
		Code: "several-workspaces", File: path,
		Message: diag.Say("the folder holds several workspaces: %s", strings.Join(names, ", ")), Fix: diag.Say("name the one to open"),
	}
}

// Path returns the path of the workspace file.
func (w *Workspace) Path() string { return w.path }

// Dir returns the folder that holds the workspace file.
func (w *Workspace) Dir() string { return filepath.Dir(w.path) }

// Stem returns the workspace file's name without its suffix. Meta files are named after it.
func (w *Workspace) Stem() string {
	name := filepath.Base(w.path)
	if stem, ok := cutSuffixFold(name, Suffix); ok {
		return stem
	}
	return strings.TrimSuffix(name, filepath.Ext(name))
}

// Settings returns what the workspace file says.
func (w *Workspace) Settings() Settings { return w.settings }

// SourceDir returns the folder of the trees.
func (w *Workspace) SourceDir() string { return w.trees.dir }

// PrefabDir returns the folder of the prefabs, which need not exist.
func (w *Workspace) PrefabDir() string { return w.prefabs.dir }

// ExportDir returns the folder that exports go to.
func (w *Workspace) ExportDir() string { return resolve(w.Dir(), w.settings.Export) }

// Meta returns the workspace's types. It is an empty meta if none could be read.
func (w *Workspace) Meta() *meta.Meta { return w.meta }

// HasMeta reports whether a meta was found and could be read.
func (w *Workspace) HasMeta() bool { return w.hasMeta }

// Problems lists what is wrong with the workspace itself and its meta.
// [Workspace.Check] adds the problems of its documents.
func (w *Workspace) Problems() diag.List {
	return slices.Concat(w.unsettled, w.metaFailure, w.types.mergeProblems(), w.metaSources.problems, w.metaProblems,
		w.settingsProblems(), w.trees.problems, w.prefabs.problems, w.conflictProblems())
}

// InMeta reports whether a problem is with one of the declarations of [Workspace.Meta].
func (w *Workspace) InMeta(p diag.Diagnostic) bool {
	return p.Code == unusedVariable || slices.ContainsFunc(w.metaProblems, func(own diag.Diagnostic) bool { return own.File == p.File && own.Line == p.Line && own.Code == p.Code })
}

// Documents lists the trees and prefabs that have been loaded, by path.
func (w *Workspace) Documents() []*Document {
	all := make([]*Document, 0, len(w.documents))
	for _, d := range w.documents {
		all = append(all, d)
	}
	slices.SortFunc(all, func(a, b *Document) int { return strings.Compare(a.path, b.path) })
	return all
}

// Observe calls changed after each command, undo, redo, save and reload, once
// for every document that it touched. It returns a function that ends this.
func (w *Workspace) Observe(changed func(*Document)) (stop func()) {
	w.observers = append(w.observers, &changed)
	return func() {
		w.observers = slices.DeleteFunc(slices.Clone(w.observers), func(o *func(*Document)) bool { return o == &changed })
	}
}

// ObserveOnce is like [Workspace.Observe], but calls once however many documents were touched.
func (w *Workspace) ObserveOnce(changed func()) (stop func()) {
	seen := w.notices
	return w.Observe(func(*Document) {
		if seen != w.notices {
			seen = w.notices
			changed()
		}
	})
}

func (w *Workspace) notify(documents ...*Document) {
	w.notices++
	for _, d := range documents {
		for _, observer := range w.observers {
			(*observer)(d)
		}
	}
}
