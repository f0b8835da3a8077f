package runtime_test

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/exported"
	"github.com/espalier-bt/espalier/testdata/shared"
	"github.com/espalier-bt/espalier/workspace"
)

func TestEveryExportOfTheCorpusLoadsAndTicksOnStubs(t *testing.T) {
	corpus := shared.Path(t, "behaviac/corpus")
	manifest, err := os.ReadFile(filepath.Join(corpus, "manifest.tsv"))
	noError(t, err)
	metas, ran, refused := map[string]*meta.Meta{}, 0, map[string]error{}
	for _, line := range strings.Split(strings.TrimSpace(string(manifest)), "\n")[1:] {
		cells := strings.Split(line, "\t")
		file, tree, note := cells[0], cells[1], cells[7]
		if metas[file] == nil {
			w, err := workspace.Open(filepath.Join(corpus, file))
			noError(t, err)
			metas[file] = w.Meta()
		}
		for _, export := range cells[3:5] {
			folder, suffix, _ := strings.Cut(export, "/"+tree+".")
			if export == "-" || strings.Contains(note, "old version") {
				continue
			}
			library, err := runtime.NewLibrary(metas[file], runtime.Files(os.DirFS(filepath.Join(corpus, folder)), exported.Format("."+suffix)))
			noError(t, err)
			if err := tickOnStubs(t, library, tree); err != nil {
				refused[export] = err
			} else {
				ran++
			}
		}
	}
	const orphan, stale = "tutorials/tutorial_1_1/cs/exported/SecondBT.xml", "test/usertest/behaviac/exported/player.bson.bytes"
	wantError(t, refused[orphan], `the tree is for the agent type "SecondAgent", which the meta does not declare`)
	wantError(t, refused[stale], `the export has version "3"`)
	if ran != 668 || len(refused) != 2 {
		t.Errorf("%d exports ran, want 668; refused: %v", ran, refused)
	}
}

// setByTheGame has the trees that use a variable which only their game fills in, and what a tick says of it.
var setByTheGame = map[string]string{
	"node_test/action_child_agent_0": "par_child_agent_1 is null",
	"node_test/action_ut_0":          "par_child is null",
	"node_test/action_ut_3":          "par_child_agent_1 is null",
	"node_test/wait_ut_0":            "par_child_agent_1 is null",
	"node_test/reference_ut_2":       `there is no tree named ""`,
	"par_test/vector_test":           "ListInts has 0 items",
	"InstanceBT":                     "pInstance is null",
}

// tickOnStubs returns the error of loading the tree.
func tickOnStubs(t *testing.T, library *runtime.Library, tree string) error {
	random := rand.New(rand.NewPCG(1, 1))
	world := library.NewWorld(runtime.Options{Stub: func(call runtime.Call) (meta.Value, error) {
		return randomAnswer(random, call.Method.Result), nil
	}})
	world.StubInstances()
	if _, err := world.SpawnStub("", tree); err != nil {
		return err
	}
	var faults error
	for range 20 {
		world.Advance(100 * time.Millisecond)
		faults = errors.Join(faults, world.Tick())
	}
	if want, expected := setByTheGame[tree]; expected && !errors.As(faults, new(*runtime.Panic)) {
		wantError(t, faults, want)
	} else if faults != nil {
		t.Error(faults)
	}
	return nil
}

func TestDeclaringIntoTheCorpusMetasOnlyAddsLines(t *testing.T) {
	corpus := os.DirFS(shared.Path(t, "behaviac/corpus"))
	declared := 0
	noError(t, fs.WalkDir(corpus, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.Contains(name, "/behaviac_meta/") || !strings.HasSuffix(name, ".meta.xml") {
			return err
		}
		before, err := fs.ReadFile(corpus, name)
		noError(t, err)
		path := filepath.Join(t.TempDir(), "game.meta.xml")
		noError(t, os.WriteFile(path, before, 0o600))
		rest := string(writeMetaTwice(t, path, append(laborerNodes(), append(knightBindings(), laborerBinding())...)...).Bytes())
		for line := range strings.Lines(string(before)) {
			_, after, kept := strings.Cut(rest, line)
			if kept {
				rest = after
			} else if !slices.Contains([]string{"<types />", "<instances />"}, strings.TrimSpace(line)) {
				t.Errorf("%s has lost %s", name, line)
			}
		}
		declared++
		return nil
	}))
	if declared != 27 {
		t.Errorf("found %d metas, want 27", declared)
	}
}
