package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/espalier-bt/espalier/editor/internal/look"
)

// Pages is a panel that shows one of several bodies, chosen in its bar.
type Pages struct {
	*fyne.Container
	// OnTurn is called when another page is shown.
	OnTurn func()

	bodies  []fyne.CanvasObject
	titles  []string
	bar     *fyne.Container
	shown   *fyne.Container
	current int
}

// NewPages makes a panel that shows the first of the bodies.
func (h *Host) NewPages(bodies ...fyne.CanvasObject) *Pages {
	p := &Pages{OnTurn: func() {}, bodies: bodies, bar: Across(2), shown: container.NewStack(bodies[0])}
	for i := range bodies {
		p.bar.Add(h.NewButton(Face{}, func() { p.Turn(i) }))
	}
	p.Container = Headed(p.bar, p.shown)
	return p
}

// SetTitles names the pages, in order.
func (p *Pages) SetTitles(titles ...string) {
	p.titles = titles
	for i, title := range titles {
		face := Face{Label: title, Active: i == p.current}
		if !face.Active {
			face.Ink = look.Muted
		}
		p.bar.Objects[i].(*Button).Set(face)
	}
	p.bar.Refresh()
}

// Turn shows a page.
func (p *Pages) Turn(page int) {
	p.current, p.shown.Objects = page, []fyne.CanvasObject{p.bodies[page]}
	p.shown.Refresh()
	p.SetTitles(p.titles...)
	p.OnTurn()
}

// Current returns the number of the page that is shown.
func (p *Pages) Current() int { return p.current }

// Body returns the page that is shown.
func (p *Pages) Body() fyne.CanvasObject { return p.bodies[p.current] }
