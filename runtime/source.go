package runtime

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/exported"
	"github.com/espalier-bt/espalier/runtime/internal/engine"
)

// Source returns the tree with the given name. If there is none, its error is [fs.ErrNotExist].
type Source func(name string) (*exported.Tree, error)

// Files reads trees from an export folder, in the first of the formats that a
// tree is found in. With no formats it tries them all, XML first. Names may
// differ from the files in case, as they can in trees made on Windows.
func Files(exports fs.FS, formats ...exported.Format) Source {
	if len(formats) == 0 {
		formats = exported.Formats()
	}
	return func(name string) (*exported.Tree, error) {
		for _, format := range formats {
			file := findFile(exports, strings.ReplaceAll(name, `\`, "/")+string(format))
			if file == "" {
				continue
			}
			data, err := fs.ReadFile(exports, file)
			if err != nil {
				return nil, diag.From(err, file)
			}
			return format.Decode(file, data)
		}
		return nil, fs.ErrNotExist
	}
}

// findFile returns the path as the folder spells it, or "" if there is no such file.
func findFile(folder fs.FS, wanted string) string {
	if !fs.ValidPath(wanted) {
		return ""
	}
	if _, err := fs.Stat(folder, wanted); !errors.Is(err, fs.ErrNotExist) {
		return wanted
	}
	found := "."
next:
	for part := range strings.SplitSeq(wanted, "/") {
		entries, _ := fs.ReadDir(folder, found) // what cannot be listed holds no match
		for _, entry := range entries {
			if strings.EqualFold(entry.Name(), part) {
				found = path.Join(found, entry.Name())
				continue next
			}
		}
		return ""
	}
	return found
}

// metaIn reads the meta of an export folder, and parses it whenever it has changed.
func metaIn(exports fs.FS) engine.MetaSource {
	var last *meta.Meta
	var lastData []byte
	return func() (*meta.Meta, error) {
		file, data, err := readMeta(exports)
		if err != nil {
			return nil, err
		}
		if last == nil || !bytes.Equal(data, lastData) {
			m, err := meta.Parse(file, data)
			if err != nil {
				return nil, err
			}
			last, lastData = m, data
		}
		return last, nil
	}
}

func readMeta(exports fs.FS) (file string, data []byte, err error) {
	if _, err := fs.Stat(exports, "."); err != nil {
		return "", nil, diag.Diagnostic{Code: "missing-file", Message: diag.Say("the export folder cannot be read: %s", diag.From(err, "")[0].Message)}
	}
	pattern := "meta/*" + meta.ExportSuffix
	files, _ := fs.Glob(exports, pattern) // the pattern is well formed
	if len(files) != 1 {
		return "", nil, diag.Diagnostic{
			Code: "missing-meta", File: pattern,
			Message: diag.Say("the export folder must hold one such file, and holds %d", len(files)),
			Fix:     diag.Say("export here (with the bson format, unless it is a Go workspace), or pass the designer meta to NewLibrary"),
		}
	}
	if data, err = fs.ReadFile(exports, files[0]); err != nil {
		return "", nil, diag.From(err, files[0])
	}
	return files[0], data, nil
}
