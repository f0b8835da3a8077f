//go:build e2e

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

// demo is espalier-demo, running in another process.
type demo struct {
	*screen
	console, address, recording string
	process                     *os.Process
	exited                      <-chan struct{}
}

func (s *screen) startDemo(exports string) *demo {
	s.t.Helper()
	binary := filepath.Join(s.home, "espalier-demo")
	if out, err := exec.Command("go", "build", "-o", binary, "../../cmd/espalier-demo").CombinedOutput(); err != nil {
		s.t.Fatalf("building the demo: %v\n%s", err, out)
	}
	d := &demo{screen: s, console: filepath.Join(s.home, "console.txt"), recording: filepath.Join(s.home, "run.esrec")}
	console, err := os.Create(d.console)
	if err != nil {
		s.t.Fatal(err)
	}
	defer func() { _ = console.Close() }()
	cmd := exec.Command(binary, exports, "--debug=127.0.0.1:0", "--record", d.recording, "--guards=1", "--pause=20ms")
	cmd.Stdout, cmd.Stderr = console, console
	d.exited, d.process = s.start(cmd), cmd.Process
	d.hear("Running ")
	d.address = regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(read(s.t, d.console))
	return d
}

func (d *demo) hear(words string) {
	d.t.Helper()
	d.until("the game says "+words, func() bool { return strings.Contains(read(d.t, d.console), words) })
}

func TestAGoGameIsStoppedChangedAndThenOpenedAsARecording(t *testing.T) {
	u, dir := startExample(t)
	u.press("ctrl+e")
	u.see("Exported *")
	game := u.startDemo(filepath.Join(dir, "exported"))

	u.click("card:Move to Gate")
	u.press("F9")
	u.command("attach to a game")
	u.see("Address")
	u.enter(game.address)
	u.see("Stopped at a breakpoint*")
	u.see("running:Move to Gate")

	u.click("card:Say*")
	u.fill("line", "Halt")
	u.see("*nother version of guard*")
	u.seeNo("running:*")
	u.click("Push to the Game")
	u.see("*has taken up guard")

	u.click("alertness")
	u.see("Change alertness")
	u.enter("99")
	u.press("F6")
	u.see("running:investigate")
	game.hear(`guard 1 says "Halt"`)

	if err := game.process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	<-game.exited
	u.see("*he game has ended*")
	u.command("open recording")
	u.see("Open a recording or log")
	u.enter(game.recording)
	u.see("Recording run.esrec · guard 1*")
	u.see("running:investigate")
	u.see("99")
}
