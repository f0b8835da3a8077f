package engine

import (
	"cmp"
	"errors"
	"io/fs"
	"sync"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/exported"
)

// text is one version of a tree, as it was read.
type text struct {
	*exported.Tree
	hash func() string
}

func (e *edition) read(name string) (*text, error) {
	source := e.readTree
	if IsMade(name) {
		source = e.makeTree
	}
	tree, err := source(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, diag.Say("there is no tree named %q", name)
	} else if err != nil {
		return nil, err
	}
	return newText(tree), nil
}

func newText(tree *exported.Tree) *text {
	return &text{tree, sync.OnceValue(tree.Hash)}
}

func (t *text) file() string { return cmp.Or(t.File, t.Name) }

// Tree returns the newest version of a tree.
func (l *Library) Tree(name string) (*exported.Tree, error) {
	e := l.newest.Load()
	e.mutex.Lock()
	defer e.mutex.Unlock()
	t, err := e.text(name)
	if err != nil {
		return nil, err
	}
	return t.Tree, nil
}
