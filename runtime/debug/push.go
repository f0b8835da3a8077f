package debug

import (
	"bytes"
	"errors"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/debug/protocol"
	"github.com/espalier-bt/espalier/runtime/exported"
)

// push compiles on the session's goroutine. Each world of the library swaps at its next frame.
func (s *session) push(files []protocol.File) {
	s.server.mutex.Lock()
	w := s.focus()
	s.server.mutex.Unlock()
	var changes runtime.Changes
	err := rescued(func() (err error) {
		if w == nil {
			return errors.New("the game has no world")
		}
		changes, err = override(w.library, files)
		return err
	})
	if err != nil {
		s.tell(protocol.NotPushed, err.Error())
		return
	}
	if changes.Meta {
		s.tell(protocol.PushedTypes, "")
	}
	if len(changes.Trees) > 0 || !changes.Meta {
		s.tell(protocol.Pushed, strings.Join(changes.Trees, ", "))
	}
}

func override(library *runtime.Library, files []protocol.File) (_ runtime.Changes, err error) {
	var types *meta.Meta
	var trees []*exported.Tree
	for _, file := range files {
		if file.Tree != "" {
			tree, err := exported.XML.Decode(file.Tree+string(exported.XML), file.Data)
			if err != nil {
				return runtime.Changes{}, err
			}
			tree.Name, trees = file.Tree, append(trees, tree)
		} else if types, err = meta.Parse("pushed"+meta.ExportSuffix, file.Data); err != nil {
			return runtime.Changes{}, err
		}
	}
	if types != nil && bytes.Equal(types.ExportBytes(), library.Meta().ExportBytes()) {
		types = nil
	}
	return library.Override(types, trees...)
}
