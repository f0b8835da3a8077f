package record

import (
	"bytes"
	"compress/flate"
	"io"
	"testing"
)

// Whatever is read is written and read again the same. Each input is also tried as the
// content of a sound block, since no mutation would get past the checksum.
func FuzzRecording(f *testing.F) {
	whole := written(f, sample(), false)
	content, err := io.ReadAll(flate.NewReader(bytes.NewReader(whole[len(magic)+1+8:])))
	must(f, err)
	f.Add(whole)
	f.Add(content)
	var block bytes.Buffer
	w := NewWriter(&block)
	f.Fuzz(func(t *testing.T, data []byte) {
		block.Reset()
		w.Reset(&block)
		w.block.data = bytes.Clone(data)
		must(t, w.Close())
		for _, file := range [][]byte{data, block.Bytes()} {
			if entries, _ := readAll(file); len(entries) > 0 {
				first := written(t, entries, false)
				again, _ := readAll(first)
				if len(again) != len(entries) || !bytes.Equal(written(t, again, false), first) {
					t.Errorf("%+v\ncomes back as %+v", entries, again)
				}
			}
		}
	})
}
