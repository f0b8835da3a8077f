// Package recording opens a recording as a source for the debugger, and saves one.
package recording

import (
	"bytes"
	"errors"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"

	"github.com/espalier-bt/espalier/editor/debugger"
	"github.com/espalier-bt/espalier/meta/atomicfile"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/limit"
	"github.com/espalier-bt/espalier/runtime/record"
)

// eventsPerPoll keeps the window responsive while a long recording loads.
const eventsPerPoll = 50_000

// Source plays back a file. It reads it again for each agent that is watched, and so holds no frames itself.
type Source struct {
	file *os.File
	// reader is nil once it has come to the end.
	reader  *record.Reader
	agents  []record.Agent
	known   map[uint64]bool
	watched uint64
	warned  bool
}

// Open opens a recording. If the file is of another sort, the error is [record.ErrNotRecording].
func Open(path string) (*Source, error) {
	file, err := limit.Open(path)
	if err != nil {
		return nil, diag.From(err, path)
	}
	s := &Source{file: file, known: map[uint64]bool{}}
	if s.reader, err = record.NewReader(file); err != nil {
		_ = file.Close() // it was only read
		return nil, fileError{diag.From(err, path), err}
	}
	return s, nil
}

// fileError is worded as its problems are, and still is its cause.
type fileError struct {
	problems diag.List
	cause    error
}

func (e fileError) Error() string        { return e.problems.Error() }
func (e fileError) Unwrap() error        { return e.problems }
func (e fileError) Is(target error) bool { return errors.Is(e.cause, target) }

// Save writes the frames of one agent as a recording.
func Save(path string, agent record.Agent, frames iter.Seq[record.Frame]) error {
	var data bytes.Buffer
	w := record.NewWriter(&data)
	err := w.WriteAgents([]record.Agent{agent})
	for f := range frames {
		f.Agent = agent.ID
		err = errors.Join(err, w.WriteFrame(f))
	}
	if err = errors.Join(err, w.Close()); err != nil {
		return diag.From(err, path)
	}
	return atomicfile.Write(path, data.Bytes())
}

// Title names the file.
func (s *Source) Title() diag.Text { return diag.Say("Recording %s", filepath.Base(s.file.Name())) }

// Poll returns the next stretch of the recording.
func (s *Source) Poll() (news debugger.News) {
	listed := len(s.agents)
	for work := 0; s.reader != nil && work < eventsPerPoll; {
		entry, err := s.reader.Next()
		switch {
		case err != nil:
			news.Notices = s.finish(err)
		case entry.Agents != nil:
			s.introduce(entry.Agents)
		case entry.Frame.Agent == s.watched:
			news.Frames = append(news.Frames, entry.Frame)
		}
		work += 1 + len(entry.Agents) + len(entry.Frame.Events)
	}
	if len(s.agents) > listed {
		news.Agents = slices.Clone(s.agents)
	}
	return news
}

func (s *Source) introduce(agents []record.Agent) {
	if len(s.agents) == 0 && len(agents) == 1 && s.watched == 0 {
		s.watched = agents[0].ID
	}
	for _, agent := range agents {
		if !s.known[agent.ID] {
			s.agents, s.known[agent.ID] = append(s.agents, agent), true
		}
	}
}

func (s *Source) finish(why error) []diag.Text {
	if s.reader = nil; errors.Is(why, io.EOF) || s.warned {
		return nil
	}
	s.warned = true
	return []diag.Text{diag.Say("%s; what comes before that point is shown", diag.Because(why))}
}

// Watch delivers an agent's frames, from its first.
func (s *Source) Watch(agent uint64) {
	s.watched = agent
	s.reader, _ = record.NewReader(io.NewSectionReader(s.file, 0, 1<<62)) // a file that was emptied meanwhile has no frames
}

// Lacks says that a recording can only be looked at.
func (s *Source) Lacks(ability debugger.Ability) error {
	if ability == debugger.Explaining {
		return nil
	}
	return diag.Say("a recording can only be looked at: move through it on the timeline")
}

// Close closes the file.
func (s *Source) Close() error {
	s.reader = nil
	return s.file.Close()
}
