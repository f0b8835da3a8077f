package editor

import (
	"cmp"
	"context"
	"net"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/debugger"
	"github.com/espalier-bt/espalier/editor/debugger/behaviac"
	"github.com/espalier-bt/espalier/editor/debugger/gogame"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/prefs"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/meta/diag"
)

func (e *editor) debugMenu(c *controls) {
	c.addMenu(tr.T("Debug"),
		&command{label: tr.T("Attach to a Game…"), shortcut: ctrl(fyne.KeyF5), run: func() { e.askGame(e.lastGame(), "") }},
		&command{label: tr.T("Detach the Debugger"), run: e.detach, face: func(face *kit.Face) { face.Disabled = !e.attached() }},
		nil,
		&command{label: tr.T("Open Recording or Log…"), run: e.askRecording},
		&command{label: tr.T("Save Recording…"), run: e.askToSaveRecording, face: e.needsTimeline})
}

func (e *editor) lastGame() prefs.Game {
	w := e.desk.Workspace()
	saved, _ := prefs.Load() // if they are damaged, that was said at the start
	if game := saved.Find(w.Path()).Game; game != nil {
		return *game
	}
	game := prefs.Game{Behaviac: !w.Settings().Extended()}
	game.Address = usualAddress(game)
	return game
}

func usualAddress(game prefs.Game) string {
	if game.Behaviac {
		return behaviac.DefaultAddress
	}
	return gogame.DefaultAddress
}

// withPort completes an address of which the host or the port is left out.
func withPort(typed, usual string) (string, error) {
	usualHost, usualPort, _ := net.SplitHostPort(usual)
	typed = strings.TrimSpace(typed)
	host, port, err := net.SplitHostPort(typed)
	if _, notNumber := strconv.Atoi(typed); notNumber == nil {
		host, port = "", typed
	} else if err != nil {
		host = strings.Trim(typed, "[]")
	}
	port = cmp.Or(port, usualPort)
	if number, err := strconv.ParseUint(port, 10, 16); err != nil || number == 0 || strings.ContainsAny(host, " /") {
		return "", diag.Say("an address is a host and a port, such as %s", usual)
	}
	return net.JoinHostPort(cmp.Or(host, usualHost), port), nil
}

// askGame says why the last try failed, if there was one.
func (e *editor) askGame(game prefs.Game, failure string) {
	address, token := e.host.NewEntry(""), e.host.NewEntry("")
	address.SetText(game.Address)
	token.Password = true
	token.SetText(game.Token)
	fitToken := func() {
		if game.Behaviac {
			token.SetPlaceHolder(tr.T("behaviac has none"))
			token.Disable()
		} else {
			token.SetPlaceHolder(tr.T("Only if the game has set one"))
			token.Enable()
		}
	}
	fitToken()
	chosen := 0
	if game.Behaviac {
		chosen = 1
	}
	kind := e.host.NewChooser([]string{"Go (Espalier)", "C++ / C# (behaviac)"}, chosen, func(i int) {
		usual := address.Text == usualAddress(game)
		if game.Behaviac = i == 1; usual {
			address.SetText(usualAddress(game))
		}
		fitToken()
	})
	attach := func() (err error) {
		if game.Address, err = withPort(address.Text, usualAddress(game)); err == nil {
			game.Token = strings.TrimSpace(token.Text)
			e.attach(game)
		}
		return err
	}
	e.host.Ask(kit.Dialog{
		Title: tr.T("Attach to a game"), Text: tr.T("The game must be running, with its debug server on and the trees of this workspace."), Failure: failure,
		Body:  kit.Down(6, kit.Labelled(tr.T("Game"), kind), kit.Labelled(tr.T("Address"), address), kit.Labelled(tr.T("Token"), token)),
		Entry: address, More: []*kit.Entry{token}, Answers: []kit.Answer{{Label: tr.T("Attach"), Do: attach}, kit.Cancel()},
	})
	address.TypedShortcut(&fyne.ShortcutSelectAll{})
}

func (e *editor) attach(game prefs.Game) {
	w := e.desk.Workspace()
	if _, live := e.debugger.Source().(debugger.Runner); live && e.attached() && e.debugger.Ended() == nil && e.lastGame().Address == game.Address {
		e.debug(nil) // a game serves one editor at a time
	}
	e.desk.Report(prefs.Update(func(p *prefs.Preferences) { p.Visit(w.Path(), w.Settings().Name).Game = &game }))
	// Whoever takes the source from here must use or close it: the answer, or else the cancelling.
	arrived := make(chan debugger.Source, 1)
	e.wait(tr.T("Attaching to %s…", game.Address), func(ctx context.Context, _ func(int, int)) (err error) {
		var source debugger.Source
		if game.Behaviac {
			source, err = behaviac.Dial(ctx, game.Address, w)
		} else {
			source, err = gogame.Dial(ctx, game.Address, game.Token, w)
		}
		if err == nil {
			arrived <- source
			context.AfterFunc(ctx, func() { fyne.Do(func() { closeUnclaimed(arrived) }) })
		}
		return err
	}, func(err error) {
		if err != nil {
			e.askGame(game, tr.Error(err))
			return
		}
		select {
		case source := <-arrived:
			e.status.Praise(tr.T("Attached to %s", game.Address))
			e.debug(source)
		default:
		}
	})
}

func closeUnclaimed(arrived <-chan debugger.Source) {
	select {
	case source := <-arrived:
		_ = source.Close() // nobody is waiting for it
	default:
	}
}

func (e *editor) detach() {
	title := e.debugger.Source().Title()
	e.debug(nil)
	e.status.Say(tr.T("Detached from %s", title))
}
