package limit

import (
	"io/fs"
	"path/filepath"

	"github.com/espalier-bt/espalier/meta/diag"
)

// Inside refuses a path that leads out of a folder, by its spelling or through a symbolic link. Neither need exist.
func Inside(folder, path string) error {
	if relative, err := filepath.Rel(realPath(folder), realPath(path)); err == nil && filepath.IsLocal(relative) {
		return nil
	}
	return diag.Diagnostic{Code: "outside-folder", File: path, Message: diag.Say("the path leads out of the folder %s, and is not followed", folder)}
}

// Entry is [Inside] for a file that a walk of the folder has come to, which can only lead out by being a link.
func Entry(folder, path string, entry fs.DirEntry) error {
	if entry.Type()&fs.ModeSymlink == 0 {
		return nil
	}
	return Inside(folder, path)
}

// realPath makes a path absolute and follows its links, as far as it exists.
func realPath(path string) string {
	path, _ = filepath.Abs(path) // fails only without a working folder, when no file can be reached either
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(realPath(parent), filepath.Base(path))
	}
	return path
}
