package behaviac

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/espalier-bt/espalier/editor/internal/crash"
	"github.com/espalier-bt/espalier/meta/diag"
)

const (
	greetingPacket, textPacket = 1, 2

	maxWaiting = 1 << 17 // messages, of at most 254 bytes
	maxUnsent  = 1 << 14 // commands
	// keptPlaces are the queue's last, for the messages after which the game waits for an answer.
	keptPlaces = 64
	// A read of 2,048 bytes overruns the C++ runtime's buffer, so commands go in short bursts with pauses.
	maxBurst     = 900
	pausePerByte = 100 * time.Microsecond
	writeTime    = 5 * time.Second
	farewellTime = 20 * time.Millisecond
	lingerTime   = 200 * time.Millisecond
	// cutLength is that of a message which the C++ runtime has cut short.
	cutLength = 228
)

// A packet is a message as it arrived.
type packet struct {
	message
	at time.Duration
	// afterGap is set if messages before it were dropped.
	afterGap bool
}

// A link is a connection whose goroutines do all the waiting.
type link struct {
	conn net.Conn
	// in is closed when the link is lost, and lost then says why.
	in   chan packet
	lost error
	out  chan []string

	life    context.Context
	end     context.CancelCauseFunc
	writing sync.Mutex
}

func newLink(conn net.Conn) *link {
	l := &link{conn: conn, in: make(chan packet, maxWaiting), out: make(chan []string, maxUnsent)}
	l.life, l.end = context.WithCancelCause(context.Background())
	go l.receive()
	go l.transmit()
	return l
}

func readPacket(from io.Reader) (kind byte, payload string, err error) {
	var buffer [256]byte
	if _, err := io.ReadFull(from, buffer[:1]); err != nil {
		return 0, "", err
	}
	body := buffer[:buffer[0]]
	if _, err := io.ReadFull(from, body); err != nil {
		return 0, "", err
	}
	if len(body) == 0 || body[0] != greetingPacket && body[0] != textPacket {
		return 0, "", diag.Say("what it sends is not behaviac's debug protocol")
	}
	return body[0], string(body[1:]), nil
}

// receive never stops reading, since that would stall the game.
func (l *link) receive() {
	defer crash.Guard()
	defer close(l.in)
	from, start, gap := bufio.NewReader(l.conn), time.Now(), false
	for {
		kind, text, err := readPacket(from)
		if err != nil {
			if !errors.As(err, &diag.Text{}) {
				err = diag.Say("the game has closed the connection")
			}
			l.end(err)
			l.lost = context.Cause(l.life)
			return
		}
		if kind != textPacket {
			continue
		}
		p := packet{parseMessage(text), time.Since(start), gap}
		if len(text) == cutLength && !strings.HasSuffix(text, "\n") {
			p.body = readable(p.body) + "…"
		}
		vital := p.tag == "breaked" || p.tag == "continue" || p.tag == "connected"
		if gap = len(l.in) == maxWaiting || len(l.in) >= maxWaiting-keptPlaces && !vital; !gap {
			l.in <- p
		}
	}
}

// send has lines written in order, and in one go if they are few.
func (l *link) send(lines ...string) {
	if len(lines) == 0 {
		return
	}
	select {
	case l.out <- lines:
	default:
		l.giveUp()
	}
}

func (l *link) giveUp() {
	l.end(diag.Say("the game takes no more commands"))
	_ = l.conn.SetReadDeadline(time.Now())
}

func (l *link) transmit() {
	defer crash.Guard()
	for {
		select {
		case <-l.life.Done():
			return
		case lines := <-l.out:
			for len(lines) > 0 && l.life.Err() == nil {
				burst := ""
				for len(lines) > 0 && (burst == "" || len(burst)+len(lines[0]) < maxBurst) {
					burst, lines = burst+lines[0]+"\n", lines[1:]
				}
				l.write(burst)
				time.Sleep(time.Duration(len(burst)) * pausePerByte)
			}
		}
	}
}

func (l *link) write(burst string) {
	_ = l.conn.SetWriteDeadline(time.Now().Add(writeTime))
	l.writing.Lock()
	defer l.writing.Unlock()
	if l.life.Err() != nil {
		return
	}
	if _, err := io.WriteString(l.conn, burst); errors.Is(err, os.ErrDeadlineExceeded) {
		l.giveUp()
	}
}

// close takes its leave at once, since the editor may be quitting, and a C++ game that is left at a breakpoint stays there.
func (l *link) close() {
	l.end(net.ErrClosed)
	_ = l.conn.SetWriteDeadline(time.Now().Add(farewellTime))
	l.writing.Lock()
	defer l.writing.Unlock()
	_, _ = io.WriteString(l.conn, "[closeconnection]\n") // the game may be gone
	time.AfterFunc(lingerTime, func() { _ = l.conn.Close() })
}
