// Package git reads a file's past with the git program. It changes nothing, and needs no window.
package git

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/meta/diag"
)

const (
	longestLog   = 200
	commitFormat = "--format=%H%x00%h%x00%as%x00%an%x00%s"
)

// A Commit is a revision of a repository.
type Commit struct{ Hash, Short, Date, Author, Subject string }

// A File is a file's place in a repository.
type File struct {
	dir, name string
	fromTop   string
}

// Find fails if there is no git, or if the path lies in no repository.
func Find(ctx context.Context, path string) (File, error) {
	f := File{dir: filepath.Dir(path), name: filepath.Base(path)}
	prefix, err := f.run(ctx, "rev-parse", "--show-prefix")
	if err != nil && strings.Contains(err.Error(), "not a git repository") {
		err = diag.Say("%s is not in a git repository", f.name)
	}
	f.fromTop = strings.TrimRight(prefix, "\r\n") + f.name
	return f, err
}

// Log lists the commits that changed the file, under any name, from the latest.
func (f File) Log(ctx context.Context) ([]Commit, error) {
	if _, err := f.Resolve(ctx, "HEAD"); err != nil {
		return nil, diag.Say("the repository has no commits yet")
	}
	out, err := f.run(ctx, "log", "--follow", "--no-show-signature", commitFormat, "-n", strconv.Itoa(longestLog), "--", f.name)
	return commitsIn(out), err
}

// Resolve finds the commit that a branch, tag or other revision names.
func (f File) Resolve(ctx context.Context, revision string) (Commit, error) {
	out, err := f.run(ctx, "log", "-1", "--no-show-signature", commitFormat, "--end-of-options", revision+"^{commit}", "--")
	if found := commitsIn(out); err == nil && len(found) == 1 {
		return found[0], nil
	}
	return Commit{}, diag.Say("git knows no revision named %s", revision)
}

// At returns what the file held in a commit, where it may have had another name.
func (f File) At(ctx context.Context, c Commit) ([]byte, error) {
	path := f.fromTop
	if _, err := f.run(ctx, "cat-file", "-e", c.Hash+":"+path); err != nil {
		if path, err = f.formerPath(ctx, c); err != nil {
			return nil, err
		}
	}
	out, err := f.run(ctx, "cat-file", "blob", c.Hash+":"+path)
	return []byte(out), err
}

// formerPath goes back through the file's renames until it has a path that the commit holds.
func (f File) formerPath(ctx context.Context, c Commit) (string, error) {
	out, err := f.run(ctx, "log", "--follow", "--no-show-signature", "--format=", "--name-only", "-z", "--", f.name)
	if err != nil {
		return "", err
	}
	tried := map[string]bool{"": true, f.fromTop: true}
	for path := range strings.SplitSeq(out, "\x00") {
		if !tried[path] {
			if _, err := f.run(ctx, "cat-file", "-e", c.Hash+":"+path); err == nil {
				return path, nil
			}
			tried[path] = true
		}
	}
	return "", diag.Say("%s is not in the commit %s", f.name, c.Short)
}

func commitsIn(out string) (all []Commit) {
	for line := range strings.Lines(out) {
		if p := strings.Split(strings.TrimSpace(line), "\x00"); len(p) == 5 {
			all = append(all, Commit{p[0], p[1], p[2], p[3], p[4]})
		}
	}
	return all
}

func (f File) run(ctx context.Context, args ...string) (string, error) {
	var complaint bytes.Buffer
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir, cmd.Stderr, cmd.SysProcAttr = f.dir, &complaint, windowless()
	cmd.Env = append(os.Environ(), "LC_ALL=C", "GIT_LITERAL_PATHSPECS=1", "GIT_TERMINAL_PROMPT=0")
	switch out, err := cmd.Output(); {
	case err == nil:
		return string(out), nil
	case errors.Is(err, exec.ErrNotFound):
		return "", diag.Say("comparing with a revision needs git, which is not installed or not on the PATH")
	case ctx.Err() != nil:
		return "", diag.Say("git took too long to answer")
	case complaint.Len() == 0:
		return "", err
	}
	first, _, _ := strings.Cut(complaint.String(), "\n")
	return "", diag.Say("git says: %s", strings.TrimPrefix(first, "fatal: "))
}
