package record

import (
	"cmp"
	"errors"
	"os"
	"slices"
	"time"

	"github.com/espalier-bt/espalier/runtime"
)

// Options are the settings of a [File]. The zero value records the first 100 agents.
type Options struct {
	// Wants is asked once about each agent, and says whether to record it. If it is nil, all are wanted.
	Wants func(*runtime.Agent) bool
	// Limit is the most agents that are recorded at one time. 0 stands for 100.
	Limit int
	// Name gives the game's own name for an agent. It may be nil.
	Name func(*runtime.Agent) string
	// Timed records how long each node takes, for the profile. The file is then larger.
	Timed bool
}

// flushEvery bounds what a crash of the game loses.
const flushEvery = time.Second

// File is a recording that a game is writing.
type File struct {
	options Options
	world   *runtime.World
	unhook  func()
	file    *os.File
	writer  *Writer
	flushed time.Time
	feeds   []*Feed
	// asked is the highest id of the agents that have been considered.
	asked uint64
	err   error
}

// Create records a world's agents into a new file, those that are spawned later too. The file is written in
// [runtime.World.Advance]. Create and Close belong to the world's goroutine.
func Create(path string, world *runtime.World, options Options) (*File, error) {
	file, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	options.Limit = cmp.Or(options.Limit, 100)
	f := &File{options: options, world: world, file: file, writer: NewWriter(file)}
	f.unhook = world.BetweenFrames(f.catchUp)
	f.catchUp()
	return f, nil
}

func (f *File) catchUp() {
	f.feeds = slices.DeleteFunc(f.feeds, func(feed *Feed) bool {
		if frame, ticked := feed.Take(); ticked {
			if err := f.writer.WriteFrame(frame); errors.Is(err, ErrTooLarge) {
				feed.recorder.Resync()
			} else {
				f.err = err
			}
		}
		return feed.IsGone()
	})
	f.enrol()
	if time.Since(f.flushed) >= flushEvery {
		f.err, f.flushed = f.writer.Flush(), time.Now()
	}
	if f.err != nil {
		f.stop()
	}
}

func (f *File) enrol() {
	var added []Agent
	spawned := f.world.Spawned()
	for id := f.asked + 1; id <= spawned && len(f.feeds) < f.options.Limit; id++ {
		if agent := f.world.Agent(id); agent != nil && (f.options.Wants == nil || f.options.Wants(agent)) {
			f.feeds = append(f.feeds, Follow(f.world, agent, f.options.Timed))
			added = append(added, Describe(agent, f.options.Name))
		}
	}
	if f.asked = spawned; added != nil {
		f.err = f.writer.WriteAgents(added)
	}
}

func (f *File) stop() {
	f.unhook()
	for _, feed := range f.feeds {
		feed.Stop()
	}
	f.feeds, f.options.Limit = nil, 0
}

// Close ends the recording. If writing failed, as on a full disk, the game went on and the error comes now.
func (f *File) Close() error {
	f.catchUp()
	f.stop()
	return errors.Join(f.writer.Close(), f.file.Close())
}
