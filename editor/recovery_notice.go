package editor

import (
	"strings"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/recovery"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/workspace"
)

// A notice is what there is to say of earlier and other editors, on entering a workspace.
type notice struct {
	recovery.Outcome
	crashReport string
	elsewhere   bool
	waiting     int
}

func (n notice) unsaved() []workspace.File {
	if n.Workspace == nil {
		return nil
	}
	return n.Workspace.Unsaved()
}

// dialog has the title of the weightiest news, or none if there is no news.
func (n notice) dialog() kit.Dialog {
	var titles, paragraphs []string
	say := func(title, text string) { titles, paragraphs = append(titles, title), append(paragraphs, text) }
	if files := n.unsaved(); len(files) > 0 {
		list := names(files[:min(len(files), maxRecoveredTabs)])
		if len(files) > maxRecoveredTabs {
			list += ", …"
		}
		text := tr.T("The editor ended before these were saved: %s. Their edits are back, still unsaved.", list)
		if len(n.Workspace.Conflicts()) > 0 {
			text += "\n\n" + tr.T("Some files have changed on disk since. If you keep editing, you choose a version of each, and the other is left beside it.")
		}
		say(tr.T("Your unsaved edits are back"), text)
	}
	if len(n.Copies) > 0 {
		say(tr.T("Unsaved edits were set aside"), tr.T("These edits no longer fit the workspace, and are left in files of their own:")+"\n"+strings.Join(n.Copies, "\n"))
	}
	if n.Failure != nil {
		say(tr.T("Unsaved edits were set aside"), tr.T("The edits of an earlier session are not back. %s.", tr.Error(n.Failure))+"\n\n"+tr.T("They are kept in this zip archive:")+"\n"+n.Aside)
	}
	if n.waiting > 0 {
		say("Espalier", tr.T("Another editor has left unsaved edits too. They come back when you next open this workspace."))
	}
	if n.crashReport != "" {
		say(tr.T("Espalier crashed last time"), tr.T("The report of the crash is in this file:")+"\n"+n.crashReport)
	}
	if n.elsewhere {
		say(tr.T("This workspace is open in another editor"), tr.T("Each editor takes up what the other saves. If both have edited a file, the second to save is asked which version to keep."))
	}
	if len(titles) == 0 {
		return kit.Dialog{}
	}
	return kit.Dialog{Title: titles[0], Text: strings.Join(paragraphs, "\n\n")}
}
