package gogame_test

import (
	"net"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/editor/debugger"
	"github.com/espalier-bt/espalier/editor/debugger/gogame"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/debug/protocol"
)

// Nodes of the example's guard.
const (
	seesIntruder = 3
	challenge    = 6
	rest         = 13
	moveToGate   = 18
)

func TestAGameStopsStepsAndTakesEdits(t *testing.T) {
	r := newRig(t)
	r.await("the agents", func() bool { return r.news.Agents != nil })
	if len(r.news.Agents) != 3 || r.news.Agents[1].Tree != "tank/tank" || r.news.Frames != nil || r.Lacks(debugger.Editing) == nil {
		t.Fatalf("before watching there is %+v", r.news)
	}
	stop, event := r.stopAt(guard, entering("guard", moveToGate))
	if !r.Paused() || stop.Agent != guard || event.Kind != runtime.Entered || event.Place.Node != moveToGate {
		t.Fatalf("it stopped at %+v", event)
	}
	must(t, r.Set("stamina", "plenty"))
	r.awaitNotice("property stamina")
	must(t, r.Set("alertness", "99"))
	next := r.step()
	if next.Tick != stop.Tick+1 || !r.Paused() || !changes(next, "alertness", "99") || !has(next, runtime.Entered, "guard", challenge) {
		t.Fatalf("after tick %d comes %+v", stop.Tick, next)
	}
	const speed = "investigate:_$local_task_param_$_0"
	must(t, r.Set(speed, "9"))
	if next = r.step(); !changes(next, speed, "9") {
		t.Errorf("a subtree's local has not changed in %+v, with %v", next, r.news.Notices)
	}
	r.Resume()
	r.await("more frames", func() bool { return len(r.news.Frames) > 10 && !r.Paused() })
}

func TestAStepLastsUntilTheAgentsTurn(t *testing.T) {
	r := newRig(t)
	stop, _ := r.stopAt(slowGuard, entering("guard", moveToGate))
	if next := r.step(); next.Tick != stop.Tick+5 {
		t.Errorf("after tick %d comes %d", stop.Tick, next.Tick)
	}
}

func TestResultsAreForcedAndEventsFired(t *testing.T) {
	r := newRig(t)
	r.stopAt(guard, entering("guard", moveToGate))
	r.Force("guard", seesIntruder, runtime.Success)
	if f := r.step(); !has(f, runtime.Entered, "guard", challenge) {
		t.Errorf("forcing gave %+v", f)
	}
	r.Watch(tank)
	r.step()
	must(t, r.Fire("OnHit", nil))
	r.awaitNotice("takes 1 arguments")
	must(t, r.Fire("OnHit", []string{"null"}))
	if f := r.step(); !has(f, runtime.Entered, "tank/return_fire", -1) {
		t.Errorf("firing gave %+v, with %v", f, r.news.Notices)
	}
	r.Watch(99)
	r.awaitNotice("no longer in the game")
}

func TestAllAgentsAreProfiledWithNoneWatched(t *testing.T) {
	r := newRig(t)
	r.ProfileAll(true)
	r.await("both types' costs", func() bool {
		trees := map[string]bool{}
		for place, cost := range r.news.Profile {
			trees[place.Tree] = trees[place.Tree] || cost.Runs > 0 && cost.Nanoseconds > 0
		}
		return trees["guard"] && trees["tank/tank"]
	})
	if len(r.news.Frames) > 0 {
		t.Errorf("%d frames were sent", len(r.news.Frames))
	}
}

func TestTheEndOfTheGameIsToldOnce(t *testing.T) {
	r := newRig(t)
	r.stopAt(guard, entering("guard", rest))
	r.server.Close()
	r.await("the end", func() bool { return r.news.Ended != nil })
	if r.Poll().Ended != nil || r.Paused() || r.Lacks(debugger.Running) == nil || r.Set("stamina", "1") == nil {
		t.Error("the source goes on")
	}
}

// impostor listens on loopback, and does as it is told with its one caller.
func impostor(t *testing.T, answer func(*protocol.Conn)) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		if raw, err := listener.Accept(); err == nil {
			conn := &protocol.Conn{Conn: raw, Patience: 1e10}
			_, _ = protocol.AwaitGreeting[protocol.Hello](conn)
			answer(conn)
			_ = conn.Close()
		}
	}()
	return listener.Addr().String()
}

func TestARefusalSaysWhy(t *testing.T) {
	r := newRig(t)
	for _, c := range []struct{ address, token, want string }{
		{r.server.Address(), "guess", "token is missing or wrong"},
		{r.server.Address(), "secret", "another editor"},
		{"no port", "", "no game answers at no port"},
		{impostor(t, func(c *protocol.Conn) { _, _ = c.Write([]byte("HTTP/1.1 400 Bad Request\r\n\r\n")) }), "", "does not speak"},
		{impostor(t, func(c *protocol.Conn) { _ = protocol.Greet(c, protocol.Welcome{Version: 2}) }), "", "speaks version 2"},
	} {
		if _, err := gogame.Dial(t.Context(), c.address, c.token, nil); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestAGameThatSendsNonsenseIsDropped(t *testing.T) {
	game, err := gogame.Dial(t.Context(), impostor(t, func(c *protocol.Conn) {
		_ = protocol.Greet(c, protocol.Welcome{Version: protocol.Version, Patience: 60_000})
		_, _ = c.Write([]byte("\x00\x00\x00\x02{}\x00\x00\x00\x03abc"))
	}), "", nil)
	must(t, err)
	r := &rig{Game: game, t: t}
	if r.await("the end", func() bool { return r.news.Ended != nil }); !strings.Contains(r.news.Ended.Error(), "cannot read") {
		t.Error(r.news.Ended)
	}
}
