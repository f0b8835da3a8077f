// Package arena is a flat make-believe game for the preview: agents really move, turn and
// animate in it, and sensors tell their trees what is there. It needs no window.
package arena

import (
	"slices"

	"github.com/espalier-bt/espalier/editor/preview"
	"github.com/espalier-bt/espalier/workspace"
)

// An Arena is the scene of one tree. It is the [preview.Stage] of one run at most.
type Arena struct {
	workspace *workspace.Workspace
	// tree gives the name anew each time, since the tree may be renamed.
	tree func() string
	// editions holds each set-up that the run has had. The last is the one that is saved.
	editions []Setup
	onDisk   Setup // as it was last read or written
	now      state
	film     film
	run      *preview.Session // nil until it plays

	told   map[string]bool
	untold []error
}

// Load returns a tree's arena, which is empty if it has none or that cannot be read.
// An empty arena leaves every call to the stubs.
func Load(w *workspace.Workspace, tree string) (*Arena, error) {
	setup, err := read(w, tree)
	a := &Arena{workspace: w, tree: func() string { return tree }, editions: []Setup{setup}, onDisk: setup, now: state{Scene: setup.Scene()}, told: map[string]bool{}}
	if doc, missing := w.Tree(tree); missing == nil {
		a.tree = doc.Name
	}
	return a, err
}

// Tree returns the name of the tree that the arena belongs to.
func (a *Arena) Tree() string { return a.tree() }

// Setup returns the set-up as it is saved.
func (a *Arena) Setup() Setup { return a.editions[len(a.editions)-1] }

// Join tells the arena of the run whose stage it is. Call it again after
// a rewind, so that changes of the set-up outlast that as those of trees do.
func (a *Arena) Join(run *preview.Session) {
	a.run = run
	if latest := len(a.editions) - 1; a.now.Edition != latest {
		a.act(func() { a.takeUp(latest) })
	}
}

func (a *Arena) takeUp(edition int) {
	a.now.Edition, a.now.Scene = edition, a.editions[edition].cast(a.now.Scene)
	if a.now.Tick == 0 {
		for i, b := range a.now.Scene {
			a.now.Scene[i].Pose = b.Thing.Pose
		}
	}
}

func (a *Arena) act(input func()) {
	if a.run == nil {
		input()
	} else {
		a.run.Act(input)
	}
}

// Tick returns the last tick that has been made, or 0.
func (a *Arena) Tick() int64 { return a.now.Tick }

// At returns the scene at the end of a tick. It is nil if that is too long ago.
func (a *Arena) At(tick int64) Scene {
	if tick < a.now.Tick {
		return a.film.at(tick)
	}
	if a.run != nil {
		a.settle(a.run.World())
	}
	return slices.Clone(a.now.Scene)
}

// Place puts a thing somewhere now, as an input of the run. The set-up stays as it is.
func (a *Arena) Place(name string, pose Pose) {
	if pose.valid() {
		a.act(func() {
			if b := a.now.Scene.Find(name); b != nil {
				b.Pose = pose
			}
		})
	}
}

// Change saves a set-up and takes it up at once. If it has other agents or trees than the
// run began with, restart is set: the caller must then start a new run, with a new arena.
func (a *Arena) Change(setup Setup) (restart bool, err error) {
	if err := setup.check(); err != nil {
		return false, err
	}
	if err := write(a.workspace, a.tree(), a.onDisk, setup); err != nil {
		return false, err
	}
	a.onDisk = setup
	before := a.Setup()
	if a.run != nil && !slices.Equal(before.roles(), setup.roles()) {
		return true, nil
	}
	a.editions = append(a.editions, setup)
	clear(a.told)
	a.Join(a.run)
	for _, t := range setup {
		if old := before.Find(t.Name); old != nil && old.Pose != t.Pose {
			a.Place(t.Name, t.Pose)
		}
	}
	return false, nil
}

type role struct{ name, tree string }

func (s Setup) roles() (all []role) {
	for _, t := range s {
		if t.Kind == Agent {
			all = append(all, role{t.Name, t.Tree})
		}
	}
	return all
}

// Frozen returns the set-up with every thing starting where it is in a scene.
func (s Setup) Frozen(scene Scene) Setup {
	frozen := slices.Clone(s)
	for i, b := range s.cast(scene) {
		frozen[i].Pose = b.Rounded()
	}
	return frozen
}
