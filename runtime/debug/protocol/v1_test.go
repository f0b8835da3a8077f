package protocol

import (
	"os"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
)

var (
	v1Hello    = Hello{Version: 1, Token: "word"}
	v1Requests = []Request{
		{Do: Ping}, {Do: Watch, Serial: 1, Agent: 3}, {Do: Pause, Serial: 2}, {Do: Step, Serial: 3}, {Do: Resume, Serial: 4},
		{Do: Break, Breakpoints: []record.Breakpoint{{ID: 1, On: record.OnAbort, Tree: "sentry", Node: 9}}},
		{Do: Set, Name: "rounds", Value: "2"}, {Do: Fire, Name: "Visit", Args: []string{"Gate"}},
		{Do: Force, Name: "sentry", Node: 7, Result: runtime.Failure}, {Do: Profile, On: true},
		{Do: Push, Files: []File{{Data: []byte("<meta />")}, {Tree: "sentry", Data: []byte("<behavior />")}}},
	}
	v1Welcome = Welcome{Version: 1, Patience: 5000}
	v1Updates = []Update{
		{Agents: []record.Agent{{ID: 3, Type: "Sentry", Tree: "sentry", Name: "哨兵"}}},
		{Seen: 2, Paused: true, Dropped: 5, Hit: record.Hit{Breakpoint: 1, Event: 1}, Frames: []record.Frame{{
			Agent: 3, Tick: 40, Now: 4 * time.Second, Tree: "sentry", Status: runtime.Running, Hashes: map[string]string{"sentry": "00ff"},
			Events: []record.Event{event(runtime.Changed, "rounds", "2"), event(runtime.Aborted, "", "")},
		}}},
		{Profile: []Cost{{Tree: "sentry", Node: 7, Class: "Action", Runs: 9, Nanoseconds: 1800}}, Notices: []Notice{
			{Kind: Failed, Text: "no"}, {Kind: Overrun}, {Kind: Gone}, {Kind: Unlisted}, {Kind: Pushed, Text: "sentry"}, {Kind: PushedTypes}, {Kind: NotPushed, Text: "bad"},
		}},
	}
)

func stillHeard[G Hello | Welcome, M Request | Update](t *testing.T, file string, greeting G, messages []M, receive func(*Conn) (M, error)) {
	data, err := os.ReadFile("../../../testdata/v1/" + file)
	if err != nil {
		t.Fatal(err)
	}
	w := &wire{}
	w.bytes.Write(data)
	conn := &Conn{Conn: w}
	if got, err := AwaitGreeting[G](conn); got != greeting || err != nil {
		t.Fatalf("%s: got %+v, %v", file, got, err)
	}
	for _, want := range messages {
		got, err := receive(conn)
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Errorf("%s: %v\n%s", file, err, diff)
		}
	}
	if w.bytes.Len() > 0 {
		t.Errorf("%s: %d bytes are left", file, w.bytes.Len())
	}
}

func TestMessagesOfVersion1AreStillUnderstood(t *testing.T) {
	stillHeard(t, "debug-editor.bin", v1Hello, v1Requests, (*Conn).ReceiveRequest)
	stillHeard(t, "debug-game.bin", v1Welcome, v1Updates, (*Conn).ReceiveUpdate)
}
