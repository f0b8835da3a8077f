package workspace

import (
	"bytes"
	"cmp"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/limit"
	"github.com/espalier-bt/espalier/workspace/internal/journal"
	"github.com/espalier-bt/espalier/workspace/internal/revision"
)

const scenarioSuffix = ".scenario.json"

// scenario is a scenario's file, which only renames edit. It is a [File].
type scenario struct {
	history
	path       string
	data, disk []byte
	outside    *outside // what the file holds instead of disk, while there are unsaved edits
}

// scenarioFiles lists the scenarios anywhere in the workspace's folder, as their files now are unless they have unsaved edits.
func (w *Workspace) scenarioFiles() (all []*scenario) {
	// What cannot be read cannot be followed either; running it says why.
	_ = fs.WalkDir(os.DirFS(w.Dir()), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && name != "." && isHidden(entry.Name()) {
			return fs.SkipDir
		}
		path := filepath.Join(w.Dir(), filepath.FromSlash(name))
		if _, ok := cutSuffixFold(name, scenarioSuffix); err != nil || !ok || entry.IsDir() || limit.Entry(w.Dir(), path, entry) != nil {
			return nil
		}
		s := w.scenarios[name]
		if s == nil {
			s = &scenario{history: history{workspace: w, name: name}, path: path}
			w.scenarios[name] = s
		}
		if s.Modified() || s.Reload() == nil {
			all = append(all, s)
		}
		return nil
	})
	return all
}

// UnsavedScenario returns the content of a scenario's file as a rename has left it, if that is not saved yet.
func (w *Workspace) UnsavedScenario(path string) (data []byte, unsaved bool) {
	for _, s := range w.scenarios {
		if s.path == path && s.Modified() {
			return s.data, true
		}
	}
	return nil, false
}

func (s *scenario) Name() string      { return s.name }
func (s *scenario) Bytes() []byte     { return s.data }
func (s *scenario) Save() error       { return s.workspace.Save(s) }
func (s *scenario) Overwrite() error  { return s.workspace.save(true, s) }
func (s *scenario) needsSaving() bool { return s.Modified() }

func (s *scenario) draftSave(force bool) (draftSave, error) {
	change := journal.Change{Path: s.path, Was: s.disk, Data: s.data, Force: force}
	return draftSave{[]journal.Change{change}, func() { s.disk, s.saved, s.outside = s.data, last(s.done), nil }}, nil
}

func (s *scenario) Reload() error {
	data, err := limit.ReadFile(s.path)
	if err == nil && (s.Modified() || !bytes.Equal(data, s.disk)) {
		s.data, s.disk, s.done, s.undone, s.saved, s.outside = data, data, nil, nil, nil, nil
	}
	return diag.From(err, s.path).Err()
}

// scenarioTrees tells scenarios about the trees, of which some may be getting new names.
type scenarioTrees struct {
	workspace *Workspace
	renamed   newNames
	// local is getting the name localName.
	local     *meta.Member
	localName string
}

func (t scenarioTrees) Scope(tree string) (meta.Scope, *meta.Method) {
	d, err := t.workspace.Tree(tree)
	if err != nil {
		return meta.Scope{Meta: t.workspace.meta}, nil
	}
	return meta.Scope{Meta: t.workspace.meta, Agent: d.Scope().Agent, Blackboard: d.Scope().Blackboard}, d.Prototype().Method
}

func (t scenarioTrees) Name(tree string) string {
	found, _ := t.workspace.trees.find(tree)
	return cmp.Or(t.renamed[Entry{Name: found}], tree)
}

func (t scenarioTrees) Local(tree, name string) (string, *meta.Type) {
	if d, err := t.workspace.Tree(tree); err == nil {
		if at := d.localIndex(name); at >= 0 && d.Scope().Locals[at] == t.local {
			return t.localName, t.local.Type
		} else if at >= 0 {
			return name, d.Scope().Locals[at].Type
		}
	}
	return name, nil
}

// restatedScenario is a scenario's new content.
type restatedScenario struct {
	*scenario
	restated []byte
}

func (t scenarioTrees) restate(r *revision.Revision) (changed []restatedScenario) {
	for _, s := range t.workspace.scenarioFiles() {
		if restated := r.Scenario(s.data, t); !bytes.Equal(restated, s.data) {
			changed = append(changed, restatedScenario{s, restated})
		}
	}
	return changed
}

func (s restatedScenario) apply() {
	c, other := s.workspace.command, s.restated
	swap := func() { s.data, other = other, s.data }
	swap()
	c.swaps = append(c.swaps, swap)
	c.include(&s.history)
}

// scenariosNaming restates the scenarios that name a local, for a new name of it.
func (d *Document) scenariosNaming(local int, name string) []restatedScenario {
	w := d.workspace
	return scenarioTrees{workspace: w, local: d.Scope().Locals[local], localName: name}.restate(revision.Unchanged(w.meta))
}
