// Package replay plays the game's side of behaviac's debug protocol on a loopback port.
package replay

import (
	"bufio"
	"encoding/hex"
	"net"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/espalier-bt/espalier/testdata/shared"
)

// Captures is the folder of the reference data that has real games' traffic and logs.
const Captures = "behaviac/debug-capture/"

// A Turn is bytes for the game to write, or else a command for it to wait for.
type Turn struct {
	Write   []byte
	Command string
}

// Greeting is what a game sends first.
func Greeting() Turn { return Turn{Write: []byte{6, 1, 0, 0, 0, 0, 0}} }

// Say makes a packet of each text.
func Say(texts ...string) (turn Turn) {
	for _, text := range texts {
		turn.Write = append(append(turn.Write, byte(len(text)+1), 2), text...)
	}
	return turn
}

// Capture reads the file NAME.wire.txt of the reference data. It leaves out the
// [continue] that behaviac's designer sends during the handshake, to no effect.
func Capture(t testing.TB, name string) (turns []Turn) {
	t.Helper()
	data, err := os.ReadFile(shared.Path(t, Captures+name+".wire.txt"))
	if err != nil {
		t.Fatal(err)
	}
	connected := false
	for line := range strings.Lines(string(data)) {
		fields := strings.Split(line, "\t")
		raw, err := hex.DecodeString(fields[2])
		if err != nil {
			t.Fatal(err)
		}
		if connected = connected || strings.HasPrefix(fields[3], "[connected]"); fields[1] == "G" {
			turns = append(turns, Turn{Write: raw})
		} else if connected {
			turns = append(turns, Turn{Command: strings.TrimSuffix(string(raw), "\n")})
		}
	}
	return turns
}

// A Game serves one editor.
type Game struct {
	Address string

	mutex    sync.Mutex
	conn     net.Conn
	received []string
}

// Serve starts a game that takes its turns, and then listens until the editor leaves.
func Serve(t testing.TB, turns ...Turn) *Game {
	t.Helper()
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	g := &Game{Address: listener.Addr().String()}
	t.Cleanup(func() {
		_ = listener.Close()
		g.Vanish()
	})
	go func() {
		if conn, err := listener.Accept(); err == nil {
			g.mutex.Lock()
			g.conn = conn
			g.mutex.Unlock()
			g.play(conn, turns)
		}
	}()
	return g
}

func (g *Game) play(conn net.Conn, turns []Turn) {
	commands := bufio.NewReader(conn)
	await := func(command string) {
		for {
			line, err := commands.ReadString('\n')
			if err != nil {
				return
			}
			g.mutex.Lock()
			g.received = append(g.received, strings.TrimSuffix(line, "\n"))
			g.mutex.Unlock()
			if line == command+"\n" {
				return
			}
		}
	}
	for _, turn := range turns {
		if turn.Command != "" {
			await(turn.Command)
		} else if _, err := conn.Write(turn.Write); err != nil {
			return
		}
	}
	await("")
}

// Received lists the editor's commands so far.
func (g *Game) Received() []string {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	return slices.Clone(g.received)
}

// Vanish drops the connection.
func (g *Game) Vanish() {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.conn != nil {
		_ = g.conn.Close()
	}
}
