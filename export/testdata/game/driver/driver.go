// Package driver uses generated packages as a game does.
package driver

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/gen"
)

func world(t *testing.T, dir string, bindings []runtime.Binding) *runtime.World {
	t.Helper()
	library, err := runtime.Open(os.DirFS(filepath.Join(dir, "exported")), bindings...)
	if err != nil {
		t.Fatal(err)
	}
	w := library.NewWorld(runtime.Options{})
	w.StubInstances()
	return w
}

// Spawn runs a tree of the export folder in dir on object.
func Spawn(t *testing.T, dir string, bindings []runtime.Binding, object any, tree string) *runtime.Agent {
	t.Helper()
	agent, err := world(t, dir, bindings).Spawn(object, tree)
	if err != nil {
		t.Fatal(err)
	}
	return agent
}

// Succeed expects a tick to succeed.
func Succeed(t *testing.T, agent *runtime.Agent) {
	if status, err := agent.Tick(); status != runtime.Success || err != nil {
		t.Fatal(status, err)
	}
}

// Play spawns and ticks each tree on its object. Empty methods make some trees go wrong, but nothing may panic.
func Play(t *testing.T, dir string, bindings []runtime.Binding, objects map[string]any) {
	w := world(t, dir, bindings)
	for tree, object := range objects {
		if _, err := w.Spawn(object, tree); err != nil {
			t.Errorf("%s, %s: %v", dir, tree, err)
		}
	}
	for range 3 {
		if err := w.Tick(); err != nil && strings.Contains(err.Error(), "panic") {
			t.Errorf("%s: %v", dir, err)
		}
	}
}

// Generated expects the trees to have code that fits, with and without the export folder in dir. It returns a world without.
func Generated(t *testing.T, dir string, open func(fs.FS, ...runtime.Binding) (*runtime.Library, error), trees []string, bindings ...runtime.Binding) (w *runtime.World) {
	t.Helper()
	for _, files := range []fs.FS{os.DirFS(filepath.Join(dir, "exported")), os.DirFS("absent"), nil} {
		library, err := open(files, bindings...)
		if err == nil {
			err = gen.Verify(library, trees...)
		}
		if err != nil {
			t.Errorf("%s: %v", dir, err)
			return nil
		}
		w = library.NewWorld(runtime.Options{})
	}
	return w
}

// Declare writes the bindings back into their meta, and expects them to hold all of it with the types that it had.
func Declare(t *testing.T, path string, bindings []runtime.Binding) {
	before, err := meta.Load(path)
	if err == nil {
		err = runtime.WriteMeta(path, bindings...)
	}
	if err != nil {
		t.Fatal(err)
	}
	after, err := meta.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, a := range before.Agents {
		for _, was := range a.Methods {
			now := after.Agent(a.Name).Method(was.Name)
			if !now.IsBuiltin() && !now.Task && (now.Go.Method == "" || !now.Result.Same(was.Result)) {
				t.Errorf("%s came back as %+v", was.FullName(), now)
			}
		}
		for _, was := range a.Members {
			if now := after.Agent(a.Name).Member(was.Name); !now.Type.Same(was.Type) {
				t.Errorf("%s::%s came back as %+v", a.Name, was.Name, now)
			}
		}
		if now := after.Agent(a.Name); len(now.Members) != len(a.Members) || len(now.Methods) != len(a.Methods) {
			t.Errorf("%s has gained members or methods", a.Name)
		}
	}
}
