package export

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"github.com/espalier-bt/espalier/export/internal/gosource"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/limit"
	"github.com/espalier-bt/espalier/runtime/exported"
	"github.com/espalier-bt/espalier/workspace"
)

// goPackage is what the Go code is made from.
type goPackage struct {
	// meta is the workspace's, which an edit replaces and never changes.
	meta      *meta.Meta
	workspace string
	dir, name string
	input     gosource.Input
	// supplied names the placeholders that do not hold a tree back, since the package has them.
	supplied []string
}

func newGoPackage(w *workspace.Workspace, options Options, alone bool) *goPackage {
	name, dir := w.Settings().GoPackage, options.GoDir
	if dir == "" && options.Dir == "" {
		dir = w.GoDir()
	}
	// Hand-written code goes there too, and an export folder is one that people empty.
	dir = cmp.Or(dir, filepath.Join(cmp.Or(options.Dir, w.Dir()), cmp.Or(name, gosource.DefaultPackage)))
	g := &goPackage{meta: w.Meta(), workspace: w.Path(), dir: dir, name: name, input: gosource.Input{Names: w.Trees(), Uses: reactiveUses(w)}}
	// Files can reach a game that was built without the skeletons, and the formats stay in step.
	if alone && len(g.meta.Placeholders()) > 0 {
		g.supplied = gosource.Supplied(g.meta, dir, name)
	}
	return g
}

// lacking leaves out the uses of placeholders that the package has. g may be nil.
func (g *goPackage) lacking(uses []placeholderUse) []placeholderUse {
	return slices.DeleteFunc(uses, func(use placeholderUse) bool { return g != nil && slices.Contains(g.supplied, use.name) })
}

// write stops at the first failure, since later files build on earlier ones. The other formats are still exported.
func (g *goPackage) write(trees []*exported.Tree, result *Result) {
	input := g.input
	input.Trees = trees
	files, warnings, err := gosource.Generate(g.meta, g.dir, g.name, input)
	if err != nil {
		result.Problems = append(result.Problems, diag.From(err, g.workspace)...)
		return
	}
	result.Notices = append(result.Notices, warnings...)
	for _, f := range files {
		if !g.apply(f, result) {
			return
		}
	}
	result.GoDir = g.dir
}

func (g *goPackage) apply(f gosource.File, result *Result) bool {
	path := filepath.Join(g.dir, filepath.FromSlash(f.Name))
	if f.Remove && result.compares {
		result.noteStale(path, diag.Say("an export would remove this file"))
		return true
	}
	if f.Remove {
		err := limit.Inside(g.dir, filepath.Dir(path))
		if err == nil {
			err = os.Remove(path)
		}
		result.Problems = append(result.Problems, diag.From(err, path)...)
		return err == nil
	}
	if _, err := os.Lstat(path); f.Skeleton && err == nil {
		return true // it has appeared since the folder was read
	}
	return result.write(g.dir, file{f.Name, f.Data})
}

// reactiveUses lists the reactive classes in each agent type's trees.
func reactiveUses(w *workspace.Workspace) (uses []gosource.Use) {
	for _, name := range w.Trees() {
		d, err := w.Tree(name)
		if err != nil || d.Scope().Agent == nil { // the checks report it
			continue
		}
		for n := range d.Root().All() {
			if use := (gosource.Use{Agent: d.Scope().Agent.Name, Class: n.Class().Name}); n.Class().Reactive && !slices.Contains(uses, use) {
				uses = append(uses, use)
			}
		}
	}
	return uses
}
