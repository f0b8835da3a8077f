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
	"strings"
	"time"

	"github.com/espalier-bt/espalier/meta/limit"
)

const tempPrefix, tempSuffix = ".espalier-", ".tmp"

// Write replaces the file at path with data, making its folder if need be. A
// file that already holds data is left alone, and a read-only one is refused,
// as version control systems that lock files expect.
func Write(path string, data []byte) error {
	return write(path, data, func() error { return nil })
}

// Replace is like [Write], but refuses a file that has come to hold something other than was.
// It looks just before the new content takes the file's place.
func Replace(path string, was, data []byte) error {
	return write(path, data, func() error {
		if held, err := limit.ReadFile(path); err == nil && !bytes.Equal(held, was) {
			return Changed(path)
		}
		return nil
	})
}

func write(path string, data []byte, lastLook func() error) error {
	target := path
	if real, err := filepath.EvalSymlinks(path); err == nil {
		target = real // renaming over a link would cut it
	}
	old, err := os.Stat(target)
	if err == nil && old.Size() == int64(len(data)) {
		if held, err := limit.ReadFile(target); err == nil && bytes.Equal(held, data) {
			return nil
		}
	}
	if err := Writable(path); err != nil {
		return err
	}
	temp := filepath.Join(filepath.Dir(target), tempPrefix+rand.Text()+tempSuffix)
	if err := Stage(temp, data, old); err != nil {
		return Failure(path, err)
	}
	if err = lastLook(); err == nil {
		err = Failure(path, os.Rename(temp, target))
	}
	if err != nil {
		_ = os.Remove(temp) // the first error is the one to report
	}
	return err
}

// Stage writes a new file through to the disk, ready to be renamed over another, whose permissions it gets
// unless like is nil. It makes the folder if need be, and leaves no file if it fails.
func Stage(path string, data []byte, like fs.FileInfo) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err == nil && like != nil {
		err = file.Chmod(like.Mode().Perm())
	}
	if err == nil {
		err = file.Sync()
	}
	if err = errors.Join(err, file.Close()); err != nil {
		_ = os.Remove(path) // the first error is the one to report
	}
	return err
}

// Sweep removes the temporary files that killed writers have left in a folder. It spares those
// younger than age, which may be zero only if no other process can be writing there.
func Sweep(dir string, age time.Duration) {
	entries, _ := os.ReadDir(dir) // tidying is worth no complaint
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), tempPrefix) || !strings.HasSuffix(entry.Name(), tempSuffix) {
			continue
		}
		if info, err := entry.Info(); err == nil && (age == 0 || time.Since(info.ModTime()) > age) {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}
