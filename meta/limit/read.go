package limit

import (
	"bytes"
	"io"
	"io/fs"
	"os"

	"github.com/espalier-bt/espalier/meta/diag"
)

// Open is [os.Open] for regular files only. A pipe or a device could keep its reader waiting for ever.
func Open(path string) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, irregular(path, info)
	}
	return os.Open(path)
}

// ReadFile is [os.ReadFile] for regular files of at most [FileSize].
func ReadFile(path string) ([]byte, error) {
	file, err := Open(path)
	if err != nil {
		return nil, err
	}
	return read(path, file)
}

// ReadFS is [ReadFile] for a file in a folder.
func ReadFS(folder fs.FS, name string) ([]byte, error) {
	if info, err := fs.Stat(folder, name); err == nil && !info.Mode().IsRegular() {
		return nil, irregular(name, info)
	}
	file, err := folder.Open(name)
	if err != nil {
		return nil, err
	}
	return read(name, file)
}

// ReadStream is [ReadFile] for a path that the user has typed, which may be a pipe or the null device.
func ReadStream(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	return read(path, file)
}

func read(path string, file fs.File) ([]byte, error) {
	defer func() { _ = file.Close() }() // it was only read
	var size int64
	if info, err := file.Stat(); err == nil {
		size = info.Size()
	}
	if err := CheckSize(path, size); err != nil {
		return nil, err
	}
	// The size is only a hint: the file may be growing.
	data := bytes.NewBuffer(make([]byte, 0, max(size, 0)+bytes.MinRead))
	size, err := data.ReadFrom(io.LimitReader(file, FileSize+1))
	if err == nil {
		err = CheckSize(path, size)
	}
	if err != nil {
		return nil, err
	}
	return data.Bytes(), nil
}

// CheckSize refuses a file that is, or would be, too large to read.
func CheckSize(path string, size int64) error {
	if size <= FileSize {
		return nil
	}
	return diag.Diagnostic{Code: "too-large", File: path, Message: diag.Say("the file is larger than the limit of %d MiB", FileSize>>20)}
}

func irregular(path string, info fs.FileInfo) error {
	why := diag.Say("this is a pipe or a device, not a file")
	if info.IsDir() {
		why = diag.Say("this is a folder, not a file")
	}
	return &fs.PathError{Op: "open", Path: path, Err: why}
}
