package behaviac

import (
	"bufio"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/espalier-bt/espalier/editor/debugger"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/limit"
	"github.com/espalier-bt/espalier/workspace"
)

const (
	maxLine = 64 << 10
	// C++ cuts a line at about 1 KB, and the next follows with no newline.
	minCutLine = 900
)

var (
	// stamp is the start of a line. C# puts the date first, all in the game's locale.
	stamp    = regexp.MustCompile(`^\x{feff}?\[[^\]]*?(\d?\d)[:.](\d\d)[:.](\d\d)[^\]\d]*\]`)
	cppStamp = regexp.MustCompile(`\[\d\d:\d\d:\d\d\]\[`)
)

// Log is the file that a behaviac game writes, as a [debugger.Source]. It is read a piece in each Poll.
type Log struct {
	file   *os.File
	lines  *bufio.Reader // nil once all is read
	reader *reader
	// last is the time of day of the last line, or negative before the first.
	last time.Duration
}

// OpenLog opens the log of a game whose trees are those of a workspace.
func OpenLog(path string, w *workspace.Workspace) (*Log, error) {
	file, err := limit.Open(path)
	if err != nil {
		return nil, diag.From(err, path)
	}
	l := &Log{file: file, reader: newReader(w)}
	l.restart()
	if start, _ := l.lines.Peek(maxLine); !stamp.Match(start) {
		_ = file.Close()
		return nil, diag.Diagnostic{File: path, Message: diag.Say("this is neither a recording nor the log of a behaviac game")}
	}
	return l, nil
}

func (l *Log) restart() {
	l.lines, l.last = bufio.NewReaderSize(io.NewSectionReader(l.file, 0, 1<<62), maxLine), -1
}

// Title names the file.
func (l *Log) Title() diag.Text { return diag.Say("behaviac log %s", filepath.Base(l.file.Name())) }

// Poll returns the next piece of the log.
func (l *Log) Poll() debugger.News {
	for start := time.Now(); l.lines != nil && time.Since(start) < pollTime; {
		line, err := l.lines.ReadSlice('\n')
		l.take(string(line))
		for errors.Is(err, bufio.ErrBufferFull) {
			_, err = l.lines.ReadSlice('\n')
		}
		if err != nil {
			l.finish(err)
		}
	}
	return l.reader.takeNews()
}

func (l *Log) take(line string) {
	for len(line) > minCutLine {
		next := cppStamp.FindStringIndex(line[minCutLine:])
		if next == nil {
			break
		}
		l.take(readable(line[:minCutLine+next[0]]) + "…")
		line = line[minCutLine+next[0]:]
	}
	if parts := stamp.FindStringSubmatch(line); parts != nil {
		line = line[len(parts[0]):]
		at, _ := time.ParseDuration(parts[1] + "h" + parts[2] + "m" + parts[3] + "s")
		if l.last >= 0 {
			const dial = 12 * time.Hour // some locales' clocks start again at noon
			if passed := ((at-l.last)%dial + dial) % dial; passed < dial-time.Minute {
				l.reader.now += passed
			}
		}
		l.last = at
	}
	l.reader.read(parseMessage(line))
}

func (l *Log) finish(err error) {
	l.lines = nil
	l.reader.settle()
	l.reader.deliver()
	if !errors.Is(err, io.EOF) {
		l.reader.news.Ended = diag.From(err, l.file.Name())
	} else if len(l.reader.agents) == 0 {
		l.reader.tell(diag.Say("the log has nothing of any agent"))
	}
}

// Watch reads the log again for another agent. At first it is read for the first that appears.
func (l *Log) Watch(id uint64) {
	old := l.reader
	if !old.watch(id) {
		return
	}
	r := newReader(old.trees.workspace)
	for _, a := range old.agents {
		again := &agent{Agent: a.Agent, spelling: a.spelling, values: map[string]string{}}
		r.agents, r.named[a.spelling] = append(r.agents, again), again
	}
	r.watched, r.told = r.agents[id-1], old.told
	l.reader = r
	l.restart()
}

// Lacks refuses everything: a log can only be looked at.
func (l *Log) Lacks(ability debugger.Ability) error {
	if ability == debugger.Explaining {
		return errCannotExplain
	}
	return diag.Say("a log can only be looked at")
}

// Close closes the file.
func (l *Log) Close() error {
	l.lines = nil
	return l.file.Close()
}
