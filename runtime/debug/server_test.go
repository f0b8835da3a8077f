package debug

import (
	"errors"
	"io"
	"net"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/debug/protocol"
	"github.com/espalier-bt/espalier/runtime/record"
)

func TestOnlyLoopbackIsServedWithoutAToken(t *testing.T) {
	for _, c := range []struct{ address, token, listensAt string }{
		{"", "", "127.0.0.1:60637"}, {"127.0.0.2:7", "", "127.0.0.2:7"}, {"[::1]:7", "", "[::1]:7"},
		{":7", "", ""}, {"0.0.0.0:7", "", ""}, {"[::]:7", "", ""}, {"192.0.2.1:7", "", ""},
		{":7", "secret", ":7"},
	} {
		asked := ""
		_, err := serve(Options{Address: c.address, Token: c.token}, nil, func(address *net.TCPAddr) (net.Listener, error) {
			asked = address.String()
			return nil, errors.New("this test never listens")
		})
		if asked != c.listensAt || strings.Contains(err.Error(), "needs a token") != (asked == "") {
			t.Errorf("%+v: it would listen at %q, and says %v", c, asked, err)
		}
	}
}

func TestAClientNeedsTheVersionTheTokenAndAFreeSeat(t *testing.T) {
	s := start(t, Options{Token: "secret"})
	for _, c := range []struct {
		version int
		token   string
		want    protocol.Refusal
	}{
		{protocol.Version + 1, "secret", protocol.WrongVersion}, {protocol.Version, "", protocol.WrongToken},
		{protocol.Version, "secreT", protocol.WrongToken}, {protocol.Version, "secret", ""}, {protocol.Version, "secret", protocol.Busy},
	} {
		if got := dial(t, s).greet(protocol.Hello{Version: c.version, Token: c.token}); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

// rest returns what the server says before it hangs up.
func (c *client) rest() []byte {
	must(c.t, c.SetReadDeadline(time.Now().Add(giveUp)))
	said, err := io.ReadAll(c)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		c.t.Fatal("the server has not hung up")
	}
	return said
}

func TestWhatABrowserSendsGetsNoAnswerEvenWithAGreetingInside(t *testing.T) {
	s := start(t, Options{Patience: 2 * giveUp})
	for _, opening := range []string{"POST / HTTP/1.1\r\nContent-Type: text/plain\r\n\r\n", "GET / HTTP/1.1\r\nUpgrade: websocket\r\n\r\n", "\x16\x03\x01"} {
		c := dial(t, s)
		_, err := io.WriteString(c, opening)
		must(t, err)
		_ = protocol.Greet(c.Conn, protocol.Hello{Version: protocol.Version}) // the server may have hung up by now
		if said := c.rest(); len(said) > 0 {
			t.Errorf("%q is answered with %q", opening, said)
		}
	}
	attach(t, s)
}

func TestAGameAtABreakpointGoesOnWithoutItsClient(t *testing.T) {
	send := func(data string) func(*client, *Server) {
		return func(c *client, _ *Server) { _, _ = io.WriteString(c, data) }
	}
	for name, leave := range map[string]func(*client, *Server){
		"vanished":  func(c *client, _ *Server) { _ = c.Close() },
		"silent":    func(*client, *Server) {},
		"not JSON":  send("\x00\x00\x00\x02{]"),
		"ill-typed": send("\x00\x00\x00\x08" + `{"do":1}`),
		"oversized": send("\xff\xff\xff\xff"),
		"closed":    func(_ *client, s *Server) { s.Close() },
	} {
		t.Run(name, func(t *testing.T) {
			world, options := village(t, 2), Options{Patience: 2 * giveUp}
			if name == "silent" {
				options.Patience = time.Second
			}
			s := start(t, options, world)
			c := attach(t, s)
			c.ask(watching(1), breaking(atTheRoot))
			play(t, world, 1)
			stopped := make(chan protocol.Update, 1)
			go func() {
				stopped <- c.await(func(u protocol.Update) bool { return u.Paused })
				leave(c, s)
			}()
			play(t, world, 100)
			if u := <-stopped; u.Hit.Breakpoint != 1 || len(u.Frames) != 1 {
				t.Errorf("it stopped with %+v", u)
			}
			if name != "closed" {
				attach(t, s)
			}
		})
	}
}

// deaf is a listener whose connections hold nothing, so that a client that does not read blocks the sender at once.
type deaf struct {
	net.Listener
	conns chan net.Conn
}

func (d deaf) Accept() (net.Conn, error) {
	if conn, open := <-d.conns; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (d deaf) Close() error {
	close(d.conns)
	return nil
}

func TestASlowClientLosesFramesAndIsGivenWhatTheyHeld(t *testing.T) {
	world, listener := village(t, 2), deaf{conns: make(chan net.Conn, 1)}
	s, err := serve(Options{Patience: 2 * giveUp}, []*runtime.World{world}, func(*net.TCPAddr) (net.Listener, error) { return listener, nil })
	must(t, err)
	defer s.Close()
	near, far := net.Pipe()
	listener.conns <- far
	c := &client{Conn: &protocol.Conn{Conn: near, Patience: giveUp}, t: t}
	c.greet(protocol.Hello{Version: protocol.Version})
	c.ask(watching(2))
	const frames = 20_000
	play(t, world, frames)
	world.Advance(0)

	received, dropped := 0, 0
	values := map[string]string{}
	c.await(func(u protocol.Update) bool {
		received, dropped = received+len(u.Frames), dropped+u.Dropped
		for _, f := range u.Frames {
			for _, e := range f.Events {
				if e.Kind == runtime.Found || e.Kind == runtime.Changed {
					values[e.Name] = e.Right
				}
			}
		}
		return received+dropped == frames
	})
	agent := world.Agent(2)
	if dropped == 0 || received == 0 {
		t.Errorf("%d frames came, and %d were dropped", received, dropped)
	}
	for _, v := range agent.Variables() {
		if value, _ := agent.Get(v.Name); values[v.Name] != value.Exact() {
			t.Errorf("%s is %s, and the client has %s", v.Name, value.Exact(), values[v.Name])
		}
	}
}

func TestListsAndQueuesAreBounded(t *testing.T) {
	world := village(t, protocol.MaxAgents+50)
	c := attach(t, start(t, Options{Patience: giveUp, Name: func(*runtime.Agent) string { return strings.Repeat("名", 200) }}, world))
	flood := []protocol.Request{watching(1), {Do: "dance"}}
	for range maxEdits + 1 {
		flood = append(flood, protocol.Request{Do: protocol.Force, Name: "crowd"})
	}
	if n := c.ask(flood...).Notices; len(n) != 2 || n[0].Kind != protocol.Failed || n[1].Kind != protocol.Overrun {
		t.Errorf("the notices are %v", n)
	}
	play(t, world, 1)
	u := c.await(func(u protocol.Update) bool { return u.Agents != nil })
	if len(u.Agents) != protocol.MaxAgents || u.Agents[0].Name != strings.Repeat("名", maxName) || len(u.Notices) != 1 || u.Notices[0].Kind != protocol.Unlisted {
		t.Errorf("%d agents, such as %v, with %v", len(u.Agents), u.Agents[0], u.Notices)
	}
}

func TestAPanicInTheGamesOwnCodeIsOnlyReported(t *testing.T) {
	world := village(t, 1)
	c := attach(t, start(t, Options{Name: func(*runtime.Agent) string { panic("nameless") }}, world))
	play(t, world, 1)
	if u := c.await(func(u protocol.Update) bool { return u.Notices != nil }); !strings.Contains(u.Notices[0].Text, "nameless") {
		t.Errorf("got %v", u.Notices)
	}
}

func TestPausingHoldsOnlyTheWatchedAgentsWorld(t *testing.T) {
	first, second := village(t, 1), village(t, 2)
	s := start(t, Options{Patience: giveUp, Lists: func(a *runtime.Agent) bool { return a.ID() == 2 }}, first)
	remove := s.Add("keep", second)
	c := attach(t, s)
	play(t, second, 1)
	listed := c.await(func(u protocol.Update) bool { return u.Agents != nil }).Agents
	if len(listed) != 1 || listed[0].Name != "keep/Villager#2" {
		t.Fatalf("the agents are %v", listed)
	}
	c.ask(watching(listed[0].ID), protocol.Request{Do: protocol.Step})
	play(t, first, 10)
	play(t, second, 1)
	released := make(chan bool)
	go func() {
		second.Advance(0)
		remove()
		close(released)
	}()
	if u := c.await(func(u protocol.Update) bool { return u.Frames != nil }); !u.Paused || len(u.Frames) != 1 || u.Frames[0].Agent != listed[0].ID {
		t.Errorf("the step gave %+v", u)
	}
	must(t, c.SendRequest(protocol.Request{Do: protocol.Resume}))
	<-released
	if u := c.await(func(u protocol.Update) bool { return u.Notices != nil }); u.Notices[0].Kind != protocol.Gone || u.Agents == nil || len(u.Agents) > 0 {
		t.Errorf("the removal gave %+v", u)
	}
}

func TestWhatWasForcedIsFreedThoughTheGameStillRecords(t *testing.T) {
	forced, twin := village(t, 1), village(t, 1)
	var results [2][]runtime.Status
	for i, world := range []*runtime.World{forced, twin} {
		record.Start(world, world.Agent(1), func(f record.Frame) { results[i] = append(results[i], f.Status) })
	}
	s := start(t, Options{Patience: giveUp}, forced)
	attach(t, s).ask(watching(1), protocol.Request{Do: protocol.Force, Name: "crowd", Node: -1, Result: runtime.Failure})
	play(t, forced, 2)
	s.Close()
	play(t, forced, 5)
	play(t, twin, 5)
	if want := append([]runtime.Status{runtime.Failure, runtime.Failure}, results[1]...); !slices.Equal(results[0], want) {
		t.Errorf("got %v, want %v", results[0], want)
	}
}
