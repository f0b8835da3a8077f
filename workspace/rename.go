package workspace

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/limit"
	"github.com/espalier-bt/espalier/workspace/internal/revision"
)

// Rename renames whatever is called old, everywhere, as one command. That is a type,
// blackboard, instance, custom node, tree or prefab; or a part of one, given as
// "Type::name" or "tree::local", when name is the bare new name. Trees also follow a property
// or method that the game has renamed first.
func (w *Workspace) Rename(old, name string) error {
	var renames []func() error
	if found := revision.Find(w.meta, old); len(found) > 0 {
		renames = slices.Repeat([]func() error{func() error {
			_, err := w.types.Change(diag.Say("Rename %s", old), func(m *meta.Meta) error {
				if !lateRenameOf(old, name).absorb(m) {
					revision.Find(m, old)[0].Name = name
				}
				return nil
			})
			return err
		}}, len(found))
	}
	file, local, isLocal := strings.Cut(old, "::")
	for _, d := range w.filesCalled(file) {
		if at := d.localIndex(local); !isLocal {
			renames = append(renames, func() error { return d.Rename(name) })
		} else if at >= 0 {
			renamed := d.Locals()[at]
			renamed.Name = name
			renames = append(renames, func() error { return d.EditLocal(local, renamed) })
		}
	}
	switch len(renames) {
	case 0:
		return w.catchUp(lateRenameOf(old, name))
	case 1:
		return renames[0]()
	}
	return diag.Say("several things are called %s; for a tree or prefab, give the path of its file", old)
}

// filesCalled finds trees and prefabs by their exact names, or by the paths of their files.
func (w *Workspace) filesCalled(name string) (all []*Document) {
	inWorkspace, _ := filepath.Abs(resolve(w.Dir(), name)) // without a working folder, no path matches
	fromHere, _ := filepath.Abs(name)
	for _, d := range w.readable() {
		if own, _ := filepath.Abs(d.path); d.name == slashed(name) || own == inWorkspace || own == fromHere {
			all = append(all, d)
		}
	}
	return all
}

func (w *Workspace) nothingCalled(name string) error {
	at := max(strings.LastIndex(name, "::"), 0)
	if agent := w.meta.Agent(name[:at]); agent != nil {
		if v := agent.Member(name[at+2:]); v != nil {
			return diag.Say("%s is inherited; rename %s", name, v.Owner.Name+"::"+v.Name)
		} else if method := agent.Method(name[at+2:]); method != nil && !method.IsBuiltin() {
			return diag.Say("%s is inherited; rename %s", name, method.FullName())
		}
	}
	return diag.Say("there is no type, member, tree or prefab called %s", name)
}

// Rename gives a tree or prefab another name, which may hold folders. All that names
// it follows, scenarios too, as one command. The file moves when the document is saved.
func (d *Document) Rename(name string) error {
	if slashed(name) == d.name {
		return nil
	}
	target, err := d.locate(name)
	if err != nil {
		return err
	}
	return d.workspace.relocate(diag.Say("Rename %s", d.name), []relocation{{d, target}})
}

// locate returns where the document would be under another name, or says why it cannot have that.
func (d *Document) locate(name string) (location, error) {
	name = slashed(name)
	folder, base := path.Split(name)
	target := location{name, filepath.Join(resolve(d.shelf().dir, folder), base+treeSuffix)}
	if err := cmp.Or(checkFileName(name), limit.Inside(d.shelf().dir, target.path), d.mayMoveTo(target)); err != nil {
		return location{}, err
	}
	// The folder may exist in another case.
	if relative, err := filepath.Rel(d.shelf().dir, target.path); err == nil {
		target.name = strings.TrimSuffix(filepath.ToSlash(relative), treeSuffix)
	}
	return target, nil
}

type relocation struct {
	document *Document
	target   location
}

// relocate renames documents as one command, with one pass over the workspace however many they are.
func (w *Workspace) relocate(title diag.Text, moves []relocation) error {
	names := newNames{}
	for _, m := range moves {
		names[m.document.Entry()] = m.target.name
	}
	scenarios := scenarioTrees{workspace: w, renamed: names}.restate(revision.Unchanged(w.meta))
	return w.spreading(title, func() error {
		var follow []func()
		for _, user := range w.readable() {
			for n := range user.root.All() {
				follow = append(follow, names.mentions(n)...)
			}
		}
		for _, step := range follow {
			step()
		}
		for _, s := range scenarios {
			s.apply()
		}
		for _, m := range moves {
			if err := m.document.mayMoveTo(m.target); err != nil {
				return err
			}
			m.document.moveTo(m.target)
		}
		return nil
	})
}

type location struct{ name, path string }

func (d *Document) shelf() *shelf {
	if d.prefab {
		return &d.workspace.prefabs
	}
	return &d.workspace.trees
}

func (d *Document) mayMoveTo(target location) error {
	if found, ok := d.shelf().find(target.name); ok && found != d.name {
		return diag.Say("there is a tree %s already", found)
	}
	if sameFile(target.path, d.diskPath) {
		return nil
	}
	return vacant(target.path)
}

func sameFile(a, b string) bool {
	first, err := os.Stat(a)
	second, other := os.Stat(b)
	return a == b || err == nil && other == nil && os.SameFile(first, second)
}

// moveTo also keeps an undo from taking back a name that something else has been given since.
func (d *Document) moveTo(other location) {
	w := d.workspace
	swap := func() {
		d.shelf().remove(d.name)
		delete(w.documents, d.path)
		d.name, d.path, other = other.name, other.path, location{d.name, d.path}
		w.documents[d.path] = d
		d.shelf().insert(d.name, d.path)
		for _, loaded := range w.documents {
			loaded.changed() // a name that led nowhere may now lead here
		}
	}
	d.touch(d.root)
	swap()
	w.command.swaps = append(w.command.swaps, swap)
	w.command.conditions = append(w.command.conditions, func() error { return d.mayMoveTo(other) })
}

// listMoved makes the shelves show the documents that have been renamed but not saved.
func (w *Workspace) listMoved() {
	for _, d := range w.documents {
		if d.path == d.diskPath {
			continue
		}
		s := d.shelf()
		if at := slices.IndexFunc(s.names, func(name string) bool { return s.paths[name] == d.diskPath }); at >= 0 {
			s.remove(s.names[at])
		}
		s.remove(d.name)
		s.insert(d.name, d.path)
	}
}
