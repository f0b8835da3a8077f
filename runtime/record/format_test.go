package record

import (
	"bytes"
	"errors"
	"io"
	"math"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/espalier-bt/espalier/runtime"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// sample has every field, and each kind of event that version 1 began with.
func sample() []Entry {
	walk, guard := runtime.Place{Tree: "哨兵/patrol", Node: 7, Class: "Action"}, runtime.Place{Tree: "main", Node: -1, Class: "Behavior"}
	first := Frame{
		Agent: 3, Tick: 40, Now: 4 * time.Second, Tree: "main", Status: runtime.Running,
		Running: []runtime.Place{walk, guard}, Queue: []string{`Say("hi")`}, Hashes: map[string]string{"main": "00ff", "哨兵/patrol": "abcd"},
	}
	for _, kind := range []runtime.TraceKind{
		runtime.Entered, runtime.Exited, runtime.Aborted, runtime.Refused, runtime.Served, runtime.Scored, runtime.Fired,
		runtime.Tested, runtime.Ran, runtime.Found, runtime.Changed, runtime.Logged, runtime.Failed,
	} {
		first.Events = append(first.Events, Event{Trace: runtime.Trace{Kind: kind, Place: walk, Status: runtime.Success}})
	}
	full := runtime.Trace{Kind: runtime.Changed, Place: walk, Status: runtime.Failure, Cause: guard, Score: math.Inf(-1), Name: "hp", Left: "1", Right: "2"}
	return []Entry{
		{Agents: []Agent{{3, "Guard", "main", "守卫"}, {1 << 50, "Dog", "dog", ""}}},
		{Frame: first},
		{Frame: Frame{Agent: 1 << 50, Tick: 2, Tree: "dog", Status: runtime.Failure, Events: []Event{{full, 1500}}}},
	}
}

// written puts each entry in a block of its own if apart is set.
func written(t testing.TB, entries []Entry, apart bool) []byte {
	var data bytes.Buffer
	w := NewWriter(&data)
	for _, entry := range entries {
		if entry.Agents != nil {
			must(t, w.WriteAgents(entry.Agents))
		} else {
			must(t, w.WriteFrame(entry.Frame))
		}
		if apart {
			must(t, w.Flush())
		}
	}
	must(t, w.Close())
	return data.Bytes()
}

func readAll(data []byte) (entries []Entry, err error) {
	r, err := NewReader(bytes.NewReader(data))
	for err == nil {
		var entry Entry
		if entry, err = r.Next(); err == nil {
			entries = append(entries, entry)
		}
	}
	return entries, err
}

func wantEntries(t *testing.T, data []byte, want []Entry) {
	t.Helper()
	got, err := readAll(data)
	if diff := cmp.Diff(want, got); diff != "" || !errors.Is(err, io.EOF) {
		t.Errorf("%v\n%s", err, diff)
	}
}

func TestVersion1StaysReadable(t *testing.T) {
	data, err := os.ReadFile("../../testdata/v1/recording.esrec")
	must(t, err)
	wantEntries(t, data, sample())
}

func TestEntriesComeBackAsTheyWereWritten(t *testing.T) {
	var many []Entry
	for range 2000 {
		many = append(many, sample()...)
	}
	wantEntries(t, written(t, many, false), many)
	wantEntries(t, written(t, nil, false), nil)
}

func TestARecordingIsReadUpToTheDamage(t *testing.T) {
	whole := written(t, sample(), true)
	counts := map[int]bool{}
	for at := len(magic) + 1; at < len(whole); at++ {
		flipped := bytes.Clone(whole)
		flipped[at] ^= 0x10
		for _, data := range [][]byte{whole[:at], flipped} {
			got, err := readAll(data)
			if diff := cmp.Diff(sample()[:len(got)], got, cmpopts.EquateEmpty()); diff != "" || !errors.Is(err, ErrDamaged) {
				t.Fatalf("damage at %d: %v\n%s", at, err, diff)
			}
			counts[len(got)] = true
		}
	}
	if len(counts) != len(sample())+1 {
		t.Errorf("the numbers of entries that were read are %v", counts)
	}
}

func TestOtherFilesAndVersionsAreRefused(t *testing.T) {
	for content, want := range map[string]string{"": "not an", strings.Repeat("[tick] ", 9): "not an", magic + "\x02": "version 2"} {
		if _, err := readAll([]byte(content)); !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", content, err)
		}
	}
}

func TestAFrameThatIsTooLargeCostsOnlyItself(t *testing.T) {
	var data bytes.Buffer
	w, frame := NewWriter(&data), sample()[1].Frame
	must(t, w.WriteFrame(frame))
	if err := w.WriteFrame(Frame{Tick: 9, Tree: strings.Repeat("x", maxBlock)}); !errors.Is(err, ErrTooLarge) {
		t.Errorf("got %v", err)
	}
	must(t, errors.Join(w.WriteFrame(frame), w.Close()))
	wantEntries(t, data.Bytes(), []Entry{{Frame: frame}, {Frame: frame}})
}

func TestAnyContentOfABlockIsReadToAnEnd(t *testing.T) {
	e := newEncoder()
	e.agents(sample()[0].Agents)
	e.frame(sample()[1].Frame)
	rapid.Check(t, func(t *rapid.T) {
		d := decoder{data: bytes.Clone(e.data)}
		for range 3 {
			d.data[rapid.IntRange(0, len(d.data)-1).Draw(t, "at")] = rapid.Byte().Draw(t, "byte")
		}
		for left := len(d.data); left > 0; left = len(d.data) {
			if d.entry(); len(d.data) >= left {
				t.Fatal("an entry took no bytes")
			}
		}
	})
}
