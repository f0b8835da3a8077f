// Package editor is Espalier's window. It puts the panels together around a
// desk, which holds the state, and gives them menus, a toolbar and shortcuts.
//
// Everything runs on Fyne's goroutine. A panel changes the desk or a document,
// the desk calls back, and every panel then brings itself up to date.
package editor

import (
	"slices"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/espalier-bt/espalier/editor/debugger"
	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/explorer"
	"github.com/espalier-bt/espalier/editor/internal/inspector"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/palette"
	"github.com/espalier-bt/espalier/editor/internal/prefs"
	"github.com/espalier-bt/espalier/editor/internal/problems"
	"github.com/espalier-bt/espalier/editor/internal/review"
	"github.com/espalier-bt/espalier/editor/internal/search"
	"github.com/espalier-bt/espalier/editor/internal/sheet"
	"github.com/espalier-bt/espalier/editor/internal/stage"
	"github.com/espalier-bt/espalier/editor/internal/status"
	"github.com/espalier-bt/espalier/editor/internal/tabs"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/editor/internal/usages"
	"github.com/espalier-bt/espalier/editor/internal/watch"
	"github.com/espalier-bt/espalier/workspace"
)

// The pages under the canvas.
const (
	problemsPage = iota
	logPage
	whyPage
	_ // the breakpoints
	_ // the profile
	stubsPage
	testsPage
	searchPage
	usagesPage
)

type editor struct {
	window fyne.Window
	host   *kit.Host
	desk   *desk.Desk
	debugging
	stubbing

	explorer  *explorer.Panel
	palette   *palette.Panel
	tabs      *tabs.Strip
	stage     *stage.Panel
	sheet     *sheet.Panel
	middle    *fyne.Container // holds one of those two
	inspector *inspector.Panel
	problems  *problems.Panel
	review    *review.Panel
	search    *search.Panel
	welcome   *fyne.Container // nil until it is needed
	usages    *usages.Panel
	clock     *kit.Text
	pages     *kit.Pages
	status    *status.Bar
	controls  *controls
	arenas    arenas
	tests     tests
	recovery  recovering

	preferences prefs.Preferences
	splits      map[string]*container.Split

	watcher *watch.Watcher // nil if the disk is not followed
	// untidy is the active document while it neither has nor needs tidy exits.
	untidy  *workspace.Document
	exports exports
	writing sync.WaitGroup // the export that is under way, which quitting waits for
}

// NewWindow makes the editor's window, for the caller to show.
func NewWindow(app fyne.App, start Start) (fyne.Window, error) {
	if err := useLanguage(start.preferences.Language); err != nil {
		return nil, err
	}
	e, err := newEditor(app, start)
	if err != nil {
		return nil, err
	}
	e.desk.Chores, e.timer = later, later
	e.enterTests() // now that they can play in the background
	e.poll()
	e.followDisk()
	app.Lifecycle().SetOnStarted(e.startRecovery)
	return e.window, nil
}

func newEditor(app fyne.App, start Start) (*editor, error) {
	if err := useLook(start.preferences); err != nil {
		return nil, err
	}
	app.SetIcon(look.Logo())
	e := &editor{window: app.NewWindow("Espalier"), desk: desk.New(start.workspace), preferences: start.preferences, splits: map[string]*container.Split{}}
	e.host, e.debugger = kit.NewHost(e.window), debugger.New(e.desk)
	e.window.SetPadded(false)
	if err := e.build(); err != nil {
		return nil, err
	}
	size := e.firstSize()
	e.window.Resize(size)
	e.window.Content().Resize(size) // Fyne would wait until it is shown, and lists would scroll as if they had no room
	e.window.SetMaster()
	e.window.SetCloseIntercept(e.quit)
	e.window.SetOnDropped(e.openDropped)
	e.desk.OnChange, e.desk.OnRefusal = e.update, e.complain
	e.desk.Attention = e.attention()
	e.wireDebugger()

	e.enter(start.tree)
	if len(start.preferences.Recent) == 0 {
		e.status.Say(tr.T("Press F5 to play this tree. The house at the top right has more examples, and makes a workspace of your own."))
	}
	if start.lost != nil {
		e.status.Complain(tr.T("The last workspace could not be opened: %s", tr.Error(start.lost)))
	}
	e.desk.Report(start.unread)
	return e, nil
}

