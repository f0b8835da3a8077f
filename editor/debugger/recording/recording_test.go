package recording_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/espalier-bt/espalier/editor/debugger"
	"github.com/espalier-bt/espalier/editor/debugger/recording"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, path string) *recording.Source {
	s, err := recording.Open(path)
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

// drain polls until nothing more comes.
func drain(s debugger.Source) (all debugger.News, polls int) {
	for news := s.Poll(); len(news.Frames)+len(news.Agents)+len(news.Notices) > 0; news = s.Poll() {
		all.Agents, all.Frames, all.Notices = append(all.Agents, news.Agents...), append(all.Frames, news.Frames...), append(all.Notices, news.Notices...)
		polls++
	}
	return all, polls
}

func TestALongRunIsSavedAndComesBackInStretchesUpToAnyDamage(t *testing.T) {
	path, agent := filepath.Join(t.TempDir(), "run.esrec"), record.Agent{ID: 4, Type: "Guard", Tree: "guard"}
	frames := make([]record.Frame, 6000)
	for i := range frames {
		ran := record.Event{Trace: runtime.Trace{Kind: runtime.Ran, Place: runtime.Place{Tree: "guard", Node: i % 50}}}
		frames[i] = record.Frame{Agent: 4, Tick: int64(i), Tree: "guard", Events: slices.Repeat([]record.Event{ran}, 10)}
	}
	must(t, recording.Save(path, agent, slices.Values(frames)))
	news, polls := drain(open(t, path))
	same := func(a, b record.Frame) bool { return a.Tick == b.Tick && slices.Equal(a.Events, b.Events) }
	if !slices.EqualFunc(news.Frames, frames, same) || polls < 2 || !cmp.Equal(news.Agents, []record.Agent{agent}) || news.Notices != nil {
		t.Fatalf("%d polls gave %d frames, %v and %v", polls, len(news.Frames), news.Agents, news.Notices)
	}

	info, err := os.Stat(path)
	must(t, err)
	must(t, os.Truncate(path, info.Size()/2))
	news, _ = drain(open(t, path))
	if n := len(news.Frames); n < 1000 || n == len(frames) || !slices.EqualFunc(news.Frames, frames[:n], same) || len(news.Notices) != 1 {
		t.Errorf("half of the file gave %d frames and %v", n, news.Notices)
	}
}

func TestEachAgentOfARecordingCanBeWatched(t *testing.T) {
	s := open(t, "../../../testdata/v1/recording.esrec")
	news, _ := drain(s)
	if len(news.Agents) != 2 || news.Frames != nil || s.Lacks(debugger.Editing) == nil || s.Lacks(debugger.Explaining) != nil {
		t.Fatalf("it starts with %+v", news)
	}
	for _, agent := range append(news.Agents, news.Agents[0]) {
		s.Watch(agent.ID)
		if got, _ := drain(s); len(got.Frames) != 1 || got.Frames[0].Tree != agent.Tree || got.Agents != nil {
			t.Errorf("%v has %+v", agent, got)
		}
	}
}

func TestAnotherSortOfFileIsNamed(t *testing.T) {
	if _, err := recording.Open("recording.go"); !errors.Is(err, record.ErrNotRecording) || !strings.Contains(err.Error(), "recording.go") {
		t.Errorf("got %v", err)
	}
}
