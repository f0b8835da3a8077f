package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"time"
)

func zipped(files fs.FS) ([]byte, error) {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	err := errors.Join(archive.AddFS(files), archive.Close())
	return data.Bytes(), err
}

// tarred leaves out the builder's account and umask, which tar's AddFS would record.
func tarred(files fs.FS) ([]byte, error) {
	var data bytes.Buffer
	compressed := gzip.NewWriter(&data)
	archive := tar.NewWriter(compressed)
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, infoErr := entry.Info()
		content, err := fs.ReadFile(files, name)
		if err := errors.Join(infoErr, err); err != nil {
			return err
		}
		header := tar.Header{Name: name, Size: int64(len(content)), Mode: 0o644, ModTime: info.ModTime().Truncate(time.Second)}
		if info.Mode()&0o100 != 0 {
			header.Mode = 0o755
		}
		if err = archive.WriteHeader(&header); err == nil {
			_, err = archive.Write(content)
		}
		return err
	})
	err = errors.Join(err, archive.Close(), compressed.Close())
	return data.Bytes(), err
}
