package debug

import (
	"net"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/debug/protocol"
	"github.com/espalier-bt/espalier/runtime/internal/workloads"
	"github.com/espalier-bt/espalier/runtime/record"
)

// giveUp only ends a test that has failed.
const giveUp = 30 * time.Second

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func village(t testing.TB, agents int) *runtime.World {
	exports, err := workloads.Exports()
	must(t, err)
	library, err := runtime.Open(exports, runtime.Bind[workloads.Villager]("Villager"))
	must(t, err)
	world, villagers := library.NewWorld(runtime.Options{}), make([]workloads.Villager, agents)
	for i := range villagers {
		villagers[i] = workloads.NewVillager(i)
		_, err := world.Spawn(&villagers[i], "crowd")
		must(t, err)
	}
	return world
}

func start(t testing.TB, options Options, worlds ...*runtime.World) *Server {
	options.Address = "127.0.0.1:0"
	s, err := Serve(options, worlds...)
	must(t, err)
	t.Cleanup(s.Close)
	return s
}

// play makes frames, and fails if the world is held for good.
func play(t testing.TB, world *runtime.World, frames int) {
	t.Helper()
	done := make(chan error, 1)
	go func() {
		var err error
		for i := 0; i < frames && err == nil; i++ {
			world.Advance(time.Millisecond)
			err = world.Tick()
		}
		done <- err
	}()
	select {
	case err := <-done:
		must(t, err)
	case <-time.After(giveUp):
		t.Fatal("the game is stalled")
	}
}

type client struct {
	*protocol.Conn
	t      testing.TB
	serial uint64
}

func dial(t testing.TB, s *Server) *client {
	conn, err := net.Dial("tcp", s.Address())
	must(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	return &client{Conn: &protocol.Conn{Conn: conn, Patience: giveUp}, t: t}
}

func (c *client) greet(hello protocol.Hello) protocol.Refusal {
	must(c.t, protocol.Greet(c.Conn, hello))
	welcome, err := protocol.AwaitGreeting[protocol.Welcome](c.Conn)
	must(c.t, err)
	return welcome.Refusal
}

func attach(t testing.TB, s *Server) *client {
	c := dial(t, s)
	if refusal := c.greet(protocol.Hello{Version: protocol.Version}); refusal != "" {
		t.Fatal(refusal)
	}
	return c
}

// ask returns once the server has the requests.
func (c *client) ask(requests ...protocol.Request) protocol.Update {
	for _, r := range requests {
		c.serial++
		r.Serial = c.serial
		must(c.t, c.SendRequest(r))
	}
	return c.await(func(u protocol.Update) bool { return u.Seen == c.serial })
}

// await returns all that has come by the time that it is enough.
func (c *client) await(enough func(protocol.Update) bool) protocol.Update {
	c.t.Helper()
	var all protocol.Backlog
	for deadline := time.Now().Add(giveUp); time.Now().Before(deadline); {
		u, err := c.ReceiveUpdate()
		must(c.t, err)
		if all.Add(u); enough(u) {
			return all.Take()
		}
	}
	c.t.Fatalf("it never came, only %+v", all.Take())
	return protocol.Update{}
}

func watching(agent uint64) protocol.Request {
	return protocol.Request{Do: protocol.Watch, Agent: agent}
}

func breaking(b record.Breakpoint) protocol.Request {
	return protocol.Request{Do: protocol.Break, Breakpoints: []record.Breakpoint{b}}
}

var atTheRoot = record.Breakpoint{ID: 1, On: record.OnEnter, Tree: "crowd", Node: -1}
