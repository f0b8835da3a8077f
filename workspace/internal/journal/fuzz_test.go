package journal

import (
	"path/filepath"
	"testing"
)

func FuzzJournal(f *testing.F) {
	f.Add([]byte(`{"version":1,"id":"A2","steps":[{"folder":"trees","path":"a/b.xml","from":"b.xml","old":"1","new":"2","newFolders":1}]}`))
	f.Add([]byte(`{"version":1,"id":"A2","steps":[{"folder":"workspace","path":"a/../../b.xml","new":"2"}]}`))
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, data []byte) {
		j := &journal{folders: Folders{Workspace: dir, Trees: filepath.Join(dir, "trees")}}
		if j.decode(data) != nil {
			return
		}
		for _, s := range j.Steps {
			for _, path := range []string{s.path, s.location(), s.staged(), s.kept()} {
				if !filepath.IsLocal(relative(dir, path)) {
					t.Errorf("a step reaches %s", path)
				}
			}
		}
	})
}
