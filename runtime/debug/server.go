// Package debug lets the editor attach to a running game. Nothing listens until the game calls [Serve].
//
// The server's own goroutines only talk to the editor. All that touches a world happens at
// the start of its [runtime.World.Advance], which is also where a paused game waits.
package debug

import (
	"cmp"
	"crypto/subtle"
	"errors"
	"net"
	"sync"
	"time"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/debug/protocol"
)

// DefaultAddress is where the server listens, and the editor looks, unless they are told otherwise.
const DefaultAddress = protocol.DefaultAddress

// Options are the settings of a server. The zero value serves this machine alone.
type Options struct {
	// Address is a host and port. One that is not loopback needs a Token.
	Address string
	// Token, if set, must be given by the editor.
	Token string
	// Patience is how long an editor may be silent or deaf before the game goes on without it. 0 stands for five seconds.
	Patience time.Duration
	// Name gives the game's own name for an agent, and Lists says whether the editor's list
	// is to have it. Both are called on the agent's world's goroutine, and may be nil.
	Name  func(*runtime.Agent) string
	Lists func(*runtime.Agent) bool
}

const (
	// maxCallers bounds the connections that are open at once, those not yet greeted included.
	maxCallers = 16
	// handover is the time given to notice that an editor has left, when it attaches again at once.
	handover = 200 * time.Millisecond
)

// Server serves one editor at a time.
type Server struct {
	options  Options
	listener net.Listener
	working  sync.WaitGroup

	// mutex guards the rest, and all of the session. It is never held over the network or game code.
	mutex   sync.Mutex
	worlds  []*world // by index, with nil for those removed
	callers map[net.Conn]bool
	session *session
	closed  bool
}

// Serve starts a server for worlds that no other goroutine is using just now. [Server.Add] adds more.
func Serve(options Options, worlds ...*runtime.World) (*Server, error) {
	return serve(options, worlds, func(address *net.TCPAddr) (net.Listener, error) { return net.ListenTCP("tcp", address) })
}

func serve(options Options, worlds []*runtime.World, listen func(*net.TCPAddr) (net.Listener, error)) (*Server, error) {
	address, err := net.ResolveTCPAddr("tcp", cmp.Or(options.Address, DefaultAddress))
	if err != nil {
		return nil, err
	}
	if !address.IP.IsLoopback() && options.Token == "" {
		return nil, diag.Say("other machines can reach %s, so the debug server needs a token there", options.Address)
	}
	if options.Patience <= 0 {
		options.Patience = 5 * time.Second
	}
	s := &Server{options: options, callers: map[net.Conn]bool{}}
	if s.listener, err = listen(address); err != nil {
		return nil, err
	}
	for _, w := range worlds {
		s.Add("", w)
	}
	s.working.Go(s.accept)
	return s, nil
}

// Address returns where the server listens, with the port that the system chose if it was given 0.
func (s *Server) Address() string { return s.listener.Addr().String() }

// Close stops the server and lets a paused game go on. It can be called from any goroutine, and more than once.
func (s *Server) Close() {
	s.mutex.Lock()
	s.closed = true
	_ = s.listener.Close() // it fails only if it is closed already, as do the connections
	for conn := range s.callers {
		_ = conn.Close()
	}
	s.mutex.Unlock()
	s.working.Wait()
}

func (s *Server) accept() {
	for {
		conn, err := s.listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		} else if err != nil {
			time.Sleep(100 * time.Millisecond) // the process may be out of files for now
			continue
		}
		s.mutex.Lock()
		if s.closed || len(s.callers) == maxCallers {
			_ = conn.Close()
		} else {
			s.callers[conn] = true
			s.working.Go(func() { s.answer(conn) })
		}
		s.mutex.Unlock()
	}
}

func (s *Server) answer(raw net.Conn) {
	defer func() {
		_ = raw.Close()
		s.mutex.Lock()
		defer s.mutex.Unlock()
		delete(s.callers, raw)
	}()
	conn := &protocol.Conn{Conn: raw, Patience: s.options.Patience}
	hello, err := protocol.AwaitGreeting[protocol.Hello](conn)
	if err != nil {
		return
	}
	session, refusal := s.admit(hello, conn)
	if refusal == protocol.Busy {
		time.Sleep(handover)
		session, refusal = s.admit(hello, conn)
	}
	err = protocol.Greet(conn, protocol.Welcome{Version: protocol.Version, Refusal: refusal, Patience: conn.Patience.Milliseconds()})
	if session == nil {
		return
	}
	defer session.end()
	if err == nil {
		s.working.Go(session.talk)
		session.listen()
	}
}

func (s *Server) admit(hello protocol.Hello, conn *protocol.Conn) (*session, protocol.Refusal) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	switch {
	case hello.Version != protocol.Version:
		return nil, protocol.WrongVersion
	case s.options.Token != "" && subtle.ConstantTimeCompare([]byte(hello.Token), []byte(s.options.Token)) == 0:
		return nil, protocol.WrongToken
	case s.session != nil:
		return nil, protocol.Busy
	}
	s.session = newSession(s, conn)
	return s.session, ""
}
