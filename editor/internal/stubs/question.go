package stubs

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/editor/preview"
)

// mostButtons is the most choices that are offered as buttons.
const mostButtons = 4

// ShowQuestion follows the run, and reports whether the bar has changed.
func (p *Panel) ShowQuestion() bool {
	var q *preview.Question
	if run := p.run(); run != nil {
		q = run.Question()
	}
	if q == p.asked {
		return false
	}
	p.asked, p.Question.Objects, p.Question.Hidden = q, nil, q == nil
	if q != nil {
		p.Question.Objects = []fyne.CanvasObject{kit.NewFill(theme.ColorNameSelection, 0), kit.Inset(3, 6, p.questionBar(q))}
	}
	p.Question.Refresh()
	return true
}

func (p *Panel) questionBar(q *preview.Question) fyne.CanvasObject {
	text := tr.T("What does %s give?", q.Call)
	if q.Agent != "" {
		text = q.Agent + ": " + text
	}
	asks := p.host.NewButton(kit.Face{Icon: "hourglass", IconInk: look.Running, Label: text, Narrow: true, Tip: tr.T("Show the node that asks")}, func() {
		if doc, err := p.desk.Workspace().Tree(q.Place.Tree); err == nil && doc.Node(q.Place.Node) != nil {
			p.desk.GoTo(doc.Node(q.Place.Node), "")
		}
	})
	always, answers := false, kit.Across(4)
	give := func(literal string) { p.desk.Report(p.answer(q, literal, always)) }
	if choices := preview.Choices(q.Result); len(choices) > 0 && len(choices) <= mostButtons {
		for _, choice := range choices {
			face := kit.Face{Label: choice, Ink: theme.ColorNamePrimary}
			if value, err := preview.Parse(q.Result, choice); err == nil && !q.Result.Kind.IsReference() {
				face.Label = tr.Value(value)
			}
			if choice == q.Before {
				face.Icon, face.Tip = "undo", tr.T("Your answer before the rewind")
			}
			answers.Add(kit.NewStop(p.host.NewButton(face, func() { give(choice) })))
		}
	} else {
		entry := p.host.NewEntry(hint(q.Result))
		entry.SetText(q.Before)
		entry.OnKey = func(key fyne.KeyName) bool {
			if kit.IsEnter(key) {
				give(entry.Text)
			}
			return kit.IsEnter(key)
		}
		answers.Add(kit.AtLeast(180, 0, entry))
		answers.Add(p.host.NewButton(kit.Face{Label: tr.T("Answer"), Ink: theme.ColorNamePrimary}, func() { give(entry.Text) }))
	}
	answers.Add(p.host.NewSwitch(tr.T("Always"), &always))
	return container.NewBorder(nil, nil, nil, answers, asks)
}

// answer makes the stub a fixed one if the answer is for always, which lets the run go on too.
func (p *Panel) answer(q *preview.Question, literal string, always bool) error {
	run, fixed := p.run(), preview.Stub{Mode: preview.Fixed, Value: literal}
	if run == nil || run.Question() != q {
		return nil
	} else if err := fixed.Check(q.Result); err != nil {
		return err
	}
	p.host.Window.Canvas().Unfocus() // or the bar would keep the keyboard when it is gone
	if always {
		return p.save(func(s *preview.Setup) { s.SetStub(q.Stub, fixed) })
	}
	defer p.OnChange()
	return run.Answer(literal)
}
