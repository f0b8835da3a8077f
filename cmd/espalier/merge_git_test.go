package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// asProgram makes the test binary be espalier, so that git has a driver to run without a second build.
const asProgram = "ESPALIER_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	os.Exit(m.Run())
}

// A clone is a repository with the example workspace in a folder whose name needs quoting.
type clone struct {
	*testing.T
	top, workspace, tree, meta, program string
}

func newClone(t *testing.T) clone {
	t.Helper()
	c := clone{T: t, top: t.TempDir()}
	c.workspace = filepath.Join(c.top, "game [1]", "城堡 castle")
	c.tree, c.meta = filepath.Join(c.workspace, "behaviors", "gatekeeper.xml"), filepath.Join(c.workspace, "behaviors", "behaviac_meta", "castle.meta.xml")
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	c.program = filepath.Join(t.TempDir(), "it's 100%A espalier"+filepath.Ext(self))
	if os.Symlink(self, c.program) != nil {
		c.program = self
	}
	t.Setenv(asProgram, "1")
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	t.Setenv("GIT_CONFIG_GLOBAL", putFile(t, filepath.Join(t.TempDir(), "config"), "[user]\nname = test\nemail = test@example.com\n[core]\neditor = true\n"))
	cli(t, "new", c.workspace, "--example").expect(t, statusFine, "Created", "")
	c.git(0, "init", "--initial-branch=main")
	return c
}

func (c clone) setUp() outcome { return cli(c.T, "git-setup", c.workspace, "--program", c.program) }

func (c clone) git(status int, args ...string) string {
	c.Helper()
	command := exec.CommandContext(c.Context(), "git", append([]string{"-C", c.top}, args...)...)
	out, err := command.CombinedOutput()
	if command.ProcessState.ExitCode() != status {
		c.Fatalf("git %v: %v, want status %d\n%s", args, err, status, out)
	}
	return string(out)
}

// commit replaces texts in the tree and the meta.
func (c clone) commit(pairs ...string) {
	c.Helper()
	for _, path := range []string{c.tree, c.meta} {
		putFile(c.T, path, replaced(contentOf(c.T, path), pairs...))
	}
	c.git(0, "add", "--all")
	c.git(0, "commit", "--message=Edit")
}

// fork commits what there is, and then one edit on the branch topic and another on main.
func (c clone) fork(ours, theirs []string) {
	c.Helper()
	c.commit()
	c.git(0, "switch", "--create", "topic")
	c.commit(theirs...)
	c.git(0, "switch", "main")
	c.commit(ours...)
}

func (c clone) holds(text string, parts ...string) {
	c.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			c.Errorf("no %s in\n%s", part, text)
		}
	}
}

func TestGitSetup(t *testing.T) {
	c := newClone(t)
	attributes := putFile(t, filepath.Join(c.top, ".gitattributes"), "*.png binary\r\n*.sh eol=lf")
	c.setUp().expect(t, statusFine, "each teammate runs once: espalier git-setup '", "")
	const want = "*.png binary\r\n*.sh eol=lf\r\n" +
		`"/game \\[1]/城堡 castle/behaviors/**/*.xml" merge=espalier diff=espalier` + "\r\n" +
		`"/game \\[1]/城堡 castle/Prefabs/**/*.xml" merge=espalier diff=espalier` + "\r\n"
	c.setUp().expect(t, statusFine, "set up already", "")
	expectContent(t, attributes, want)
	for file, driver := range map[string]string{
		c.tree: "espalier", c.meta: "espalier", filepath.Join(c.workspace, "Prefabs", "shoot.xml"): "espalier",
		filepath.Join(c.workspace, "exported", "guard.xml"): "unspecified", "layout.xml": "unspecified",
	} {
		c.holds(c.git(0, "check-attr", "merge", "diff", "--", file), "merge: "+driver, "diff: "+driver)
	}
	c.commit()
	replaceIn(t, c.tree, "float 600", "float 7")
	c.holds(c.git(0, "diff"), "gatekeeper.xml: changed", "600")

	cli(t, "git-setup", c.workspace, "--program", c.program+"-gone").expect(t, statusCannotRun, "", "-gone")
	replaceIn(t, filepath.Join(c.workspace, "castle.workspace.xml"), `folder="behaviors"`, `folder="../../../trees"`)
	c.setUp().expect(t, statusCannotRun, "", "lies outside the repository")
	c.workspace = newExample(t)
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(c.workspace))
	c.setUp().expect(t, statusCannotRun, "", "git finds no repository")
}

