package export

import (
	"context"
	"os"
	"path/filepath"

	"github.com/espalier-bt/espalier/meta/atomicfile"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/dirlock"
)

// runAlone writes the export while no other is writing to its folder, so that the files of two are never mixed.
func (j *Job) runAlone(ctx context.Context, progress Progress) (result Result, stopped error) {
	dir := j.dir
	if dir == "" && j.goPackage != nil {
		dir = j.goPackage.dir
	}
	if ctx.Err() == nil && atomicfile.Writable(filepath.Join(dir, "any")) == nil {
		_ = os.MkdirAll(dir, 0o777) // only a folder that exists can be locked; each file reports a failure
	}
	busy := dirlock.With(dir, func() error {
		result, stopped = j.run(ctx, progress, false)
		return nil
	})
	result.Problems = append(result.Problems, diag.From(busy, dir)...)
	return result, stopped
}

// sweep clears a folder, once, of what a killed export has left there.
func (r *Result) sweep(dir string) {
	if r.swept == nil {
		r.swept = map[string]bool{}
	}
	if !r.swept[dir] {
		r.swept[dir] = true
		atomicfile.Sweep(dir, 0)
	}
}
