//go:build e2e

package e2e

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/espalier-bt/espalier/assets"
	"github.com/espalier-bt/espalier/editor/e2e/probe"
	"github.com/espalier-bt/espalier/workspace"
)

// preferencesRace is what Fyne logs when it reads its own preferences file, which it
// rewrites in place on every exit, while that is empty. The editor keeps nothing there.
const preferencesRace = "Fyne error:  Preferences load error:"

// A user works one editor window with mouse and keys, and reads what it shows.
type user struct {
	*screen
	ask     io.Writer
	answers *json.Decoder
	exited  <-chan struct{}
	seen    probe.View

	process  *os.Process
	stderr   *bytes.Buffer // only to be read once it has exited
	mayPanic bool
}

// launch starts the editor. The first time on a screen, no arguments stand for the tree guard in the user's copy of the example.
func (s *screen) launch(args ...string) *user {
	s.t.Helper()
	if len(args) == 0 && !s.used {
		dir := filepath.Join(s.home, ".config", "espalier", "example")
		if _, err := workspace.CreateFrom(dir, assets.Example()); err != nil {
			s.t.Fatal(err)
		}
		args = []string{dir, "guard"}
	}
	return s.launchExactly(args...)
}

func (s *screen) launchExactly(args ...string) *user {
	s.t.Helper()
	s.used = true
	var stderr bytes.Buffer
	cmd := exec.Command(editorBinary, args...)
	ask, err := cmd.StdinPipe()
	if err != nil {
		s.t.Fatal(err)
	}
	answers, err := cmd.StdoutPipe()
	if err != nil {
		s.t.Fatal(err)
	}
	cmd.Stderr = &stderr
	u := &user{screen: s, ask: ask, answers: json.NewDecoder(answers), stderr: &stderr}
	s.t.Cleanup(func() {
		if said := strings.ReplaceAll(stderr.String(), preferencesRace, ""); strings.Contains(said, "Fyne error") || strings.Contains(said, "panic") && !u.mayPanic {
			s.t.Error("the editor reported a fault")
		}
		if s.t.Failed() {
			s.t.Logf("last seen: %v\nthe editor said: %s", u.seen, &stderr)
		}
	})
	u.exited = s.start(cmd)
	u.process = cmd.Process
	s.t.Cleanup(u.keepEvidence)
	s.until("the window has the keyboard and fills the screen", func() bool {
		if u.hasExited() {
			s.t.Fatal("the editor exited")
		}
		out, _ := s.try("xdotool", "getactivewindow", "getwindowname", "getwindowgeometry")
		return strings.Contains(out, "Espalier") && strings.Contains(out, fmt.Sprintf("%dx%d", s.size.X, s.size.Y))
	})
	u.look()
	return u
}

func (u *user) keepEvidence() {
	if u.t.Failed() {
		path := filepath.Join(os.TempDir(), "espalier-"+strings.ReplaceAll(u.t.Name(), "/", "-")+".png")
		if _, err := u.try("import", "-window", "root", path); err == nil {
			u.t.Log("screenshot:", path)
		}
	}
}

func (u *user) hasExited() bool {
	select {
	case <-u.exited:
		return true
	default:
		return false
	}
}

// look returns what the window shows once it has dealt with all input so far.
func (u *user) look() probe.View {
	u.t.Helper()
	var view probe.View
	done := make(chan error, 1)
	go func() {
		_, _ = io.WriteString(u.ask, "\n")
		done <- u.answers.Decode(&view)
	}()
	select {
	case err := <-done:
		if err != nil {
			u.t.Fatalf("the editor is gone: %v", err)
		}
	case <-time.After(patience):
		u.t.Fatal("the editor hangs")
	}
	u.seen = view
	return view
}

// matches compares a name with a pattern, in which a * at either end stands for any text.
func matches(pattern, name string) bool {
	pattern, anyStart := strings.CutPrefix(pattern, "*")
	pattern, anyEnd := strings.CutSuffix(pattern, "*")
	switch {
	case anyStart && anyEnd:
		return strings.Contains(name, pattern)
	case anyStart:
		return strings.HasSuffix(name, pattern)
	case anyEnd:
		return strings.HasPrefix(name, pattern)
	}
	return name == pattern
}

// all returns the places that show a pattern now, from left to right and then from the top.
func (u *user) all(pattern string) (areas []image.Rectangle) {
	u.t.Helper()
	for _, thing := range u.look().Things {
		if matches(pattern, thing.Name) {
			areas = append(areas, thing.Area)
		}
	}
	slices.SortStableFunc(areas, func(a, b image.Rectangle) int { return cmp.Or(a.Min.X-b.Min.X, a.Min.Y-b.Min.Y) })
	return areas
}

// see waits for a pattern and returns the leftmost place that shows it.
func (u *user) see(pattern string) image.Rectangle {
	u.t.Helper()
	var areas []image.Rectangle
	u.until("the window shows "+pattern, func() bool {
		areas = u.all(pattern)
		return len(areas) > 0
	})
	return areas[0]
}

func (u *user) seeNo(pattern string) {
	u.t.Helper()
	u.until("the window does not show "+pattern, func() bool { return len(u.all(pattern)) == 0 })
}

// field returns a point in the editor that the inspector has beside a label.
func (u *user) field(label string) image.Point {
	u.t.Helper()
	u.see(label)
	areas := u.all(label)
	return image.Pt(u.size.X-120, middle(areas[len(areas)-1]).Y)
}

func middle(r image.Rectangle) image.Point { return r.Min.Add(r.Max).Div(2) }

func (u *user) input(args ...string) {
	u.t.Helper()
	u.run("xdotool", args...)
	u.look()
}

func (u *user) moveTo(p image.Point) {
	u.t.Helper()
	u.input("mousemove", strconv.Itoa(p.X), strconv.Itoa(p.Y))
}

func (u *user) clickAt(p image.Point) {
	u.t.Helper()
	u.moveTo(p)
	u.input("click", "1")
}

func (u *user) click(pattern string) {
	u.t.Helper()
	u.clickAt(middle(u.see(pattern)))
}

func (u *user) rightClick(pattern string) {
	u.t.Helper()
	u.moveTo(middle(u.see(pattern)))
	u.input("click", "3")
}

// carry presses the left button and moves, without letting go.
func (u *user) carry(from, to image.Point) {
	u.t.Helper()
	u.moveTo(from)
	u.input("mousedown", "1")
	u.moveTo(from.Add(image.Pt(9, 0)))
	u.moveTo(to)
}

func (u *user) letGo() {
	u.t.Helper()
	u.input("mouseup", "1")
}

func (u *user) press(keys ...string) {
	u.t.Helper()
	for _, key := range keys {
		u.input("key", key)
	}
}

func (u *user) write(text string) {
	u.t.Helper()
	u.input("type", "--", text)
}

// fill replaces the text of a field in the inspector and commits it.
func (u *user) fill(label, text string) {
	u.t.Helper()
	u.clickAt(u.field(label))
	u.press("ctrl+a")
	u.write(text)
	u.press("Return")
}

// choose searches the open picker and takes the first match.
func (u *user) choose(query string) {
	u.t.Helper()
	u.see("Search")
	u.write(query)
	u.press("Return")
}

func (u *user) closeWindow() {
	u.t.Helper()
	u.run("wmctrl", "-c", "Espalier")
}

func (u *user) screenshot(path string) {
	u.t.Helper()
	u.look()
	u.run("import", "-window", "root", "-strip", path)
}
