package workspace_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

// randomChange tries one edit of the meta.
func randomChange(t *rapid.T, m *meta.Meta) error {
	a, name, spelling := m.Agents[1], pick(t, "a", "b", "狼", "hp", "Say"), pick(t, "int", "float", "string", "vector<int>")
	method, member := pick(t, a.Methods...), pick(t, a.Members...)
	pick(t,
		func() { a.Name = name },
		func() { member.Name = name },
		func() { method.Name = name },
		func() { member.Spelling = spelling },
		func() { slices.Reverse(method.Params) },
		func() { method.Params = method.Params[min(1, len(method.Params)):] },
		func() {
			method.Params = append(method.Params, &meta.Param{About: meta.About{Name: name}, Spelling: spelling})
		},
		func() { a.Members = append(a.Members, &meta.Member{About: meta.About{Name: name}, Spelling: spelling}) },
		func() { a.Members = a.Members[min(1, len(a.Members)-1):] },
	)()
	return nil
}

func TestCommandsAcrossFilesUndoToTheSameBytes(t *testing.T) {
	seed(t)
	outer := t
	rapid.Check(t, func(t *rapid.T) {
		w := visitors(outer)
		before := onDisk(t, w)
		_ = w.Check() // which loads every document
		documents := w.Documents()
		files := []workspace.File{w.Types()}
		for _, d := range documents {
			files = append(files, d)
		}
		for range rapid.IntRange(1, 15).Draw(t, "steps") {
			_ = pick(t, // a refusal is one more step
				func() error { return randomEdit(t, pick(t, documents...), false) },
				func() error { return pick(t, documents...).Rename(pick(t, "main", "x", "deep/y", "shout")) },
				func() error { return w.MoveFolder(workspace.Entry{Name: "deep"}, pick(t, "low", "a/b")) },
				func() error {
					change := pick(t, w.Types().Change, pick(t, documents...).ChangeTypes)
					_, err := change(diag.Say("Change"), func(m *meta.Meta) error { return randomChange(t, m) })
					return err
				},
				func() error { return pick(t, files...).Undo() },
				func() error { return pick(t, files...).Redo() },
			)()
			_ = w.Check() // must cope with every state
		}
		for progress := true; progress; {
			saveAll(t, w) // which frees the names that files have given up
			progress = false
			for _, file := range files {
				_, more := file.UndoTitle()
				progress = more && file.Undo() == nil || progress
			}
		}
		if diff := cmp.Diff(before, withoutMarks(onDisk(t, w))); diff != "" {
			t.Fatalf("undone (-want +got):\n%s", diff)
		}
	})
}
