//go:build unix

package export

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/assets"
	"github.com/espalier-bt/espalier/testdata/shared"
	"github.com/espalier-bt/espalier/workspace"
)

// sources holds the text of a workspace's files, by their paths below its folder.
type sources map[string]string

// write returns the path of the workspace file.
func (s sources) write(b *testing.B) (workspaceFile string) {
	dir := b.TempDir()
	for name, text := range s {
		file := filepath.Join(dir, filepath.FromSlash(name))
		check(b, os.MkdirAll(filepath.Dir(file), 0o750))
		check(b, os.WriteFile(file, []byte(text), 0o600))
		if strings.HasSuffix(name, workspace.Suffix) {
			workspaceFile = file
		}
	}
	return workspaceFile
}

func exampleCopies(b *testing.B, trees int) string { return copies(b, assets.Example(), trees) }

// corpusCopies repeats the largest of behaviac's workspaces.
func corpusCopies(b *testing.B, trees int) string {
	return copies(b, os.DirFS(shared.Path(b, "behaviac/corpus/integration/unity/Assets/behaviac/workspace")), trees)
}

var referenceStart = regexp.MustCompile(`ReferenceBehavior="const string &quot;|ReferenceFilename="\b`)

// copies repeats a workspace's trees in folders whose trees refer to each other. The last
// folder holds an even sample, and its trees refer to the first.
func copies(b *testing.B, original fs.FS, count int) string {
	trees, all := sources{}, sources{}
	check(b, fs.WalkDir(original, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".xml" {
			return err
		}
		data, err := fs.ReadFile(original, name)
		if below, ok := strings.CutPrefix(name, "behaviors/"); ok && strings.Contains(string(data), "<Behavior ") {
			trees[below] = string(data)
		} else {
			all[name] = string(data)
		}
		return err
	}))
	names := slices.Sorted(maps.Keys(trees))
	for set := 0; count > 0; set, count = set+1, count-len(names) {
		size, referred := min(count, len(names)), set
		if size < len(names) {
			referred = 0
		}
		for i := range size {
			name := names[i*len(names)/size]
			all[fmt.Sprintf("behaviors/set%d/%s", set, name)] = referenceStart.ReplaceAllString(trees[name], fmt.Sprintf("${0}set%d/", referred))
		}
	}
	return all.write(b)
}
