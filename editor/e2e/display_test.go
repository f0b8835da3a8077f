//go:build e2e

package e2e

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

// bareServer starts an X server with no window manager. Its display is dead once stop returns.
func bareServer(t *testing.T, args ...string) (display string, stop func()) {
	t.Helper()
	server := exec.Command("Xvfb", append([]string{"-displayfd", "1", "-noreset", "-nolisten", "tcp"}, args...)...)
	announcement, err := server.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	exited := (&screen{t: t, env: []string{"PATH=" + os.Getenv("PATH")}}).start(server)
	number, err := bufio.NewReader(announcement).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	return ":" + strings.TrimSpace(number), func() {
		_ = server.Process.Signal(syscall.SIGTERM)
		<-exited
	}
}

func TestWithNoWindowTheEditorExplainsItself(t *testing.T) {
	refuses := func(want string, env ...string) {
		t.Helper()
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		defer cancel()
		cmd := exec.CommandContext(ctx, editorBinary)
		cmd.Env = append([]string{"HOME=" + t.TempDir(), "LANG=en_US.UTF-8"}, env...)
		out, _ := cmd.CombinedOutput()
		said := string(out)
		if cmd.ProcessState.ExitCode() != 2 || !strings.Contains(said, want) || strings.Count(said, "\n") != 3 || strings.Contains(said, "panic") {
			t.Errorf("with %v it ended with %v, and said:\n%s", env, cmd.ProcessState, said)
		}
	}
	refuses("DISPLAY is not set")
	refuses("XWayland", "WAYLAND_DISPLAY=wayland-0")
	refuses("未设置 DISPLAY", "LANG=zh_CN.UTF-8")

	display, _ := bareServer(t, "-extension", "GLX")
	refuses("needs OpenGL 2.1", "DISPLAY="+display)
	display, _ = bareServer(t)
	refuses("needs OpenGL 2.1", "DISPLAY="+display, "MESA_GL_VERSION_OVERRIDE=1.4")

	// Servers that choose their own number take the lowest, so this one's stays free.
	display, stop := bareServer(t, fmt.Sprintf(":%d", 1000+os.Getpid()%9000))
	stop()
	refuses("the display "+display+" does not answer", "DISPLAY="+display)
}

func TestTheEditorTellsItsVersionWithNoDisplay(t *testing.T) {
	cmd := exec.Command(editorBinary, "--version")
	cmd.Env = []string{"LANG=C"}
	if out, err := cmd.Output(); err != nil || !strings.HasPrefix(string(out), "espalier-editor version ") {
		t.Errorf("%v, and it said %s", err, out)
	}
}
