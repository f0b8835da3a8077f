package workspace

import (
	"os"
	"path/filepath"
	"strings"
)

func slashed(path string) string { return strings.ReplaceAll(path, `\`, "/") }

// resolve finds a path that was written on Windows, where either slash will do
// and case does not matter. What does not exist keeps its spelling.
func resolve(dir, written string) string {
	path := filepath.FromSlash(slashed(written))
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	return matchCase(filepath.Clean(path))
}

func matchCase(path string) string {
	if _, err := os.Lstat(path); err == nil || filepath.Dir(path) == path {
		return path
	}
	dir, name := matchCase(filepath.Dir(path)), filepath.Base(path)
	entries, _ := os.ReadDir(dir) // an unreadable folder offers no other spelling
	for _, entry := range entries {
		if entry.Name() == name {
			return filepath.Join(dir, name)
		}
	}
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), name) {
			return filepath.Join(dir, entry.Name())
		}
	}
	return filepath.Join(dir, name)
}

// namesEnding lists the visible files in dir that have the suffix.
func namesEnding(dir, suffix string) []string {
	entries, _ := os.ReadDir(dir) // a missing folder holds nothing
	var names []string
	for _, entry := range entries {
		if _, ok := cutSuffixFold(entry.Name(), suffix); ok && !entry.IsDir() && !isHidden(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	return names
}

func cutSuffixFold(name, suffix string) (string, bool) {
	if at := len(name) - len(suffix); at >= 0 && strings.EqualFold(name[at:], suffix) {
		return name[:at], true
	}
	return name, false
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") }

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
