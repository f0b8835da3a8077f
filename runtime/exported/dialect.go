package exported

import (
	"encoding/binary"
	"math"

	"github.com/espalier-bt/espalier/meta/diag"
)

// behaviac's dialect of BSON, which no BSON library reads, is made of three
// things. Integers are little-endian.
//
//	text     = u16 (byte count + 1), UTF-8, 00
//	bool     = 00 | 01
//	document = i32 (size, counting itself and the last byte), content, 00
//
// Every document but the outermost follows a one-byte tag.

// DialectWriter writes behaviac's dialect of BSON.
type DialectWriter struct {
	data []byte
	err  error
}

// WriteDialect returns a file whose outermost document holds what content writes.
func WriteDialect(content func(*DialectWriter)) ([]byte, error) {
	w := &DialectWriter{}
	w.body(func() { content(w) })
	return w.data, w.err
}

// Document writes a tag, and a document that holds what content writes.
func (w *DialectWriter) Document(tag byte, content func()) {
	w.data = append(w.data, tag)
	w.body(content)
}

func (w *DialectWriter) body(content func()) {
	start := len(w.data)
	w.data = append(w.data, 0, 0, 0, 0)
	content()
	w.data = append(w.data, 0)
	binary.LittleEndian.PutUint32(w.data[start:], uint32(len(w.data)-start))
}

// Text writes strings.
func (w *DialectWriter) Text(texts ...string) {
	for _, text := range texts {
		if len(text) >= math.MaxUint16 {
			w.err = diag.Say("a text of %d bytes is too long for behaviac's BSON, which holds 65,534", len(text))
		}
		w.data = binary.LittleEndian.AppendUint16(w.data, uint16(len(text)+1))
		w.data = append(append(w.data, text...), 0)
	}
}

func (w *DialectWriter) bool(b bool) {
	if w.data = append(w.data, 0); b {
		w.data[len(w.data)-1] = 1
	}
}

// dialectReader keeps its first error, and from then on reads nothing.
type dialectReader struct {
	data    []byte
	at, end int // end is the last byte of the open document
	depth   int
	err     error
}

func (r *dialectReader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

func (r *dialectReader) damaged() {
	r.fail(malformed(0, diag.Say("not behaviac's BSON, or cut short: damaged at byte %d", r.at)))
}

// take returns the next n bytes, or nil if the open document does not hold them.
func (r *dialectReader) take(n int) []byte {
	if n < 0 || n > r.end-r.at {
		r.damaged()
	}
	if r.err != nil {
		return nil
	}
	r.at += n
	return r.data[r.at-n : r.at]
}

func (r *dialectReader) byte() byte {
	if b := r.take(1); b != nil {
		return b[0]
	}
	return 0
}

func (r *dialectReader) text() string {
	size := int(r.byte()) | int(r.byte())<<8
	text := r.take(size - 1)
	if r.byte() != 0 {
		r.damaged()
	}
	return string(text)
}

// next consumes the tag if it comes next.
func (r *dialectReader) next(tag byte) bool {
	if r.err != nil || r.at >= r.end || r.data[r.at] != tag {
		return false
	}
	r.at++
	return true
}

// document reads a document, all of whose content must be read by content.
func (r *dialectReader) document(content func()) {
	start, outer := r.at, r.end
	header := r.take(4)
	if header == nil {
		return
	}
	size := int64(binary.LittleEndian.Uint32(header))
	if size < 5 || size > int64(outer-start) {
		r.damaged()
		return
	}
	if r.depth++; r.depth > maxDepth {
		r.fail(tooDeep())
		return
	}
	r.end = start + int(size) - 1
	content()
	if r.at != r.end || r.data[r.end] != 0 {
		r.damaged()
	}
	r.at, r.end, r.depth = r.end+1, outer, r.depth-1
}
