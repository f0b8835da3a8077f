package export

import (
	"bytes"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/limit"
	"github.com/espalier-bt/espalier/runtime/exported"
)

const staleExport = "stale-export"

// IsStale reports whether a notice is about an old export that a game would load in place of a new one.
func IsStale(notice diag.Diagnostic) bool { return notice.Code == staleExport }

// shadows warns of the files that hold another version of a tree, in formats that the runtime prefers to those just written.
func (j *Job) shadows(tree *exported.Tree) (notices diag.List) {
	order := exported.Formats()
	first := slices.IndexFunc(order, func(encoding exported.Format) bool {
		return slices.ContainsFunc(j.formats, func(f Format) bool { return encodings[f] == encoding })
	})
	for _, encoding := range order[:max(first, 0)] {
		path := filepath.Join(j.dir, filepath.FromSlash(tree.Name)+string(encoding))
		held, err := limit.ReadFile(path)
		if err != nil {
			continue
		}
		if current, err := encoding.Encode(tree); err != nil || !bytes.Equal(held, current) {
			notices = append(notices, diag.Diagnostic{
				Severity: diag.Warning, Code: staleExport, File: path,
				Message: diag.Say("a game loads this older export in place of the new %s", tree.Name+string(order[first])),
				Fix:     diag.Say("delete it, or export its format too"),
			})
		}
	}
	return notices
}

func (r *Result) noteShadows(shadows diag.List) {
	if !r.compares {
		r.Notices = append(r.Notices, shadows...)
		return
	}
	for _, shadow := range shadows {
		shadow.Severity = diag.Error
		r.Stale, r.Problems = append(r.Stale, shadow.File), append(r.Problems, shadow)
	}
}

func (r *Result) compare(path string, data []byte) {
	switch held, err := limit.ReadFile(path); {
	case errors.Is(err, fs.ErrNotExist):
		r.noteStale(path, diag.Say("the export is missing"))
	case err != nil:
		r.Problems = append(r.Problems, diag.From(err, path)...)
	case !bytes.Equal(held, data):
		r.noteStale(path, diag.Say("the export differs from what the sources now give"))
	default:
		r.Files = append(r.Files, path)
	}
}

func (r *Result) noteStale(path string, why diag.Text) {
	r.Stale, r.Problems = append(r.Stale, path), append(r.Problems, diag.Diagnostic{Code: staleExport, File: path, Message: why})
}
