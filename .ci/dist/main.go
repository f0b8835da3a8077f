// Command dist builds the release archives. It is run by make dist, from the top of the checkout, on Debian or Ubuntu.
package main

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

// A release is what one run makes.
type release struct {
	version, dir string
	winres       string // the path of go-winres
}

func main() {
	var r release
	flag.StringVar(&r.version, "version", "", "the version, such as v1.2.0 (default: from git)")
	flag.StringVar(&r.dir, "out", ".dist", "the folder to write to")
	flag.StringVar(&r.winres, "winres", "go-winres", "the program that makes Windows resources")
	flag.Parse()
	if err := r.make(); err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

var versionForm = regexp.MustCompile(`^v\d+\.\d+\.\d+([-+][\w.+-]+)?$`)

func (r release) make() error {
	if r.version = cmp.Or(r.version, versionFromGit()); !versionForm.MatchString(r.version) {
		return fmt.Errorf("%q is not a version; give one, as in make dist VERSION=v1.2.0", r.version)
	}
	if err := os.MkdirAll(r.dir, 0o777); err != nil {
		return err
	}
	var sums []byte
	for _, t := range targets {
		name := fmt.Sprintf("espalier-%s-%s-%s", r.version, t.system, t.arch)
		fmt.Println("Building", name)
		archive, err := r.pack(t, name)
		if err == nil {
			err = os.WriteFile(filepath.Join(r.dir, name+t.archiveEnding()), archive, 0o666)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name+t.archiveEnding())
	}
	fmt.Println("The archives are in", r.dir)
	return os.WriteFile(filepath.Join(r.dir, "SHA256SUMS"), sums, 0o666)
}

// versionFromGit names the commit by the last release's tag, or by itself before the first.
func versionFromGit() string {
	if tag, err := output(exec.Command("git", "describe", "--tags", "--match", "v[0-9]*", "--dirty")); err == nil {
		return tag
	}
	if commit, err := output(exec.Command("git", "describe", "--always", "--exclude", "*", "--dirty")); err == nil {
		return "v0.0.0-" + commit
	}
	return ""
}

// pack returns a target's archive, which holds one folder of the given name.
func (r release) pack(t target, name string) ([]byte, error) {
	stage, err := os.MkdirTemp("", "espalier-dist")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(stage) }()
	dir := filepath.Join(stage, name)
	notices, err := t.notices() // first, since it is quick and may refuse
	if err != nil {
		return nil, err
	}
	readme, err := os.ReadFile("README.md")
	err = errors.Join(err, os.CopyFS(filepath.Join(dir, "docs"), os.DirFS("docs")),
		os.WriteFile(filepath.Join(dir, "README.md"), readme, 0o666),
		os.WriteFile(filepath.Join(dir, "THIRD-PARTY-LICENSES.txt"), []byte(notices), 0o666))
	if err != nil {
		return nil, err
	}
	for _, p := range t.programs {
		if err := r.build(t, p, dir); err != nil {
			return nil, err
		}
	}
	if t.isWindows() {
		return zipped(os.DirFS(stage))
	}
	return tarred(os.DirFS(stage))
}

// output runs a command, and puts its complaint into the error.
func output(command *exec.Cmd) (string, error) {
	var complaint strings.Builder
	command.Stderr = &complaint
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", command, err, &complaint)
	}
	return strings.TrimSpace(string(out)), nil
}
