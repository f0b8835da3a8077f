package watch

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
)

func saying(word string) string {
	return `<behavior name="npc/talk" agenttype="behaviac::Agent" version="5"><node class="Action" id="0">
		<property Method="Self.behaviac::Agent::LogMessage(&quot;` + word + `&quot;)"/><property ResultOption="BT_SUCCESS"/>
		</node></behavior>`
}

type outcome struct {
	changes runtime.Changes
	err     error
}

func TestChangesReachARunningWorld(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "exported")
	write := func(content string) {
		t.Helper()
		if err := os.MkdirAll(filepath.Join(dir, "npc"), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, "npc", "talk.xml"), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	write(saying("one"))
	library, err := runtime.NewLibrary(meta.New(), runtime.Files(os.DirFS(dir)))
	if err != nil {
		t.Fatal(err)
	}
	var said string
	world := library.NewWorld(runtime.Options{Log: func(_ *runtime.Agent, text string) { said = text }})
	if _, err := world.SpawnStub("", "npc/talk"); err != nil {
		t.Fatal(err)
	}
	outcomes := make(chan outcome, 100)
	if err := Exports(t.Context(), dir, library, func(c runtime.Changes, err error) { outcomes <- outcome{c, err} }); err != nil {
		t.Fatal(err)
	}
	// await passes over other reports, since a slow machine may see a file between two writes.
	await := func(problem, word string) {
		t.Helper()
		for seen := false; !seen; {
			select {
			case o := <-outcomes:
				seen = problem == "" && slices.Equal(o.changes.Trees, []string{"npc/talk"}) ||
					problem != "" && o.err != nil && strings.Contains(o.err.Error(), problem)
			case <-time.After(time.Minute):
				t.Fatalf("no report on the way to %q", word)
			}
		}
		if err := world.Tick(); err != nil || said != word {
			t.Fatalf("the agent said %q (%v), want %q", said, err, word)
		}
	}

	write(saying("two"))
	await("", "two")

	write(saying("three")[:90])
	await("npc/talk.xml:", "two")

	if err := os.RemoveAll(dir); err != nil {
		t.Fatal(err)
	}
	await("there is no tree named", "two")

	write(saying("four"))
	await("", "four")
	write(saying("five"))
	await("", "five")
}

func TestAMissingFolderIsNamed(t *testing.T) {
	err := Exports(t.Context(), filepath.Join(t.TempDir(), "nowhere"), nil, nil)
	if err == nil || !strings.Contains(err.Error(), "nowhere") {
		t.Errorf("got %v", err)
	}
}
