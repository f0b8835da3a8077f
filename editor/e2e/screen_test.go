//go:build e2e

package e2e

import (
	"bufio"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/testdata/shared"
)

// patience bounds every wait. It is only ever used up by a failure.
const patience = 60 * time.Second

var editorBinary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "espalier-e2e")
	if err != nil {
		panic(err)
	}
	editorBinary = filepath.Join(dir, "espalier-editor")
	status := 1
	if out, err := exec.Command("go", "build", "-tags", "e2e", "-o", editorBinary, "../../cmd/espalier-editor").CombinedOutput(); err != nil {
		fmt.Printf("building the editor: %v\n%s", err, out)
	} else {
		status = m.Run()
	}
	_ = os.RemoveAll(dir)
	os.Exit(status)
}

// A screen is an X server with a window manager, and a home folder for what runs on it.
type screen struct {
	t    *testing.T
	size image.Point
	home string
	env  []string
	used bool // an editor has run on it
}

func newScreen(t *testing.T, size image.Point, locale string) *screen {
	t.Helper()
	s := &screen{t: t, size: size, home: t.TempDir()}
	s.env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + s.home, "LANGUAGE=" + locale, "LANG=" + locale + ".UTF-8"}

	// The server picks a free display and prints its number when it is ready.
	server := exec.Command("Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-dpi", "96", "-screen", "0", fmt.Sprintf("%dx%dx24", size.X, size.Y))
	announcement, err := server.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	s.start(server)
	display, err := bufio.NewReader(announcement).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	s.env = append(s.env, "DISPLAY=:"+strings.TrimSpace(display))

	config, ready := filepath.Join(shared.Checkout(t), "editor", "e2e", "testdata", "openbox.xml"), filepath.Join(s.home, "ready")
	s.start(exec.Command("openbox", "--sm-disable", "--config-file", config, "--startup", "touch '"+ready+"'"))
	s.until("the window manager starts", func() bool { return exists(ready) })
	return s
}

// start runs a program until the test ends. The channel closes when it exits.
func (s *screen) start(cmd *exec.Cmd) <-chan struct{} {
	s.t.Helper()
	cmd.Env = s.env
	if err := cmd.Start(); err != nil {
		s.t.Fatalf(`%v ("make e2e" installs what these tests need)`, err)
	}
	exited := make(chan struct{})
	go func() {
		_ = cmd.Wait()
		close(exited)
	}()
	s.t.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		select {
		case <-exited:
		case <-time.After(5 * time.Second):
			_ = cmd.Process.Kill()
			<-exited
		}
	})
	return exited
}

func (s *screen) try(name string, args ...string) (string, error) {
	cmd := exec.Command(name, args...)
	cmd.Env = s.env
	out, err := cmd.CombinedOutput()
	return strings.TrimSpace(string(out)), err
}

func (s *screen) run(name string, args ...string) {
	s.t.Helper()
	if out, err := s.try(name, args...); err != nil {
		s.t.Fatalf("%s %q: %v\n%s", name, args, err, out)
	}
}

func (s *screen) until(what string, holds func() bool) {
	s.t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
