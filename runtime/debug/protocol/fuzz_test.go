package protocol

import (
	"bytes"
	"net"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/runtime/record"
)

// A wire gives back what is written to it.
type wire struct {
	net.Conn
	bytes bytes.Buffer
}

func (w *wire) Read(p []byte) (int, error)     { return w.bytes.Read(p) }
func (w *wire) Write(p []byte) (int, error)    { return w.bytes.Write(p) }
func (*wire) SetReadDeadline(time.Time) error  { return nil }
func (*wire) SetWriteDeadline(time.Time) error { return nil }

func sent[M Hello | Welcome | Request | Update](t testing.TB, send func(*Conn, M) error, message M) []byte {
	w := &wire{}
	if err := send(&Conn{Conn: w}, message); err != nil {
		t.Fatal(err)
	}
	return w.bytes.Bytes()
}

// relay checks that a message that is received can be passed on with no change.
func relay[M Hello | Welcome | Request | Update](t *testing.T, data []byte, receive func(*Conn) (M, error), send func(*Conn, M) error) {
	from := func(data []byte) (M, error) { return receive(&Conn{Conn: &wire{bytes: *bytes.NewBuffer(data)}}) }
	message, err := from(data)
	if err != nil {
		return
	}
	first := sent(t, send, message)
	if again, err := from(first); err != nil || !bytes.Equal(sent(t, send, again), first) {
		t.Errorf("%+v\ncomes back as %+v, %v", message, again, err)
	}
}

func FuzzMessages(f *testing.F) {
	f.Add(sent(f, Greet, Hello{Version: Version, Token: "t"}))
	f.Add(sent(f, Greet, Welcome{Version: Version, Refusal: Busy, Patience: 9}))
	f.Add(sent(f, (*Conn).SendRequest, Request{Do: Push, Files: []File{{Tree: "a", Data: []byte("<behavior/>")}, {}}}))
	f.Add(sent(f, (*Conn).SendRequest, Request{Do: Break, Args: []string{"1"}, Breakpoints: []record.Breakpoint{{ID: 1, On: record.OnEnter, Tree: "a"}}}))
	f.Add(sent(f, (*Conn).SendUpdate, Update{
		Seen: 1, Agents: []record.Agent{{ID: 1}}, Frames: []record.Frame{{Agent: 1, Events: make([]record.Event, 2)}},
		Hit: record.Hit{Breakpoint: 1, Event: 1}, Profile: []Cost{{Tree: "a"}}, Notices: []Notice{{Kind: Gone}},
	}))
	f.Fuzz(func(t *testing.T, data []byte) {
		relay(t, data, AwaitGreeting[Hello], Greet)
		relay(t, data, AwaitGreeting[Welcome], Greet)
		relay(t, data, (*Conn).ReceiveRequest, (*Conn).SendRequest)
		relay(t, data, (*Conn).ReceiveUpdate, (*Conn).SendUpdate)
	})
}
