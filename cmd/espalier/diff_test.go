package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

const (
	guardTree  = "behaviors/guard.xml"
	castleMeta = "behaviors/behaviac_meta/castle.meta.xml"
)

// editedExamples returns two copies of the example. In the second, the guard's first node is switched off.
func editedExamples(t *testing.T) (old, now string) {
	old, now = newExample(t), newExample(t)
	replaceIn(t, filepath.Join(now, guardTree), `Enable="true" HasOwnPrefabData="false" Id="0"`, `Enable="false" HasOwnPrefabData="false" Id="0"`)
	return old, now
}

func TestDiffOfFiles(t *testing.T) {
	old, now := editedExamples(t)
	a, b := filepath.Join(old, guardTree), filepath.Join(now, guardTree)
	cli(t, "diff", a, a).expect(t, statusFine, "", "")
	cli(t, "diff", a, b).expect(t, statusProblems, "#0\n    Enabled: yes → no\n", "")
	var result struct{ Files []fileDiff }
	cli(t, "diff", a, b, "--json").decode(t, &result)
	if d := result.Files[0].Differences; len(d) != 1 || d[0].Kind != "changed" || *d[0].NewNode != 0 || d[0].Values[0].New != "no" {
		t.Errorf("got %+v", d)
	}
	cli(t, "diff", a, a, "--json").expect(t, statusFine, `"files": []`, "")
	cli(t, "diff", a, filepath.Join(old, castleMeta)).expect(t, statusCannotRun, "", "a tree cannot be compared with a meta")
	cli(t, "diff", a, old).expect(t, statusCannotRun, "", "cannot be compared with a single file")
	cli(t, "diff", a, b+"~").expect(t, statusCannotRun, "", "guard.xml~")
	cli(t, "diff", a).expect(t, statusCannotRun, "", "Usage")
	replaceIn(t, b, "</Behavior>", "")
	cli(t, "diff", a, b).expect(t, statusCannotRun, "", "not well-formed XML")
}

func TestDiffFindsTheWorkspaceOfEitherFile(t *testing.T) {
	old, now := editedExamples(t)
	if w := workspaceAround(&console{}, filepath.Join(t.TempDir(), "guard.xml"), filepath.Join(old, guardTree)); w == nil || w.Dir() != old {
		t.Errorf("found %v", w)
	}
	if w := workspaceAround(&console{}, filepath.Join(now, "elsewhere", "guard.xml")); w != nil {
		t.Errorf("found %s for a file that is none of its trees", w.Path())
	}
}

func TestDiffOfWorkspaces(t *testing.T) {
	old, now := editedExamples(t)
	cli(t, "diff", old, old).expect(t, statusFine, "", "")
	replaceIn(t, filepath.Join(now, castleMeta), `Name="Search"`, `Name="Search" IsPlaceholder="true"`)
	replaceIn(t, filepath.Join(now, "castle.workspace.xml"), `language="go"`, `language="cs"`)
	for from, to := range map[string]string{"behaviors/gatekeeper.xml": "behaviors/porter.xml", "behaviors/dog/fetch.xml": "fetch.txt"} {
		if err := os.Rename(filepath.Join(now, from), filepath.Join(now, to)); err != nil {
			t.Fatal(err)
		}
	}
	got := cli(t, "diff", old, now)
	for _, want := range []string{
		"Language: go → cs", castleMeta + ": changed\n  ~ Changed method Guard::Search\n      Placeholder: no → yes\n",
		guardTree + ": changed\n", "behaviors/porter.xml: moved from behaviors/gatekeeper.xml\n", "behaviors/dog/fetch.xml: removed\n",
	} {
		got.expect(t, statusProblems, want, "")
	}
}

func TestDiffAsGitCallsIt(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	old, now := editedExamples(t)
	a, b := filepath.Join(old, guardTree), filepath.Join(now, guardTree)
	asGit := func(a, b string, more ...string) outcome {
		return cli(t, append([]string{"diff", guardTree, a, "1f", "100644", b, "2e", "100644"}, more...)...)
	}
	asGit(a, b).expect(t, statusFine, guardTree+": changed\n  ~ Changed", "")
	asGit(a, a).expect(t, statusFine, "", "")
	asGit(gitNoFile, b).expect(t, statusFine, guardTree+": added\n", "")
	asGit(a, gitNoFile).expect(t, statusFine, guardTree+": removed\n", "")
	asGit(a, b, "sentry.xml", "similarity index 99%").expect(t, statusFine, "sentry.xml: moved from "+guardTree+"\n  ~ Changed", "")
	replaceIn(t, b, "</Behavior>", "</Broken>")
	asGit(a, b).expect(t, statusFine, "+</Broken>", "")
}
