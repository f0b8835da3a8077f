package exported

import (
	"io/fs"
	"slices"
	"strings"
)

// Names lists the trees of an export folder, in whatever formats they are, sorted.
func Names(exports fs.FS) (names []string, err error) {
	err = fs.WalkDir(exports, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == "." {
			return err
		}
		if entry.IsDir() && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		for _, format := range Formats() {
			if name, is := strings.CutSuffix(path, string(format)); is && !entry.IsDir() && !strings.HasSuffix(name, ".meta") {
				names = append(names, name)
			}
		}
		return nil
	})
	slices.Sort(names)
	return slices.Compact(names), err
}
