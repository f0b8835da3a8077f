package main

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func TestABadFlagValueSaysWhatTheFlagTakes(t *testing.T) {
	for flag, want := range map[string]string{
		"--ticks=-1":                   `--ticks takes a whole number from 0 up, not "-1"`,
		"--seed=x":                     `--seed takes a whole number from 0 up, not "x"`,
		"--seed=999999999999999999999": "is too large for --seed",
		"--json=maybe":                 "--json takes true or false",
	} {
		cli(t, "run", "castle", "guard", flag).expect(t, statusCannotRun, "", want)
	}
}

func TestVersion(t *testing.T) {
	cli(t, "--version").expect(t, statusFine, "built with "+runtime.Version(), "")
}

func TestEveryCommandGivesOneForABrokenTreeAndTwoForABrokenMeta(t *testing.T) {
	dir := newExample(t)
	every := func(status int, commands ...[]string) {
		t.Helper()
		for _, args := range commands {
			if got := cli(t, args...); got.status != status {
				t.Errorf("%v gave %+v, want status %d", args, got, status)
			}
		}
	}
	onTrees := [][]string{{"check", dir}, {"export", dir}, {"export", dir, "guard"}, {"run", dir, "guard"}, {"test", dir}}
	replaceIn(t, filepath.Join(dir, "behaviors", "guard.xml"), "</Behavior>", "")
	every(statusProblems, onTrees...)
	every(statusCannotRun, []string{"run", dir, "nothing"}, []string{"export", dir, "nothing"})

	all, meta := append(onTrees, []string{"nodes", dir}, []string{"implemented", dir}), filepath.Join(dir, "behaviors", "behaviac_meta", "castle.meta.xml")
	replaceIn(t, meta, "</meta>", "")
	every(statusCannotRun, all...)
	if err := os.Remove(meta); err != nil {
		t.Fatal(err)
	}
	every(statusCannotRun, all...)
	cli(t, "check", dir).expect(t, statusCannotRun, "2 errors, 0 warnings", "operands were not checked")
}
