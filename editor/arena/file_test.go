package arena_test

import (
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/editor/arena"
)

func TestAnotherEditorsArenaIsNotOverwritten(t *testing.T) {
	w := example(t)
	mine, err := arena.Load(w, observers)
	check(t, err)
	marker := func(name string) arena.Thing { return arena.NewThing(arena.Marker, name, arena.Point{X: 1}) }
	edit(t, w, observers, func(s arena.Setup) arena.Setup { return s.With("", marker("theirs")) })
	if _, err := mine.Change(mine.Setup().With("", marker("mine"))); err == nil || !strings.Contains(err.Error(), "changed on disk") {
		t.Errorf("got %v", err)
	}
	if now, err := arena.Load(w, observers); err != nil || now.Setup().Find("theirs") == nil {
		t.Errorf("their marker is gone: %v", err)
	}
}
