//go:build e2e

package e2e

import (
	"image"
	"path/filepath"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/assets"
	"github.com/espalier-bt/espalier/workspace"
)

// A repository is the example under git.
type repository struct {
	*screen
	*workspace.Workspace
}

func newRepository(s *screen) repository {
	s.t.Helper()
	w, err := workspace.CreateFrom(s.t.TempDir(), assets.Example())
	if err != nil {
		s.t.Fatal(err)
	}
	r := repository{s, w}
	r.git("init", "-b", "main")
	r.git("config", "user.name", "Designer")
	r.git("config", "user.email", "designer@example.com")
	r.git("add", ".")
	r.git("commit", "-m", "Add the castle")
	return r
}

func (r repository) git(args ...string) {
	r.t.Helper()
	r.run("git", append([]string{"-C", r.Dir()}, args...)...)
}

// commit replaces some texts in a file under the source folder.
func (r repository) commit(subject, file string, pairs ...string) {
	r.t.Helper()
	path := filepath.Join(r.SourceDir(), file)
	put(r.t, path, strings.NewReplacer(pairs...).Replace(read(r.t, path)))
	r.git("commit", "-am", subject)
}

// diverge makes a branch, theirs, that disagrees with main over two nodes of guard and a default in the meta.
func (r repository) diverge() {
	r.t.Helper()
	const metaFile = "behaviac_meta/castle.meta.xml"
	r.git("switch", "-c", "theirs")
	r.commit("Rest longer", "guard.xml", "float 800", "float 900", "int 60", "int 70", "int 30", "int 35")
	r.commit("More shells", metaFile, `defaultvalue="3"`, `defaultvalue="5"`)
	r.git("switch", "main")
	r.commit("Rest less", "guard.xml", "float 800", "float 700", "int 60", "int 50")
	r.commit("Fewer shells", metaFile, `defaultvalue="3"`, `defaultvalue="2"`)
}

// merge leaves git's conflict markers.
func (r repository) merge() {
	r.t.Helper()
	if out, _ := r.try("git", "-C", r.Dir(), "merge", "theirs"); !strings.Contains(out, "CONFLICT") {
		r.t.Fatalf("git merge said: %s", out)
	}
}

func TestTheCanvasShowsWhatDiffersFromARevision(t *testing.T) {
	r := newRepository(newScreen(t, laptop, "en_US"))
	r.commit("Rest longer", "guard.xml", "float 800", "float 900")
	u := r.launch(r.Path(), "guard")

	u.press("ctrl+shift+l")
	u.click("Add the castle")
	u.click("review:Changed “Wait 900 ms”*")
	u.see("detail:Time (ms): 800 ms → 900 ms")
	u.see("changed:Wait 900 ms")
	u.see("selected:Wait 900 ms")

	u.click("card:Wait 900 ms")
	u.press("Delete")
	u.see("review:Removed “Wait 800 ms”*")
	u.click("removed:Wait 800 ms")
	u.seeNo("selected:Wait 800 ms")

	u.press("ctrl+shift+l")
	u.see("Rest longer")
	u.write("nowhere")
	u.press("Return")
	u.see("Git knows no revision named nowhere")
	u.press("ctrl+shift+l")
	u.see("Rest longer")
	u.write("HEAD")
	u.press("Return")
	u.see("removed:Wait 900 ms")
	u.press("ctrl+z")
	u.see("review:Nothing differs.")

	u.click("Stop Comparing")
	u.seeNo("review:*")
}

func TestConflictsThatArriveAreSettledAndThenExported(t *testing.T) {
	r := newRepository(newScreen(t, laptop, "en_US"))
	r.diverge()
	u := r.launch(r.Path(), "guard")
	u.see("card:Wait 700 ms")
	r.merge()
	u.see("2 merge conflicts")

	u.press("ctrl+e")
	u.see("Nothing was exported. First settle the merge conflicts in: castle.meta.xml, guard")
	u.see("Default")
	u.click("review:Theirs: 5")
	u.click("review:guard")
	u.press("F5")
	u.see("guard cannot run. First settle the merge conflicts in: guard")
	if exists(r.ExportDir()) {
		t.Fatal("a conflict was exported")
	}

	u.click("review:Take All of Ours")
	u.see("Conflicts settled")
	u.press("ctrl+z")
	u.click("review:Condition #4*")
	u.see("selected:alertness >= 50")
	u.click("strip:Theirs: 70")
	u.see("1 merge conflict")
	u.click("review:Ours: 700*")
	u.click("review:Save")
	u.seeNo("review:*")

	u.press("ctrl+e")
	u.see("Exported 1*")
	for _, path := range []string{filepath.Join(r.SourceDir(), "guard.xml"), filepath.Join(r.ExportDir(), "guard.xml")} {
		for _, want := range []string{"float 700", "int 70"} {
			if text := read(t, path); !strings.Contains(text, want) || strings.Contains(text, "<<<") {
				t.Errorf("%s lacks %s, or has markers", path, want)
			}
		}
	}
	if text := read(t, r.MetaPath()); !strings.Contains(text, `defaultvalue="5"`) || strings.Contains(text, "<<<") {
		t.Error("the meta was not saved as it was settled")
	}
}

func TestReviewScreenshots(t *testing.T) {
	if *screenshots == "" {
		t.Skip(`"make screenshots" runs this`)
	}
	r := newRepository(newScreen(t, image.Pt(1600, 900), "en_US"))
	r.diverge()
	u := r.launch(r.Path(), "guard")
	u.click("card:stamina = 100")
	u.press("ctrl+Up")
	u.click("card:alertness = 0")
	u.press("ctrl+d")
	u.click("card:Say(*")
	u.press("Delete", "ctrl+shift+l")
	u.click("Add the castle")
	u.see("changed:Wait 700 ms")
	u.press("ctrl+0")
	u.moveTo(image.Pt(1599, 0))
	u.screenshot(filepath.Join(*screenshots, "differences.png"))

	u.press("ctrl+z", "ctrl+z", "ctrl+z")
	r.merge()
	u.click("review:Wait #13*")
	u.press("ctrl+0")
	u.moveTo(image.Pt(1599, 0))
	u.screenshot(filepath.Join(*screenshots, "conflicts.png"))
}
