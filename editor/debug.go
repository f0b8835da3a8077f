package editor

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/espalier-bt/espalier/editor/debugger"
	"github.com/espalier-bt/espalier/editor/internal/debugview"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/prefs"
	"github.com/espalier-bt/espalier/editor/internal/runlog"
	"github.com/espalier-bt/espalier/editor/internal/timeline"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/editor/internal/variables"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/record"
	"github.com/espalier-bt/espalier/workspace"
)

// The pauses between polls. The next is asked for only when one has been shown, so a slow machine gets no backlog.
const (
	pollPause = 40 * time.Millisecond
	busyPause = 8 * time.Millisecond
)

// readingRoom is the most of the middle's height that the canvas keeps when an answer is shown.
const readingRoom = 0.76

// debugging is the editor's side of the debugger.
type debugging struct {
	debugger *debugger.Debugger
	// timer starts the next poll. Without one, as in tests, nothing polls.
	timer     func(time.Duration, func())
	polling   bool
	previewed *workspace.Document
	// following has the canvas go wherever the run does, and followed is where that last was.
	following bool
	followed  *workspace.Node
	// activeState is that of the machine on the canvas, when it was last brought into view.
	activeState *workspace.Node
	// greeted is the timeline whose first frame has been shown.
	greeted *timeline.Timeline
	// savedRecording is the path of the last one, which is offered for opening.
	savedRecording string

	debugView debugview.View
	timeBar   *debugview.Bar
	overPages *fyne.Container // the canvas and the bar
	side      *kit.Pages
	// runPages holds how to update each page that shows the run, by its body.
	runPages map[fyne.CanvasObject]func()
}

// debug makes a source the current one, and closes the one before. nil leaves none.
func (e *editor) debug(source debugger.Source) {
	e.desk.Report(e.debugger.Attach(source))
	if !e.polling {
		e.poll()
	}
}

func (e *editor) poll() {
	if e.polling = e.timer != nil && e.debugger.Source() != nil; !e.polling {
		return
	}
	pause := pollPause
	if e.debugger.Poll(); e.debugger.Busy() {
		pause = busyPause
	}
	e.showQuestion()
	e.timer(pause, e.poll)
}

func (e *editor) wireDebugger() {
	e.debugger.OnChange = func() {
		e.follow()
		e.showRun()
	}
	e.debugger.OnNotice = func(notice diag.Text) { e.status.Complain(tr.Text(notice)) }
	e.debugger.OnDone = func(done diag.Text) { e.status.Praise(tr.Text(done)) }
	e.debugger.OnStop = e.stopped
	e.debugger.OnBreakpoints = func() {
		w := e.desk.Workspace()
		e.desk.Report(prefs.Update(func(p *prefs.Preferences) {
			p.Visit(w.Path(), w.Settings().Name).Breakpoints = e.debugger.Breakpoints()
		}))
	}
}

// enterDebugger readies it for the desk's workspace.
func (e *editor) enterDebugger() {
	p, _ := prefs.Load() // the window says so when it opens
	e.debugger.Recall(p.Find(e.desk.Workspace().Path()).Breakpoints)
	e.debug(nil)
}

// makeDebugPanels returns the pages for under the canvas: the log, "Why?", the breakpoints and the profile.
func (e *editor) makeDebugPanels() []fyne.CanvasObject {
	v := debugview.View{Host: e.host, Desk: e.desk, Debugger: e.debugger}
	log, why, breakpoints, profile := runlog.New(e.host, e.desk, e.debugger), v.NewWhy(), v.NewBreakpoints(), v.NewProfile()
	values, stack, agents := variables.New(e.host, e.desk, e.debugger), v.NewStack(), v.NewAgents()
	e.debugView, e.side = v, e.host.NewPages(values.Container, stack.Container, agents.Container)
	e.side.SetTitles(tr.T("Variables"), tr.T("Stack"), tr.T("Agents"))
	e.side.OnTurn = e.showRunPages
	e.runPages = map[fyne.CanvasObject]func(){
		log.Container: log.Update, why.Container: why.Update, breakpoints.Container: breakpoints.Update, profile.Container: profile.Update,
		values.Container: values.Update, stack.Container: stack.Update, agents.Container: agents.Update,
	}
	return []fyne.CanvasObject{log.Container, why.Container, breakpoints.Container, profile.Container}
}

// withTimeBar puts the timeline under the canvas.
func (e *editor) withTimeBar(canvas fyne.CanvasObject) fyne.CanvasObject {
	e.overPages = container.NewBorder(nil, e.timeBar.Container, nil, nil, canvas)
	return e.overPages
}

func (e *editor) showDebugger() {
	e.showQuestion()
	if e.timeBar.Update() {
		e.overPages.Refresh()
	}
	e.showRunPages()
}

// showRunPages updates only the pages that can be seen, since it is done for every tick.
func (e *editor) showRunPages() {
	for _, pages := range []*kit.Pages{e.pages, e.side} {
		if update := e.runPages[pages.Body()]; update != nil {
			update()
		}
	}
}

// follow opens the tree of an agent that has just come, and keeps the innermost running node in view if that is wanted.
func (e *editor) follow() {
	d := e.debugger
	s := d.State()
	if doc := e.desk.Active(); e.greeted != d.Timeline() && !d.Timeline().Empty() {
		e.greeted = d.Timeline()
		if own, err := e.desk.Workspace().Tree(s.Tree); err == nil && (doc == nil || !d.Involves(doc)) {
			e.desk.Open(own)
		}
	}
	n := d.Node(s.Latest.Place)
	if n == nil && e.following && len(s.Stack) > 0 {
		n = d.Node(s.Stack[len(s.Stack)-1])
	}
	if n != e.followed {
		e.followed = n
		e.debugView.Reveal(n)
	}
	if state := e.shownState(); state != e.activeState {
		if e.activeState = state; n == nil {
			e.debugView.Reveal(state)
		}
	}
}

// shownState returns the active state of the machine on the canvas, or nil.
func (e *editor) shownState() *workspace.Node {
	for _, place := range slices.Backward(e.debugger.State().Stack) {
		if n := e.debugger.Node(place); n != nil && n.Document() == e.desk.Active() && n.IsState() {
			return n
		}
	}
	return nil
}

func (e *editor) stopped(b record.Breakpoint) {
	if n := e.debugger.Node(e.debugger.State().Latest.Place); n != nil {
		e.desk.GoTo(n, "")
		if b.On == record.OnAbort {
			e.askWhy()
		}
	}
	e.status.Say(tr.T("Stopped at a breakpoint: %s", e.debugger.DescribeBreakpoint(b)))
}

func (e *editor) askWhy() {
	e.makeReadingRoom()
	e.pages.Turn(whyPage)
}

func (e *editor) makeReadingRoom() {
	if split := e.splits["middle"]; split.Offset > readingRoom {
		split.SetOffset(readingRoom)
	}
}
