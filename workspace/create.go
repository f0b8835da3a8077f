package workspace

import (
	"cmp"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/atomicfile"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/limit"
	"github.com/espalier-bt/espalier/meta/xmlfile"
	"github.com/espalier-bt/espalier/workspace/internal/journal"
)

// Create makes an empty Go workspace in dir, named after it, and opens it.
func Create(dir string) (*Workspace, error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return nil, diag.From(err, dir)
	}
	stem := strings.TrimLeft(filepath.Base(absolute), `./\`)
	if stem == "" {
		stem = "game"
	}
	settings := Settings{Name: stem, Folder: "behaviors", Export: "exported", Language: LanguageGo, XML: true, BSON: true}
	root := settings.element(nil)
	root.Set("version", "3")
	return populate(dir, map[string][]byte{
		stem + Suffix: xmlfile.NewSource(root).Bytes(),
		path.Join(settings.Folder, metaFolder, stem+metaSuffix): meta.New().Bytes(),
	})
}

// CreateFrom copies the workspace in template to dir, and opens the copy.
func CreateFrom(dir string, template fs.FS) (*Workspace, error) {
	files := map[string][]byte{}
	err := fs.WalkDir(template, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name], err = fs.ReadFile(template, name)
		}
		return err
	})
	if err != nil {
		return nil, diag.From(err, "")
	}
	return populate(dir, files)
}

// populate writes a new workspace's files, or none if any is in the way.
func populate(dir string, files map[string][]byte) (*Workspace, error) {
	names := slices.Sorted(maps.Keys(files))
	for _, name := range slices.Concat(namesEnding(dir, Suffix), names) {
		if err := vacant(filepath.Join(dir, filepath.FromSlash(name))); err != nil {
			return nil, err
		}
	}
	for _, name := range names {
		if err := atomicfile.Write(filepath.Join(dir, filepath.FromSlash(name)), files[name]); err != nil {
			return nil, err
		}
	}
	return Open(dir)
}

func vacant(path string) error {
	if _, err := os.Lstat(path); err == nil {
		return diag.Diagnostic{Code: "exists", File: path, Message: diag.Say("the file exists already, and is left as it is")}
	}
	return nil
}

// confine refuses a path for a tree or prefab that a link would take out of their folders.
func (w *Workspace) confine(path string) error {
	if limit.Inside(w.prefabs.dir, path) == nil {
		return nil
	}
	return limit.Inside(w.trees.dir, path)
}

// CreateTree writes a new, empty behavior tree for an agent type, which may be
// empty. The name may hold folders.
func (w *Workspace) CreateTree(name, agentType string) (*Document, error) {
	return w.create(name, agentType, false)
}

// CreateMachine is like [Workspace.CreateTree], for a state machine.
func (w *Workspace) CreateMachine(name, agentType string) (*Document, error) {
	return w.create(name, agentType, true)
}

// CheckTreeName says why a new tree cannot have the given name, or returns nil.
func (w *Workspace) CheckTreeName(name string) error {
	if err := checkFileName(slashed(name)); err != nil {
		return err
	}
	if found, ok := w.trees.find(name); ok {
		return diag.Say("there is a tree %s already", found)
	}
	return nil
}

func checkFileName(name string) error {
	if name == "" {
		return diag.Say("the tree needs a name")
	}
	if at := strings.IndexFunc(name, func(r rune) bool { return r < ' ' || strings.ContainsRune(`<>:"|?*`, r) }); at >= 0 {
		return diag.Say("a name cannot hold %q", name[at:at+1])
	}
	for part := range strings.SplitSeq(name, "/") {
		if part == "" || strings.Trim(part, ". ") != part || strings.EqualFold(part, metaFolder) || hasStrangerSuffix(part+treeSuffix) {
			return diag.Say("%q cannot be the name of a tree or folder", part)
		}
	}
	return nil
}

func (w *Workspace) create(name, agentType string, machine bool) (*Document, error) {
	if err := w.CheckTreeName(name); err != nil {
		return nil, err
	}
	d, err := w.draft(resolve(w.SourceDir(), name+treeSuffix), agentType, machine)
	if err == nil {
		err = w.publish(d)
	}
	if err != nil {
		return nil, err
	}
	return w.Tree(name)
}

// draft makes an empty document for a file that does not exist yet.
func (w *Workspace) draft(path, agentType string, machine bool) (*Document, error) {
	d := &Document{history: history{workspace: w}, path: path, machine: machine}
	if err := cmp.Or(w.confine(d.path), vacant(d.path)); err != nil {
		return nil, err
	}
	if old := w.documents[d.path]; old != nil && old.Modified() {
		return nil, diag.Say("there is a tree %s already", old.name)
	}
	d.root = d.newNode(rootClass)
	d.root.id, d.nextID = RootID, 0
	d.root.fields = d.root.fields.with("Domains", "")
	if agentType != "" {
		d.root.fields = d.root.fields.with("AgentType", agentType)
	}
	if w.settings.Extended() {
		d.root.fields = d.root.fields.with(tidyField, "true")
	}
	if machine {
		d.root.attachments = []*Node{d.newNode(startClass)}
	}
	return d, nil
}

// publish writes a draft's file, which the workspace then lists.
func (w *Workspace) publish(d *Document) error {
	if err := w.commit(journal.Change{Path: d.path, Data: d.encode(false)}); err != nil {
		return err
	}
	delete(w.documents, d.path) // one whose file has since been removed
	w.Rescan()
	return nil
}
