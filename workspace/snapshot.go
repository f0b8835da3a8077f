package workspace

import (
	"path/filepath"
	"slices"
	"sync"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/workspace/internal/stash"
)

// A Snapshot is a workspace's unsaved edits at one moment. Later edits do not change it, so
// any goroutine may use it. A nil one says that nothing is unsaved. See [OpenSnapshot].
type Snapshot struct{ files []frozenFile }

type frozenFile struct {
	state fileState
	// encode does the costly part, once.
	encode func() stash.File
}

// fileState differs whenever what a snapshot holds of a file does.
type fileState struct {
	history     *history
	done, saved *command
	revision    int
	meta        *meta.Meta
	diskPath    string
	disk        *byte
}

// Snapshot copies the unsaved edits, which is far quicker than writing them out. It takes what has not
// changed from an earlier one, and returns that itself if nothing has, or if a command is under way.
func (w *Workspace) Snapshot(earlier *Snapshot) *Snapshot {
	if w.command != nil {
		return earlier
	}
	known := map[fileState]frozenFile{}
	if earlier != nil {
		for _, f := range earlier.files {
			known[f.state] = f
		}
	}
	var files []frozenFile
	fresh := false
	for _, f := range w.Unsaved() {
		state := stateOf(f)
		frozen, ok := known[state]
		if !ok {
			frozen, fresh = frozenFile{state, freeze(f)}, true
		}
		files = append(files, frozen)
	}
	switch {
	case len(files) == 0:
		return nil
	case !fresh && len(files) == len(known):
		return earlier
	}
	return &Snapshot{files}
}

// Bytes returns the snapshot as recovery data.
func (s *Snapshot) Bytes() ([]byte, error) {
	files := make([]stash.File, len(s.files))
	for i, f := range s.files {
		files[i] = f.encode()
	}
	return stash.Encode(files)
}

func stateOf(f File) fileState {
	h := f.past()
	state := fileState{history: h, done: last(h.done), saved: h.saved}
	var disk []byte
	switch f := f.(type) {
	case *Document:
		state.revision, state.diskPath, disk = f.revision, f.diskPath, f.disk
	case *Types:
		state.meta, disk = f.workspace.meta, f.workspace.metaDisk
	case *scenario:
		disk = f.disk
	}
	if len(disk) > 0 {
		state.disk = &disk[0]
	}
	return state
}

func freeze(f File) func() stash.File {
	var (
		file    stash.File
		disk    []byte
		content func() []byte
	)
	switch f := f.(type) {
	case *Document:
		frozen, noError := f.frozen(), f.diskNoError
		file, disk, content = f.stashed(), f.disk, func() []byte { return frozen.encode(noError) }
	case *Types:
		file, disk, content = stash.File{Kind: stash.Meta, Path: f.name}, f.workspace.metaDisk, f.workspace.meta.Bytes
	case *scenario:
		data := f.data
		file, disk, content = stash.File{Kind: stash.Scenario, Path: f.name}, f.disk, func() []byte { return data }
	}
	file.Own, file.Shared = f.past().unsavedKinds()
	return sync.OnceValue(func() stash.File {
		file.Base, file.Data = stash.Digest(disk), content()
		return file
	})
}

func (d *Document) stashed() stash.File {
	below := func(path string) string {
		relative, _ := filepath.Rel(d.shelf().dir, path) // one that fails is refused when it is read
		return filepath.ToSlash(relative)
	}
	file := stash.File{Kind: stash.Tree, Path: below(d.path)}
	if d.prefab {
		file.Kind = stash.Prefab
	}
	if d.diskPath != d.path {
		file.From = below(d.diskPath)
	}
	return file
}

// unsavedKinds says whether the unsaved changes include edits of the file itself, and commands that other files may share.
func (h *history) unsavedKinds() (own, shared bool) {
	var steps []*command
	if at := slices.Index(h.done, h.saved); at >= 0 || h.saved == nil {
		steps = h.done[at+1:]
	} else if at := slices.Index(h.undone, h.saved); at >= 0 {
		steps = h.undone[at:]
	} else {
		steps, own = h.done, true
	}
	for _, c := range steps {
		own, shared = own || !c.spreads, shared || c.spreads || len(c.documents)+len(c.others) > 1
	}
	return own, shared
}

// frozen returns a copy of the document that is only good for encoding.
func (d *Document) frozen() *Document {
	frozen := &Document{file: d.file, machine: d.machine, documentState: d.documentState}
	frozen.declared = d.savedLocals()
	frozen.root = frozen.copies([]*Node{d.root}, nil)[0]
	return frozen
}

func (d *Document) copies(nodes []*Node, parent *Node) []*Node {
	copies, block := make([]*Node, len(nodes)), make([]Node, len(nodes))
	for i, n := range nodes {
		c := &block[i]
		*c, copies[i] = *n, c
		c.document, c.parent, c.children, c.attachments = d, parent, d.copies(n.children, c), d.copies(n.attachments, c)
	}
	return copies
}