// addedState gives the replacements that add a state with the id 12, and lead a transition there.
func addedState(name, transition string) []string {
	return []string{
		"    </FSMNodes>", `      <Node Class="PluginBehaviac.Nodes.State" Enable="true" Id="12" IsEndState="true" Name="` + name + `" />` + "\n    </FSMNodes>",
		transition, transition[:strings.LastIndex(transition, "=")] + `="12"`,
	}
}

func TestGitMergesAndRebasesThroughTheDriver(t *testing.T) {
	for _, command := range []string{"merge", "rebase"} {
		c := newClone(t)
		c.setUp().expect(t, statusFine, "Added to", "")
		// Each edit is on a line that the other side changes too.
		c.fork(
			append(addedState("Lunch", `Id="6" PrefabAttachmentId="-1" TargetFSMNodeId="1"`), "float 1000", "float 1", `Desc="The main gate."`, `Desc="Front."`),
			append(addedState("Tea", `Id="9" PrefabAttachmentId="-1" TargetFSMNodeId="3"`), `"Waiting"`, `"Idle"`, `DisplayName="Gate"`, `DisplayName="Door"`))
		c.holds(c.git(0, command, "topic"), "castle/behaviors/gatekeeper.xml: their new #12 is now #13")
		lunch, tea := `"12"`, `"13"`
		if command == "rebase" { // which swaps the sides
			lunch, tea = tea, lunch
		}
		c.holds(contentOf(t, c.tree), `"Idle"`, `"const float 1"`, "Id="+lunch+` IsEndState="true" Name="Lunch"`, "Id="+tea+` IsEndState="true" Name="Tea"`,
			`Id="6" PrefabAttachmentId="-1" TargetFSMNodeId=`+lunch, `Id="9" PrefabAttachmentId="-1" TargetFSMNodeId=`+tea)
		c.holds(contentOf(t, c.meta), `DisplayName="Door" Desc="Front."`)
		cli(t, "check", c.workspace).expect(t, statusFine, " 0 errors", "")
		if status := c.git(0, "status", "--porcelain"); status != "" {
			t.Errorf("%s left\n%s", command, status)
		}
	}
}

func TestAConflictInGitIsSettledWithOrWithoutTheDriver(t *testing.T) {
	for _, style := range []string{"driver", "merge", "diff3", "zdiff3"} {
		c := newClone(t)
		if style == "driver" {
			c.setUp().expect(t, statusFine, "Added to", "")
		} else {
			c.git(0, "config", "merge.conflictStyle", style)
		}
		base := contentOf(t, c.tree)
		c.fork([]string{"float 1000", "float 1", "Off duty", "Abed"}, []string{"float 1000", "float 2", "float 600", "float 7"})
		c.holds(c.git(1, "merge", "topic"), "CONFLICT")
		cli(t, "check", c.workspace).expect(t, statusProblems, "(ours: 1; theirs: 2) [merge-conflict]", "")
		cli(t, "settle", c.tree, "--theirs").expect(t, statusFine, "1 conflict settled", "")
		expectContent(t, c.tree, replaced(base, "float 1000", "float 2", "float 600", "float 7", "Off duty", "Abed"))
		c.git(0, "add", "--all")
		c.git(0, "merge", "--continue")
	}
}

// Where two branches have merged each other, git merges the bases first, and that result holds the conflict.
func TestBranchesThatSettledAConflictDifferentlyConflictAgain(t *testing.T) {
	c := newClone(t)
	c.setUp().expect(t, statusFine, "Added to", "")
	c.fork([]string{"float 1000", "float 1"}, []string{"float 1000", "float 2"})
	for _, step := range [][2]string{{"main", "topic"}, {"topic", "main^"}} {
		c.git(0, "switch", step[0])
		c.git(1, "merge", step[1])
		cli(t, "settle", c.tree, "--ours").expect(t, statusFine, "1 conflict settled", "")
		c.commit()
	}
	c.holds(c.git(1, "merge", "main"), "(ours: 2; theirs: 1)")
}
