package runtime

import (
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/limit"
	"github.com/espalier-bt/espalier/runtime/exported"
)

// Source returns the tree with the given name. If there is none, its error is [fs.ErrNotExist].
type Source func(name string) (*exported.Tree, error)

// Files reads trees from an export folder, in the first of the formats that a
// tree is found in. With no formats it tries them all, XML first. Names may
// differ from the files in case, as they can in trees made on Windows. No name leads
// out of the folder, except through a link in it: [os.DirFS] follows those, and [os.Root.FS] does not.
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
			data, err := limit.ReadFS(exports, file)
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
