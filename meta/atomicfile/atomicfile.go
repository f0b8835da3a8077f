// Package atomicfile writes a file so that a reader, or the next start after a
// crash, finds either all of the old content or all of the new.
package atomicfile

import (
	"bytes"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/espalier-bt/espalier/meta/diag"
)

// Write replaces the file at path with data, making its folder if need be. A
// file that already holds data is left alone, and a read-only one is refused,
// as version control systems that lock files expect.
func Write(path string, data []byte) error {
	if err := write(path, data); err != nil {
		var pathErr *fs.PathError
		var linkErr *os.LinkError
		if errors.As(err, &pathErr) {
			err = pathErr.Err
		} else if errors.As(err, &linkErr) {
			err = linkErr.Err
		}
		return diag.Diagnostic{Code: "write-failed", File: path, Message: diag.Say("cannot write the file: %s", diag.Because(err))}
	}
	return nil
}

func write(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target // renaming over a link would cut it
	}
	old, err := os.Stat(path)
	if err != nil {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		return replace(path, data, nil)
	}
	if old.IsDir() {
		return diag.Say("a folder has that name")
	}
	if old.Size() == int64(len(data)) {
		if held, err := os.ReadFile(path); err == nil && bytes.Equal(held, data) {
			return nil
		}
	}
	if old.Mode().Perm()&0o200 == 0 {
		return diag.Say("it is read-only")
	}
	return replace(path, data, old)
}

// replace writes a hidden file beside path and renames it into place.
func replace(path string, data []byte, old fs.FileInfo) error {
	temp := filepath.Join(filepath.Dir(path), ".espalier-"+rand.Text()+".tmp")
	file, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err == nil && old != nil {
		err = file.Chmod(old.Mode().Perm())
	}
	if err == nil {
		err = file.Sync()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	if err == nil {
		err = os.Rename(temp, path)
	}
	if err != nil {
		_ = os.Remove(temp) // the first error is the one to report
	}
	return err
}
