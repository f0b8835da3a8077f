package export

import (
	"cmp"
	"slices"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

// Prepare checks and converts trees as they stand, unsaved edits included. A
// tree with errors is left out and reported in the [Result]. Prepare fails only
// if nothing can be exported as asked.
func Prepare(w *workspace.Workspace, options Options) (*Job, error) {
	p, err := Begin(w, options)
	if err != nil {
		return nil, err
	}
	for i := range p.Steps() {
		p.Step(i)
	}
	return p.Job(), nil
}

// A Preparation is [Prepare] a tree at a time, for a caller that must stay responsive.
// The workspace must not change until it has given its job.
type Preparation struct {
	job       *Job
	workspace *workspace.Workspace
	options   Options
	finder    *placeholderFinder
	seen      map[*workspace.Document]bool
	// others are looked at after the trees that were asked for, since the Go package holds them too.
	others []string
}

// Begin starts a preparation, or fails as [Prepare] would.
func Begin(w *workspace.Workspace, options Options) (*Preparation, error) {
	j := &Job{dir: cmp.Or(options.Dir, w.ExportDir()), problems: w.Problems()}
	if err := j.chooseFormats(options.Formats, w.Settings()); err != nil {
		return nil, err
	}
	wantsGo := slices.Contains(j.formats, Go) || options.GoDir != ""
	j.formats = slices.DeleteFunc(j.formats, func(f Format) bool { return f == Go })
	if err := checkDestination(w, j.dir); err != nil && len(j.formats) > 0 {
		return nil, err
	}
	if !w.HasMeta() || len(w.Types().MergeConflicts()) > 0 {
		return nil, j.problems // an empty or unsettled meta must not replace the game's
	}
	if len(options.Trees) == 0 {
		options.Trees = w.Trees()
	}
	p := &Preparation{job: j, workspace: w, options: options, finder: newPlaceholderFinder(w.Meta()), seen: map[*workspace.Document]bool{}}
	if wantsGo {
		j.goPackage = newGoPackage(w, options, len(j.formats) == 0)
		if !slices.Equal(options.Trees, w.Trees()) {
			p.others = w.Trees()
		}
	}
	if len(j.formats) == 0 {
		j.dir = ""
	}
	j.surrounds = j.dir != "" && within(j.dir, w.SourceDir())
	return p, nil
}

// Steps returns how many there are.
func (p *Preparation) Steps() int { return len(p.options.Trees) + len(p.others) }

// Step checks and converts one tree.
func (p *Preparation) Step(i int) {
	if asked := len(p.options.Trees); i >= asked {
		p.addOther(p.others[i-asked])
		return
	}
	j, name := p.job, p.options.Trees[i]
	if d, err := p.workspace.Tree(name); err != nil {
		j.skipped, j.problems = append(j.skipped, name), append(j.problems, diag.From(err, "")...)
	} else if !p.seen[d] {
		p.seen[d] = true
		j.addTree(d, p.finder, p.options.AllowPlaceholders)
	}
}

// addOther passes over a tree that could not be exported, since nobody has asked for it.
func (p *Preparation) addOther(name string) {
	d, err := p.workspace.Tree(name)
	if err != nil || p.seen[d] || d.Check().HasErrors() {
		return
	}
	if g := p.job.goPackage; p.options.AllowPlaceholders || len(g.lacking(p.finder.usesFrom(d))) == 0 {
		g.input.Others = append(g.input.Others, convert(d))
	}
}

// Job ends the preparation.
func (p *Preparation) Job() *Job {
	if len(p.job.formats) > 0 {
		p.job.addMeta(p.workspace, p.job.goPackage != nil)
	}
	return p.job
}
