// Package gogame attaches the debugger to a Go game that has called debug.Serve.
package gogame

import (
	"context"
	"errors"
	"net"
	"os"
	"sync"
	"time"

	"github.com/espalier-bt/espalier/editor/internal/crash"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/debug/protocol"
)

const (
	greetingPatience = 5 * time.Second
	// patience is long, since a game may sit in a Go debugger for a while.
	patience   = 2 * time.Minute
	maxWaiting = 1024
)

// link is the connection, with the goroutines that keep the debugger from ever waiting for it.
type link struct {
	conn     *protocol.Conn
	requests chan protocol.Request
	done     chan struct{}

	mutex   sync.Mutex
	backlog protocol.Backlog
	lost    error
}

func connect(ctx context.Context, address, token string) (*link, error) {
	ctx, cancel := context.WithTimeout(ctx, greetingPatience)
	defer cancel()
	raw, err := new(net.Dialer).DialContext(ctx, "tcp", address)
	if err != nil {
		return nil, diag.Say("no game answers at %s; check that it runs and has called debug.Serve (%s)", address, innermost(err).Error())
	}
	conn := &protocol.Conn{Conn: raw, Patience: patience}
	keep := context.AfterFunc(ctx, func() { _ = raw.Close() })
	welcome, err := greet(conn, token)
	if !keep() && err == nil {
		err = ctx.Err()
	}
	if err != nil {
		_ = raw.Close()
		return nil, diag.Say("cannot attach to %s: %s", address, diag.Because(err))
	}
	l := &link{conn: conn, requests: make(chan protocol.Request, maxWaiting), done: make(chan struct{})}
	go l.listen()
	go l.talk(time.Duration(min(max(welcome.Patience/5, 1), 1000)) * time.Millisecond)
	return l, nil
}

func innermost(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}

func greet(conn *protocol.Conn, token string) (protocol.Welcome, error) {
	_ = protocol.Greet(conn, protocol.Hello{Version: protocol.Version, Token: token}) // if it fails, no answer comes
	welcome, err := protocol.AwaitGreeting[protocol.Welcome](conn)
	switch {
	case err != nil:
		err = protocol.ErrMalformed
	case welcome.Version != protocol.Version:
		err = diag.Say("the game speaks version %d of the debug protocol, and this editor version %d", welcome.Version, protocol.Version)
	case welcome.Refusal == protocol.WrongToken:
		err = diag.Say("the game's token is missing or wrong")
	case welcome.Refusal != "":
		err = diag.Say("another editor is attached to the game")
	}
	return welcome, err
}

func (l *link) listen() {
	defer crash.Guard()
	defer close(l.done)
	for {
		u, err := l.conn.ReceiveUpdate()
		l.mutex.Lock()
		if err == nil {
			l.backlog.Add(u)
		} else {
			l.lost = whyLost(err)
		}
		l.mutex.Unlock()
		if err != nil {
			_ = l.conn.Close()
			return
		}
	}
}

func whyLost(err error) error {
	switch {
	case errors.Is(err, protocol.ErrMalformed):
		return diag.Say("the game has sent something that this editor cannot read")
	case errors.Is(err, os.ErrDeadlineExceeded):
		return diag.Say("the game no longer answers")
	}
	return diag.Say("the game has ended or closed the connection")
}

// talk pings whenever it has nothing else to send, since the game goes on without an editor that is silent.
func (l *link) talk(pingEvery time.Duration) {
	defer crash.Guard()
	for {
		r := protocol.Request{Do: protocol.Ping}
		select {
		case <-l.done:
			return
		case r = <-l.requests:
		case <-time.After(pingEvery):
		}
		if l.conn.SendRequest(r) != nil {
			return // listen finds out why, once it has read the game's last words
		}
	}
}

func (l *link) send(r protocol.Request) error {
	if err := r.Check(); err != nil {
		return err
	}
	select {
	case l.requests <- r:
		return nil
	default:
		return diag.Say("the game no longer answers")
	}
}

// take returns what has arrived, and why nothing more will.
func (l *link) take() (protocol.Update, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.backlog.Take(), l.lost
}

func (l *link) close() {
	_ = l.conn.Close() // it may be closed already
	<-l.done
}
