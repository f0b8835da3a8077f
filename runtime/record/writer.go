package record

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"hash/crc32"
	"io"
)

// Writer writes a recording. Once its destination has failed, every method returns that error.
type Writer struct {
	out     io.Writer
	block   encoder
	packer  *flate.Writer
	packed  bytes.Buffer
	started bool
	err     error
}

// NewWriter starts a recording.
func NewWriter(out io.Writer) *Writer {
	packer, _ := flate.NewWriter(nil, flate.BestSpeed) // the level is valid
	return &Writer{out: out, block: newEncoder(), packer: packer}
}

// Reset starts another recording, in the memory of the last.
func (w *Writer) Reset(out io.Writer) { *w = Writer{out: out, block: newEncoder(), packer: w.packer} }

// WriteAgents introduces agents, which should come before their frames.
func (w *Writer) WriteAgents(agents []Agent) error { return w.write(func() { w.block.agents(agents) }) }

// WriteFrame adds a frame. Those of several agents may be mixed.
func (w *Writer) WriteFrame(f Frame) error { return w.write(func() { w.block.frame(f) }) }

func (w *Writer) write(encode func()) error {
	before := len(w.block.data)
	encode()
	if len(w.block.data) > maxBlock || w.block.longest > maxItems {
		w.block.data = w.block.data[:before]
		if err := w.Flush(); err != nil {
			return err
		}
		return ErrTooLarge
	}
	if len(w.block.data) >= blockSize {
		return w.Flush()
	}
	return w.err
}

// Flush passes on what has been written, so that it can be read even if the recording is never closed.
func (w *Writer) Flush() error {
	data := w.block.data
	w.block = newEncoder()
	w.block.data = data[:0]
	if len(data) == 0 {
		return w.err
	}
	w.packed.Reset()
	w.packer.Reset(&w.packed)
	_, _ = w.packer.Write(data) // a buffer takes any bytes
	_ = w.packer.Close()
	return w.put(w.packed.Bytes())
}

// Close ends the recording, and leaves its destination open.
func (w *Writer) Close() error {
	if err := w.Flush(); err != nil {
		return err
	}
	return w.put(nil)
}

func (w *Writer) put(block []byte) error {
	var data []byte
	if !w.started {
		data, w.started = append([]byte(magic), version), true
	}
	data = binary.BigEndian.AppendUint32(data, uint32(len(block)))
	data = binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(block))
	if w.err == nil {
		_, w.err = w.out.Write(append(data, block...))
	}
	return w.err
}
