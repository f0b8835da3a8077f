package behaviac

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/espalier-bt/espalier/assets"
	"github.com/espalier-bt/espalier/runtime/record"
	"github.com/espalier-bt/espalier/workspace"
)

var everyMessage = []string{
	"[connected]", "[frame]1", "[jump]Guard#a guard.xml", "[tick]Guard#a guard.xml->BehaviorTree[-1]:enter [success] [1]",
	"[00001][tick]Guard#a guard.xml->Condition[4]:exit [failure] [2]", "[tick]Dog#b dog/dog.xml->ReferencedBehavior[5]:enter [success] [1]",
	"[return]Guard#a guard.xml", "[property]Guard#a Guard::hp->1,5", "[property]Guard#a list->2:1|2|", "[plan_begin]x", "[plan_end]x",
	"[breaked]Guard#a guard.xml->Action[18]:enter [success] [1]", "[continue]Guard#a guard.xml->Action[18]:enter [success] [1]",
	"[frame]2", "[profiler]guard.xml->Action[18] 12", "[log]error:\xd6\xd0", "[applog]RED:x", "free text",
}

func castle(f *testing.F) *workspace.Workspace {
	w, err := workspace.CreateFrom(f.TempDir(), assets.Example())
	if err != nil {
		f.Fatal(err)
	}
	return w
}

// expectSound checks what the timeline relies on: frames come in order, and within the bounds.
func expectSound(t *testing.T, frames []record.Frame) {
	for i, f := range frames {
		if i > 0 && f.Tick < frames[i-1].Tick || len(f.Events) > 2*maxEvents || len(f.Running) > maxRunning {
			t.Fatalf("frame %d of %+v", i, frames)
		}
	}
}

func FuzzPackets(f *testing.F) {
	var stream []byte
	for _, text := range everyMessage {
		stream = append(append(stream, byte(1+len(text)), textPacket), text...)
	}
	f.Add(stream)
	w := castle(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		r, from := newReader(w), bytes.NewReader(data)
		for _, text, err := readPacket(from); err == nil; _, text, err = readPacket(from) {
			r.read(parseMessage(text))
		}
		r.settle()
		r.deliver()
		expectSound(t, r.takeNews().Frames)
	})
}

func FuzzLog(f *testing.F) {
	for _, stamp := range []string{"[12:00:01]", "[1/2/2026 11:59:59 PM]"} {
		var log []byte
		for _, text := range everyMessage {
			log = append(log, stamp+text+"\n"...)
		}
		f.Add(log)
	}
	w, path := castle(f), filepath.Join(f.TempDir(), "game.log")
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		l, err := OpenLog(path, w)
		if err != nil {
			return
		}
		defer func() { _ = l.Close() }()
		for agent := range uint64(3) {
			var frames []record.Frame
			for l.Watch(agent); l.lines != nil; {
				frames = append(frames, l.Poll().Frames...)
			}
			expectSound(t, frames)
		}
	})
}
