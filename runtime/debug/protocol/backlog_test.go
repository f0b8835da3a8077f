package protocol

import (
	"maps"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
)

func event(kind runtime.TraceKind, name, value string) record.Event {
	return record.Event{Trace: runtime.Trace{Kind: kind, Name: name, Right: value}}
}

func TestTheFrameAfterAGapBringsTheValuesAndVersionsAndKeepsItsHit(t *testing.T) {
	var b Backlog
	for _, f := range []record.Frame{
		{Hashes: map[string]string{"a": "1", "b": "1"}, Events: []record.Event{event(runtime.Found, "hp", "9")}},
		{Hashes: map[string]string{"a": "2"}, Events: []record.Event{event(runtime.Changed, "hp", "8")}},
	} {
		b.Add(Update{Frames: []record.Frame{f}})
	}
	huge := record.Frame{Hashes: map[string]string{"b": "3"}, Events: []record.Event{event(runtime.Logged, strings.Repeat("x", maxBacklog), "")}}
	b.Add(Update{Frames: []record.Frame{huge}, Hit: record.Hit{Breakpoint: 1}})
	u := b.Take()
	if u.Dropped != 2 || len(u.Frames) != 1 {
		t.Fatalf("%d frames are dropped and %d kept", u.Dropped, len(u.Frames))
	}
	f := u.Frames[0]
	if f.Events[0] != event(runtime.Found, "hp", "8") || f.Events[u.Hit.Event].Kind != runtime.Logged || !maps.Equal(f.Hashes, map[string]string{"a": "2", "b": "3"}) {
		t.Errorf("it starts with %v, has the hit %v and the versions %v", f.Events[0].Kind, u.Hit, f.Hashes)
	}
	if u = b.Take(); u.Dropped != 0 || u.Frames != nil {
		t.Error("something is left")
	}
}
