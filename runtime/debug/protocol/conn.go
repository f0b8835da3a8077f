package protocol

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"time"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/record"
)

// magic opens the connection from each side. No HTTP, WebSocket or TLS request can start
// with its first byte, so a web page that reaches the port is hung up on unanswered.
const magic = "\x89ESPALIER DEBUG\n"

// ErrMalformed says that the other side does not keep to the protocol.
var ErrMalformed = fmt.Errorf("%w", diag.Say("it does not speak Espalier's debug protocol"))

// Conn carries messages, each of which is four big-endian bytes of length and then its content.
// One goroutine may send while another receives.
type Conn struct {
	net.Conn
	// Patience is the longest that the sending or receiving of a message may take.
	Patience time.Duration

	writer *record.Writer
}

func (c *Conn) write(parts ...[]byte) error {
	if err := c.SetWriteDeadline(time.Now().Add(c.Patience)); err != nil {
		return err
	}
	_, err := c.Write(bytes.Join(parts, nil))
	return err
}

func framed(content []byte) []byte {
	return append(binary.BigEndian.AppendUint32(nil, uint32(len(content))), content...)
}

func framedJSON[M Hello | Welcome | Request | Update](message M) []byte {
	content, _ := json.Marshal(message) // these types hold nothing that JSON cannot
	return framed(content)
}

func (c *Conn) read(data []byte) error {
	if err := c.SetReadDeadline(time.Now().Add(c.Patience)); err != nil {
		return err
	}
	_, err := io.ReadFull(c, data)
	return err
}

func (c *Conn) receive(limit int) ([]byte, error) {
	var header [4]byte
	if err := c.read(header[:]); err != nil {
		return nil, err
	}
	size := binary.BigEndian.Uint32(header[:])
	if size > uint32(limit) {
		return nil, ErrMalformed
	}
	content := make([]byte, size)
	return content, c.read(content)
}

func receiveJSON[M Hello | Welcome | Request | Update](c *Conn, limit int) (message M, err error) {
	content, err := c.receive(limit)
	if err == nil && json.Unmarshal(content, &message) != nil {
		err = ErrMalformed
	}
	return message, err
}

// Greet sends a side's first message.
func Greet[M Hello | Welcome](c *Conn, message M) error {
	return c.write([]byte(magic), framedJSON(message))
}

// AwaitGreeting receives the other side's first message.
func AwaitGreeting[M Hello | Welcome](c *Conn) (message M, err error) {
	var opening [len(magic)]byte
	if err := c.read(opening[:]); err != nil {
		return message, err
	} else if string(opening[:]) != magic {
		return message, ErrMalformed
	}
	return receiveJSON[M](c, maxGreeting)
}

// Check says if the server would hang up on the request for its size.
func (r Request) Check() error {
	size := 0
	for _, file := range r.Files {
		size += len(file.Data)
	}
	if len(r.Breakpoints) > MaxBreakpoints {
		return diag.Say("a game takes at most %d breakpoints", MaxBreakpoints)
	} else if size > maxFiles || len(framedJSON(r)) > maxRequest {
		return diag.Say("that is too large to send to the game")
	}
	return nil
}

// SendRequest sends a request, and then each of its files as a message.
func (c *Conn) SendRequest(r Request) error {
	parts := [][]byte{framedJSON(r)}
	for _, file := range r.Files {
		parts = append(parts, framed(file.Data))
	}
	return c.write(parts...)
}

// ReceiveRequest is the reverse of SendRequest.
func (c *Conn) ReceiveRequest() (Request, error) {
	r, err := receiveJSON[Request](c, maxRequest)
	if err == nil && len(r.Breakpoints) > MaxBreakpoints {
		err = ErrMalformed
	}
	for i, room := 0, maxFiles; err == nil && i < len(r.Files); i++ {
		r.Files[i].Data, err = c.receive(room)
		room -= len(r.Files[i].Data)
	}
	return r, err
}

// SendUpdate sends an update, and then its agents and frames as a message that is a recording, or is empty.
func (c *Conn) SendUpdate(u Update) error {
	var recording bytes.Buffer
	if u.Agents != nil || len(u.Frames) > 0 {
		c.record(&u, &recording)
	}
	return c.write(framedJSON(u), framed(recording.Bytes()))
}

func (c *Conn) record(u *Update, into *bytes.Buffer) {
	if c.writer == nil {
		c.writer = record.NewWriter(into)
	}
	c.writer.Reset(into)
	if u.Agents != nil {
		_ = c.writer.WriteAgents(u.Agents) // the list and its names are bounded
	}
	for i, f := range u.Frames {
		if c.writer.WriteFrame(f) != nil {
			// Its versions must arrive all the same, or later frames would be shown on the wrong nodes.
			_ = c.writer.WriteFrame(record.Frame{Agent: f.Agent, Tick: f.Tick, Now: f.Now, Tree: f.Tree, Status: f.Status, Running: f.Running, Hashes: f.Hashes})
			if u.Dropped++; i == len(u.Frames)-1 {
				u.Hit.Event = 0
			}
		}
	}
	_ = c.writer.Close() // a buffer takes any bytes
}

// ReceiveUpdate is the reverse of SendUpdate.
func (c *Conn) ReceiveUpdate() (Update, error) {
	u, err := receiveJSON[Update](c, maxUpdate)
	if err != nil {
		return u, err
	}
	recording, err := c.receive(maxUpdate)
	if err != nil || len(recording) == 0 {
		return u, err
	}
	reader, err := record.NewReader(bytes.NewReader(recording))
	for load := 0; err == nil && load <= maxBacklog; {
		var entry record.Entry
		if entry, err = reader.Next(); entry.Agents != nil {
			u.Agents = entry.Agents
		} else if err == nil {
			if len(u.Frames) > 1 { // the first may carry what was dropped, and the last may be of any size
				load += weight(u.Frames[len(u.Frames)-1])
			}
			u.Frames = append(u.Frames, entry.Frame)
		}
	}
	if !errors.Is(err, io.EOF) {
		return u, ErrMalformed
	}
	return u, nil
}
