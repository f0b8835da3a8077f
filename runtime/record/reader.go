package record

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"

	"github.com/espalier-bt/espalier/meta/diag"
)

// Entry is a list of agents or, if Agents is nil, a frame.
type Entry struct {
	Agents []Agent
	Frame  Frame
}

// Reader reads a recording, holding one block of it at a time.
type Reader struct {
	in    io.Reader
	block decoder
	err   error
}

// NewReader checks that in is a recording of a version that it knows.
func NewReader(in io.Reader) (*Reader, error) {
	var header [len(magic) + 1]byte
	if _, err := io.ReadFull(in, header[:]); err != nil && !isShort(err) {
		return nil, err
	} else if err != nil || string(header[:len(magic)]) != magic {
		return nil, ErrNotRecording
	}
	if found := header[len(magic)]; found != version {
		return nil, diag.Say("the recording is of version %d, and this Espalier reads version %d", found, version)
	}
	return &Reader{in: in}, nil
}

func isShort(err error) bool { return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) }

// Next returns the next entry. After the last, the error is [io.EOF] or [ErrDamaged].
func (r *Reader) Next() (Entry, error) {
	for r.err == nil && len(r.block.data) == 0 {
		r.err = r.readBlock()
	}
	if r.err != nil {
		return Entry{}, r.err
	}
	entry := r.block.entry()
	if r.block.broken {
		r.err = ErrDamaged
		return Entry{}, r.err
	}
	return entry, nil
}

func (r *Reader) readBlock() error {
	var header [8]byte
	if err := r.fill(header[:]); err != nil {
		return err
	}
	size, sum := binary.BigEndian.Uint32(header[:]), binary.BigEndian.Uint32(header[4:])
	if size > 2*maxBlock {
		return ErrDamaged
	}
	packed := make([]byte, size)
	if err := r.fill(packed); err != nil {
		return err
	} else if crc32.ChecksumIEEE(packed) != sum {
		return ErrDamaged
	} else if size == 0 {
		return io.EOF
	}
	data, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(packed)), maxBlock+1))
	if err != nil || len(data) > maxBlock {
		return ErrDamaged
	}
	r.block = decoder{data: data}
	return nil
}

func (r *Reader) fill(data []byte) error {
	_, err := io.ReadFull(r.in, data)
	if isShort(err) {
		return ErrDamaged
	}
	return err
}
