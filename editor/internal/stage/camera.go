package stage

import (
	"github.com/espalier-bt/espalier/editor/internal/board"
	"github.com/espalier-bt/espalier/workspace"
)

// Camera returns how an open document is looked at.
func (p *Panel) Camera(doc *workspace.Document) *board.Camera {
	if p.cameras[doc] == nil {
		p.cameras[doc] = &board.Camera{}
	}
	return p.cameras[doc]
}
