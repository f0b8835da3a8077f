package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"

	"github.com/espalier-bt/espalier/meta/diag"
)

const onWindows = runtime.GOOS == "windows"

// Windows has error numbers of its own.
const (
	windowsInUse          syscall.Errno = 32
	windowsHandleDiskFull syscall.Errno = 39
	windowsDiskFull       syscall.Errno = 112
)

// Writable says why a file cannot be written or made, as far as that shows without trying, or returns nil.
// It goes by permissions even for a user whom they do not bind.
func Writable(path string) error {
	target := path
	if real, err := filepath.EvalSymlinks(path); err == nil {
		target = real
	}
	if info, err := os.Stat(target); err == nil && info.IsDir() {
		return Failure(path, diag.Say("a folder has that name"))
	} else if err == nil && isReadOnly(info) {
		return Failure(path, diag.Say("it is read-only"))
	}
	dir := filepath.Dir(target)
	info, err := os.Stat(dir)
	for err != nil && dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
		info, err = os.Stat(dir)
	}
	if err == nil && isReadOnly(info) && !onWindows { // there, the mark means something else on a folder
		return Failure(path, diag.Say("its folder is read-only"))
	}
	return nil
}

func isReadOnly(info fs.FileInfo) bool { return info.Mode().Perm()&0o200 == 0 }

// Failure puts the reason why a file could not be written into plain words. It is nil if err is.
func Failure(path string, err error) error {
	if err == nil {
		return nil
	}
	return diag.Diagnostic{Code: "write-failed", File: path, Message: diag.Say("cannot write the file: %s", cause(err))}
}

func cause(err error) diag.Text {
	var number syscall.Errno
	switch {
	case !errors.As(err, &number):
		return diag.Because(err)
	case number == syscall.ENOSPC, onWindows && (number == windowsDiskFull || number == windowsHandleDiskFull):
		return diag.Say("the disk is full")
	case number == syscall.EDQUOT:
		return diag.Say("your share of the disk is used up")
	case number == syscall.EROFS:
		return diag.Say("the disk is read-only")
	case onWindows && number == windowsInUse:
		return diag.Say("another program has it open")
	case errors.Is(number, fs.ErrPermission):
		return diag.Say("you have no permission to write there")
	}
	return diag.Because(number)
}

// Changed is the refusal to write a file that another program has changed.
func Changed(path string) diag.Diagnostic {
	return diag.Diagnostic{Code: "changed-on-disk", File: path, Message: diag.Say("the file was changed by another program since it was opened")}
}
