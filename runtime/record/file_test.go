package record

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/internal/workloads"
)

type village struct {
	*runtime.World
	t    *testing.T
	path string
}

func newVillage(t *testing.T, agents int) village {
	exports, err := workloads.Exports()
	must(t, err)
	library, err := runtime.Open(exports)
	must(t, err)
	v := village{library.NewWorld(runtime.Options{}), t, filepath.Join(t.TempDir(), "run"+Extension)}
	for range agents {
		v.spawn()
	}
	return v
}

func (v village) spawn() {
	_, err := v.SpawnStub("", "crowd")
	must(v.t, err)
}

func (v village) play(frames int) {
	for range frames {
		v.Advance(time.Millisecond)
		must(v.t, v.Tick())
	}
}

// story words the file: "+1" introduces an agent, "1@2" is its frame at tick 2, and "!" marks one that has versions and values.
func (v village) story() (words []string, end error) {
	data, err := os.ReadFile(v.path)
	must(v.t, err)
	entries, end := readAll(data)
	for _, entry := range entries {
		for _, a := range entry.Agents {
			words = append(words, fmt.Sprint("+", a.ID, a.Name))
		}
		if f := entry.Frame; entry.Agents == nil {
			words = append(words, fmt.Sprint(f.Agent, "@", f.Tick))
			if f.Hashes["crowd"] != "" && slices.ContainsFunc(f.Events, func(e Event) bool { return e.Kind == runtime.Found }) {
				words[len(words)-1] += "!"
			}
		}
	}
	return words, end
}

func (v village) wantStory(want string, wantEnd error) {
	v.t.Helper()
	if got, end := v.story(); fmt.Sprint(got) != want || !errors.Is(end, wantEnd) {
		v.t.Errorf("got %v and %v, want %s", got, end, want)
	}
}

func TestAGameRecordsAgentsAsTheyComeAndGo(t *testing.T) {
	v := newVillage(t, 4)
	file, err := Create(v.path, v.World, Options{Limit: 2, Wants: func(a *runtime.Agent) bool { return a.ID() != 2 }, Name: func(*runtime.Agent) string { return "v" }})
	must(t, err)
	v.play(1)
	must(t, v.Agent(1).Despawn())
	v.spawn()
	v.play(2)
	must(t, file.Close())
	v.play(1)
	v.wantStory("[+1v +3v 1@1! 3@1! +5v 3@2 5@2! 3@3 5@3]", io.EOF)
}

func TestTwoTicksInAFrameAreOneAndARestoreStartsAfresh(t *testing.T) {
	v := newVillage(t, 1)
	file, err := Create(v.path, v.World, Options{})
	must(t, err)
	start, err := v.Snapshot(runtime.SnapshotOptions{})
	must(t, err)
	v.play(1)
	must(t, v.Tick())
	v.play(2)
	must(t, v.Restore(start, runtime.RestoreOptions{}))
	v.play(2)
	must(t, file.Close())
	v.wantStory("[+1 1@1! 1@2 1@3 1@1! 1@2]", io.EOF)
}

func TestAGameThatCrashesLeavesWhatItHadFlushed(t *testing.T) {
	v := newVillage(t, 1)
	file, err := Create(v.path, v.World, Options{})
	must(t, err)
	v.play(2)
	file.flushed = time.Time{}
	v.play(1)
	v.wantStory("[+1 1@1! 1@2]", ErrDamaged)

	must(t, file.file.Close()) // as if the disk had failed
	file.flushed = time.Time{}
	v.play(3)
	if err := file.Close(); !errors.Is(err, os.ErrClosed) {
		t.Errorf("got %v", err)
	}
}
