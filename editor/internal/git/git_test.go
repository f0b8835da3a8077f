package git

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func expectFailure(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestAFileIsFollowedThroughARename(t *testing.T) {
	dir, ctx := t.TempDir(), t.Context()
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(dir))
	git := func(args ...string) {
		t.Helper()
		if out, err := exec.Command("git", append([]string{"-C", dir, "-c", "user.name=Designer", "-c", "user.email=d@example.com"}, args...)...).CombinedOutput(); err != nil {
			t.Fatalf("git %v: %v\n%s", args, err, out)
		}
	}
	const content = "<Behavior />"
	old, path := filepath.Join(dir, "old.xml"), filepath.Join(dir, "树", "-new [1].xml")
	if os.WriteFile(old, []byte(content), 0o666) != nil || os.Mkdir(filepath.Dir(path), 0o777) != nil {
		t.Fatal("cannot write")
	}
	_, err := Find(ctx, path)
	expectFailure(t, err, "is not in a git repository")

	git("init")
	f, err := Find(ctx, path)
	if err != nil {
		t.Fatal(err)
	}
	_, err = f.Log(ctx)
	expectFailure(t, err, "no commits yet")

	git("commit", "--allow-empty", "-m", "Start")
	git("add", ".")
	git("commit", "-m", "Add")
	git("mv", old, path)
	git("commit", "-m", "Move")
	log, err := f.Log(ctx)
	if err != nil || len(log) != 2 || log[0].Subject != "Move" || log[1].Author != "Designer" {
		t.Fatalf("the log is %v, %v", log, err)
	}
	for _, c := range log {
		if data, err := f.At(ctx, c); err != nil || string(data) != content {
			t.Errorf("in %s it holds %q, %v", c.Subject, data, err)
		}
	}
	start, err := f.Resolve(ctx, "HEAD~2")
	if err != nil {
		t.Fatal(err)
	}
	_, err = f.At(ctx, start)
	expectFailure(t, err, "is not in the commit "+start.Short)
	for _, revision := range []string{"nowhere", "--all", "HEAD~9"} {
		_, err = f.Resolve(ctx, revision)
		expectFailure(t, err, "no revision named "+revision)
	}

	t.Setenv("PATH", t.TempDir())
	_, err = Find(ctx, path)
	expectFailure(t, err, "needs git")
}
