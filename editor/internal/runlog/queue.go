package runlog

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
)

const queueWidth = 260

// A queue lists the agent's commands.
type queue struct {
	*fyne.Container
	list *kit.List
}

func newQueue(host *kit.Host) queue {
	list := host.NewList(tr.T("The command queue is empty."))
	q := queue{container.NewBorder(nil, nil, widget.NewSeparator(), nil, kit.AtLeast(queueWidth, 0, list.Container)), list}
	q.Hide()
	return q
}

// showQueue brings the queue out with a run's first command, and leaves it there for as long as that run goes on.
func (p *Panel) showQueue(commands []string, sameRun bool) {
	if hidden := len(commands) == 0 && (!sameRun || p.queue.Hidden); hidden != p.queue.Hidden {
		p.queue.Hidden = hidden
		p.Refresh()
	}
	if !p.queue.Hidden {
		p.queue.list.SetItems(commandItems(commands))
	}
}

func commandItems(commands []string) (items []kit.Item) {
	for i, command := range commands {
		item := kit.Item{Icon: "queue", Text: command, Note: tr.T("waiting"), Tip: tr.T("Waiting in the command queue")}
		if i == 0 {
			item.IconInk, item.Ink, item.Note, item.Tip = look.Running, look.Running, tr.T("current"), tr.T("The current command")
		}
		items = append(items, item)
	}
	return items
}
