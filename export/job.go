package export

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/atomicfile"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/limit"
	"github.com/espalier-bt/espalier/runtime/exported"
	"github.com/espalier-bt/espalier/workspace"
)

const metaFolder = "meta"

// Options says what to export. The zero value exports all of a workspace as its settings say.
type Options struct {
	// Dir is the folder to write to.
	Dir     string
	Formats []Format
	// Trees names the trees to export. The meta is always exported.
	Trees []string
	// GoDir is the folder of the Go package, and implies the format. Without it that is below Dir, if Dir is given.
	GoDir string
	// AllowPlaceholders exports the trees that use what the game does not have yet.
	AllowPlaceholders bool
}

// Result says what an export did.
type Result struct {
	// Dir is empty if only Go code was asked for, and GoDir if none was exported.
	Dir, GoDir string
	// Exported and Skipped name the trees that were written, and those that had errors.
	Exported []string
	Skipped  []string
	// Files lists the paths that were written, or that already held the same.
	Files    []string
	Problems diag.List
	// Notices are warnings that a check of the workspace does not give.
	Notices diag.List
	// Stale lists, after [Job.Compare], the paths that are not as the sources now ask.
	Stale []string

	compares bool
	swept    map[string]bool // the folders that have been cleared of temporary files
}

// Job is an export that is ready to be written. It shares nothing that changes with its
// workspace, so it can be written on any goroutine while editing goes on.
type Job struct {
	dir string
	// surrounds is set if the sources lie below dir, where a tree's name can lead to them.
	surrounds bool
	// formats are those of trees.
	formats   []Format
	trees     []*exported.Tree
	metaFiles []file
	// goPackage is nil unless Go is exported.
	goPackage *goPackage
	skipped   []string
	// heldBack names the trees that are skipped because they need placeholders.
	heldBack, placeholders []string
	problems, notices      diag.List
}

type file struct {
	name string // below its folder, with slashes
	data []byte
}

func (j *Job) chooseFormats(asked []Format, settings workspace.Settings) error {
	if len(asked) == 0 {
		asked = defaultFormats(settings)
	}
	for _, name := range asked {
		format, err := parseFormat(string(name))
		if err != nil {
			return err
		}
		if !slices.Contains(j.formats, format) {
			j.formats = append(j.formats, format)
		}
	}
	return nil
}

// checkDestination refuses a folder in which exports could replace sources, since both are <name>.xml.
func checkDestination(w *workspace.Workspace, dir string) error {
	for _, source := range []string{w.SourceDir(), w.PrefabDir()} {
		if within(source, dir) {
			return diag.Diagnostic{
				Code: "export-folder", File: w.Path(), Message: diag.Say("the export folder %s lies in the source folder %s", dir, source),
			}
		}
	}
	return nil
}

func within(folder, path string) bool { return limit.Inside(folder, path) == nil }

func (j *Job) addTree(d *workspace.Document, finder *placeholderFinder, allowPlaceholders bool) {
	problems := d.Check()
	if j.surrounds {
		if err := checkDestination(d.Workspace(), filepath.Join(j.dir, filepath.FromSlash(d.Name()), "..")); err != nil {
			problems = append(problems, diag.From(err, "")...)
		}
	}
	if !problems.HasErrors() {
		problems = append(problems, j.refusals(d, j.goPackage.lacking(finder.usesFrom(d)), allowPlaceholders)...)
	}
	if j.problems = append(j.problems, problems...); problems.HasErrors() {
		j.skipped = append(j.skipped, d.Name())
	} else {
		j.trees = append(j.trees, convert(d))
	}
}

func (j *Job) addMeta(w *workspace.Workspace, forGo bool) {
	m, stem := w.Meta(), metaFolder+"/"+w.Stem()
	dialect := slices.Contains(j.formats, BehaviacBSON)
	if slices.Contains(j.formats, XML) || !dialect {
		j.metaFiles = append(j.metaFiles, file{stem + ".meta.xml", behaviacMetaXML(m)})
	}
	if dialect {
		if data, err := behaviacMetaBSON(m); err != nil {
			j.problems = append(j.problems, diag.From(err, w.MetaPath())...)
		} else {
			j.metaFiles = append(j.metaFiles, file{stem + ".meta" + string(exported.BehaviacBSON), data})
		}
	}
	if forGo || w.Settings().Language == workspace.LanguageGo || slices.Contains(j.formats, BSON) {
		j.metaFiles = append(j.metaFiles, file{stem + meta.ExportSuffix, m.ExportBytes()})
	}
}

// Progress is told how many of the trees are done, and which one was last.
type Progress func(done, total int, tree string)

// Write writes the meta, any Go code and then the trees, each file atomically. A file that
// cannot be written is a problem in the result. The error is that of ctx, if it
// ended first; the result then says how far the export got. progress may be nil.
func (j *Job) Write(ctx context.Context, progress Progress) (Result, error) {
	return j.runAlone(ctx, progress)
}

// Compare is like [Job.Write], but changes no file: each that it would is an error in the result.
func (j *Job) Compare(ctx context.Context, progress Progress) (Result, error) {
	return j.run(ctx, progress, true)
}

func (j *Job) run(ctx context.Context, progress Progress, compares bool) (Result, error) {
	result := Result{
		compares: compares,
		Dir:      j.dir, Skipped: slices.Clone(j.skipped), Problems: slices.Clone(j.problems), Notices: slices.Clone(j.notices),
	}
	if err := ctx.Err(); err != nil {
		return result, err
	}
	for _, f := range j.metaFiles {
		result.write(j.dir, f)
	}
	if j.goPackage != nil {
		if j.goPackage.write(j.trees, &result); result.GoDir == "" && len(j.formats) == 0 {
			return result, nil
		}
	}
	for i, tree := range j.trees {
		if err := ctx.Err(); err != nil {
			return result, err
		}
		if j.writeTree(tree, &result) {
			result.Exported = append(result.Exported, tree.Name)
		} else {
			result.Skipped = append(result.Skipped, tree.Name)
		}
		if progress != nil {
			progress(i+1, len(j.trees), tree.Name)
		}
	}
	return result, nil
}

// writeTree encodes every format before it writes any, so that they stay in step.
func (j *Job) writeTree(tree *exported.Tree, result *Result) (written bool) {
	var files []file
	for _, format := range j.formats {
		data, err := encodings[format].Encode(tree)
		if err != nil {
			result.Problems = append(result.Problems, diag.From(err, tree.File)...)
			return false
		}
		files = append(files, file{tree.Name + string(encodings[format]), data})
	}
	written = true
	for _, f := range files {
		written = result.write(j.dir, f) && written
	}
	if written {
		result.noteShadows(j.shadows(tree))
	}
	return written
}

func (r *Result) write(dir string, f file) bool {
	path := filepath.Join(dir, filepath.FromSlash(f.name))
	if err := limit.Inside(dir, path); err != nil {
		r.Problems = append(r.Problems, diag.From(err, path)...)
		return false
	}
	if r.compares {
		r.compare(path, f.data)
		return true
	}
	r.sweep(filepath.Dir(path))
	if err := atomicfile.Write(path, f.data); err != nil {
		r.Problems = append(r.Problems, diag.From(err, path)...)
		return false
	}
	r.Files = append(r.Files, path)
	return true
}
