package export

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"github.com/espalier-bt/espalier/export/internal/gosource"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

// addGo generates the Go package. If that fails, the other formats are still exported.
func (j *Job) addGo(w *workspace.Workspace, options Options) {
	name, dir := w.Settings().GoPackage, options.GoDir
	if dir == "" && options.Dir == "" {
		dir = w.GoDir()
	}
	// Hand-written code goes there too, and an export folder is one that people empty.
	dir = cmp.Or(dir, filepath.Join(cmp.Or(options.Dir, w.Dir()), cmp.Or(name, gosource.DefaultPackage)))
	files, warnings, err := gosource.Generate(w.Meta(), dir, name, reactiveUses(w)...)
	if err != nil {
		j.problems = append(j.problems, diag.From(err, w.Path())...)
		return
	}
	j.goDir, j.goFiles, j.notices = dir, files, append(j.notices, warnings...)
}

// writeGo stops at the first failure, since later files build on earlier ones.
func (j *Job) writeGo(result *Result) {
	for _, f := range j.goFiles {
		path := filepath.Join(j.goDir, filepath.FromSlash(f.Name))
		if _, err := os.Lstat(path); f.Skeleton && err == nil {
			continue // it has appeared since the job was prepared
		}
		if !result.write(j.goDir, file{f.Name, f.Data}) {
			result.GoDir = ""
			return
		}
	}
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
