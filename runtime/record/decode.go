package record

import (
	"encoding/binary"
	"math"
	"time"

	"github.com/espalier-bt/espalier/runtime"
)

// decoder is the reverse of encoder. Once it is broken, it gives only zeros.
type decoder struct {
	data      []byte
	texts     []string
	places    []runtime.Place
	tick, now int64
	broken    bool
}

func (d *decoder) fail() { d.data, d.broken = nil, true }

func (d *decoder) unsigned() uint64 {
	n, size := binary.Uvarint(d.data)
	if size <= 0 {
		d.fail()
		return 0
	}
	d.data = d.data[size:]
	return n
}

func (d *decoder) signed() int64 {
	n := d.unsigned()
	return int64(n>>1) ^ -int64(n&1)
}

// upTo reads a number that may not be above most.
func (d *decoder) upTo(most int) int {
	n := d.unsigned()
	if n > uint64(most) {
		d.fail()
		return 0
	}
	return int(n)
}

func getList[T any](d *decoder, get func() T) []T {
	count := d.upTo(min(maxItems, len(d.data)))
	if count == 0 {
		return nil
	}
	items := make([]T, count)
	for i := range items {
		items[i] = get()
	}
	return items
}

func (d *decoder) text() string {
	if number := d.upTo(len(d.texts)); number > 0 {
		return d.texts[number-1]
	}
	size := d.upTo(maxBlock)
	if d.broken || size > len(d.data) {
		d.fail()
		return ""
	}
	text := string(d.data[:size])
	d.texts, d.data = append(d.texts, text), d.data[size:]
	return text
}

func (d *decoder) place() runtime.Place {
	if number := d.upTo(len(d.places)); number > 0 {
		return d.places[number-1]
	}
	p := runtime.Place{Tree: d.text(), Node: int(d.signed()), Class: d.text()}
	d.places = append(d.places, p)
	return p
}

func (d *decoder) status() runtime.Status { return runtime.Status(d.upTo(int(runtime.Running))) }

func (d *decoder) entry() (entry Entry) {
	switch d.unsigned() {
	case agentsEntry:
		entry.Agents = append([]Agent{}, getList(d, func() Agent { return Agent{d.unsigned(), d.text(), d.text(), d.text()} })...)
	case frameEntry:
		entry.Frame = d.frame()
	default:
		d.fail()
	}
	return entry
}

func (d *decoder) frame() Frame {
	f := Frame{Agent: d.unsigned()}
	d.tick += d.signed()
	d.now += d.signed()
	f.Tick, f.Now, f.Tree, f.Status = d.tick, time.Duration(d.now), d.text(), d.status()
	f.Events, f.Running, f.Queue = getList(d, d.event), getList(d, d.place), getList(d, d.text)
	for _, pair := range getList(d, func() [2]string { return [2]string{d.text(), d.text()} }) {
		if f.Hashes == nil {
			f.Hashes = map[string]string{}
		}
		f.Hashes[pair[0]] = pair[1]
	}
	return f
}

func (d *decoder) event() (event Event) {
	event.Kind, event.Status, event.Place = runtime.TraceKind(d.upTo(int(runtime.Began))), d.status(), d.place()
	fields := d.upTo(hasCause | hasScore | hasTexts | hasTook)
	if fields&hasCause != 0 {
		event.Cause = d.place()
	}
	if fields&hasScore != 0 {
		event.Score = math.Float64frombits(d.unsigned())
	}
	if fields&hasTexts != 0 {
		event.Name, event.Left, event.Right = d.text(), d.text(), d.text()
	}
	if fields&hasTook != 0 {
		event.Took = time.Duration(d.signed())
	}
	return event
}
