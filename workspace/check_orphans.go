package workspace

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/espalier-bt/espalier/meta/diag"
)

var exportSuffixes = []string{treeSuffix, ".bson", ".bson.bytes"}

// exportListing is what the export folder holds. It is read again only when a folder's time has changed.
type exportListing struct {
	dir     string
	folders map[string]time.Time
	files   []exportFile
}

type exportFile struct{ tree, path string }

// orphans reports the exported trees whose sources are gone.
func (w *Workspace) orphans() (problems diag.List) {
	if len(w.trees.names) == 0 {
		return nil // it is the sources that are missing
	}
	if dir := w.ExportDir(); w.exports.dir != dir || w.exports.isOutdated() {
		w.exports = listExports(dir)
	}
	for _, file := range w.exports.files {
		if _, found := w.trees.find(file.tree); !found && isExport(file.path) {
			problems = append(problems, diag.Diagnostic{
				Severity: diag.Warning, Code: "orphaned-export", File: file.path,
				Message: diag.Say("the workspace has no tree %s, but a game can still load this export", file.tree),
				Fix:     diag.Say("delete it if no other workspace exports it"),
			})
		}
	}
	return problems
}

func isExport(path string) bool {
	_, isXML := cutSuffixFold(path, treeSuffix)
	return !isStrangerByName(path) && (!isXML || firstElement(headOf(path)) == "behavior")
}

func (l exportListing) isOutdated() bool {
	for folder, listed := range l.folders {
		if !modified(folder).Equal(listed) {
			return true
		}
	}
	return false
}

func modified(path string) time.Time {
	if info, err := os.Stat(path); err == nil {
		return info.ModTime()
	}
	return time.Time{}
}

func listExports(dir string) exportListing {
	l := exportListing{dir: dir, folders: map[string]time.Time{dir: modified(dir)}}
	// What cannot be listed holds no export that could be reported.
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(dir, filepath.FromSlash(name))
		switch {
		case err != nil || name == ".":
		case entry.IsDir() && isHidden(entry.Name()):
			return fs.SkipDir
		case entry.IsDir():
			l.folders[path] = modified(path)
		default:
			for _, suffix := range exportSuffixes {
				if tree, ok := cutSuffixFold(name, suffix); ok && !strings.HasSuffix(tree, ".meta") {
					l.files = append(l.files, exportFile{tree, path})
				}
			}
		}
		return nil
	})
	return l
}
