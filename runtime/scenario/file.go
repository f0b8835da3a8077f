package scenario

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta/atomicfile"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/limit"
)

// Load reads a scenario's file.
func Load(path string) (*Scenario, error) {
	data, err := limit.ReadFile(path)
	if err != nil {
		return nil, diag.From(err, path)
	}
	return Parse(path, data)
}

// Save writes the scenario to its Path.
func (s *Scenario) Save() error {
	data, err := s.Encode()
	if err == nil {
		err = atomicfile.Write(s.Path, data)
	}
	return diag.From(err, s.Path).Err()
}

// Find lists each file that is named, and the scenarios at any depth in each folder.
func Find(places ...string) ([]string, error) {
	var paths []string
	for _, place := range places {
		info, err := os.Stat(place)
		if err != nil {
			return nil, err
		}
		if !info.IsDir() {
			paths = append(paths, filepath.Clean(place))
			continue
		}
		err = fs.WalkDir(os.DirFS(place), ".", func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return diag.From(err, filepath.Join(place, path))
			case entry.IsDir() && path != "." && strings.HasPrefix(entry.Name(), "."):
				return fs.SkipDir
			case !entry.IsDir() && strings.HasSuffix(strings.ToLower(path), Suffix):
				paths = append(paths, filepath.Join(place, path))
				return limit.Entry(place, filepath.Join(place, path), entry)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths), nil
}
