package inspector

import "github.com/espalier-bt/espalier/editor/internal/kit"

// Refused returns what a field still shows although it was not taken, once the typing has been settled.
func (p *Panel) Refused() (text string, found bool) {
	for _, view := range p.views {
		if entry, ok := view.editor.(*kit.Entry); ok && entry.Edited() {
			return entry.Text, true
		}
	}
	return "", false
}