func (e *editor) makePanels() (err error) {
	if e.stage, err = stage.New(e.host, e.desk); err != nil {
		return err
	}
	if err = e.makeArenaPanel(); err != nil {
		return err
	}
	e.explorer = explorer.New(e.host, e.desk)
	e.palette = palette.New(e.host, e.desk, e.stage)
	e.tabs = tabs.New(e.host)
	e.inspector = inspector.New(e.host, e.desk)
	e.sheet, e.middle = sheet.New(e.host, e.desk), container.NewStack(e.stage.Container)
	e.problems = problems.New(e.host, e.desk)
	e.problems.OnLocateMeta = e.askForMeta
	e.usages = usages.New(e.host, e.desk)
	e.clock = kit.NewText("", look.Muted)
	e.search, e.welcome = search.New(e.host, e.desk), nil
	e.pages = e.host.NewPages(append(slices.Insert(e.makeDebugPanels(), problemsPage, fyne.CanvasObject(e.problems.Container)), e.makeStubs(), e.makeTests(), e.search.Container, e.usages.Container)...)
	e.pages.OnTurn = e.turned
	e.status = status.New(e.host, e.desk)
	e.explorer.OnNews, e.explorer.OnExport, e.explorer.OnPicture = e.status.Say, e.exportTrees, e.askPicture
	e.explorer.DragOf, e.stage.OnZoom = e.stage.DragTree, e.status.SetZoom
	e.makeReview()
	e.styleCanvas()
	e.controls = e.newControls()
	return nil
}

func (e *editor) layout() fyne.CanvasObject {
	left := e.split("left", container.NewVSplit(e.explorer.Container, e.palette.Container), 0.45)
	middle := e.split("middle", container.NewVSplit(e.withTimeBar(e.besideArena(kit.Headed(e.tabs.Container, e.besideReview(e.middle)))), e.withQuestion(e.pages.Container)), 0.84)
	right := e.split("right", container.NewVSplit(e.inspector.Container, e.side.Container), 0.72)
	body := e.split("body", container.NewHSplit(left, e.split("canvas", container.NewHSplit(middle, right), 0.745)), 0.155)
	toolbar := container.NewBorder(nil, nil, e.controls.toolbar, e.controls.finders, kit.Inset(0, 12, e.clock))
	return container.NewBorder(kit.Inset(3, 6, toolbar), e.status.Container, nil, nil, body)
}

// update brings every panel up to date with the desk.
func (e *editor) update() {
	e.noteEdits()
	e.inspector.Update()
	e.updateReview()
	e.updateMiddle()
	e.explorer.Update()
	e.palette.Update()
	e.problems.Update()
	e.search.Update()
	e.usages.Update()
	e.status.Update()
	e.updateTabs()
	e.updateStubs()
	e.updateRun()
	e.updateTests()
	e.updatePageTitles()
	e.updateTitle()
	e.offerTidyExits()
}

func (e *editor) updatePageTitles() {
	e.pages.SetTitles(tr.T("Problems (%d)", len(e.desk.Problems())), tr.T("Log"), tr.T("Why?"), tr.T("Breakpoints"), tr.T("Profile"), tr.T("Stubs"), e.tests.panel.Title(), tr.T("Find"), e.usages.Title())
}

func (e *editor) updateMiddle() {
	shown := e.stage.Container
	if e.stage.Update(); e.desk.Sheet() != nil {
		shown = e.sheet.Container
		defer e.sheet.Update() // once it has a size, so that it scrolls to the right place
	}
	if e.desk.ActiveFile() == nil {
		shown = e.startPage()
	}
	if e.middle.Objects[0] != shown {
		e.window.Canvas().Unfocus() // or the board would keep the keyboard out of sight
		e.middle.Objects[0] = shown
		e.middle.Refresh()
	}
}

func (e *editor) updateTabs() {
	var all []tabs.Tab
	for _, doc := range e.desk.Tabs() {
		all = append(all, tabs.Tab{
			Name: doc.Name(), Icon: explorer.Icon(doc), Active: doc == e.desk.Active(), Dirty: doc.Modified(),
			Open: func() { e.desk.Open(doc) }, Close: func() { e.closeTab(doc) },
		})
	}
	for _, s := range e.desk.Sheets() {
		all = append(all, tabs.Tab{
			Name: s.Name(), Icon: sheetIcon(s), Active: s == e.desk.Sheet(), Dirty: e.desk.Types().Modified(),
			Open: func() { e.desk.OpenSheet(s) }, Close: func() { e.closeSheet(s) },
		})
	}
	e.tabs.Set(all)
}

func (e *editor) updateTitle() {
	title := e.desk.Workspace().Settings().Name + " - Espalier"
	if doc := e.desk.Active(); doc != nil {
		title = doc.Name() + " - " + title
	} else if s := e.desk.Sheet(); s != nil {
		title = s.Name() + " - " + title
	}
	if file := e.desk.ActiveFile(); file != nil && file.Modified() {
		title = "* " + title
	}
	if title != e.window.Title() {
		e.window.SetTitle(title)
	}
}

func (e *editor) complain(err error) { e.status.Complain(tr.Error(err)) }
