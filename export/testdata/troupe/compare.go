package troupe

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/exported"
	"github.com/espalier-bt/espalier/runtime/gen"
)

// Opener makes a library of the trees, in which those of patches take their place.
type Opener func(patches fs.FS, bindings ...runtime.Binding) (*runtime.Library, error)

func interpreted(m *meta.Meta, trees []*exported.Tree) Opener {
	return func(patches fs.FS, bindings ...runtime.Binding) (*runtime.Library, error) {
		return runtime.NewLibrary(m, func(name string) (*exported.Tree, error) {
			tree, err := runtime.Files(patches)(name)
			if i := slices.IndexFunc(trees, func(t *exported.Tree) bool { return t.Name == name }); i >= 0 && errors.Is(err, fs.ErrNotExist) {
				return trees[i], nil
			}
			return tree, err
		}, bindings...)
	}
}

const ticks = 24

// Compare plays each of the [Trees] as generated code and interpreted, side by side, and reports the first tick in which they differ.
func Compare(t *testing.T, generated Opener) {
	m := Meta(t)
	trees := Trees(m)
	reference := interpreted(m, trees)
	var ran atomic.Int64
	t.Cleanup(func() {
		// In some trees, only the engine calls the game.
		if int(ran.Load()) < len(trees)*3/4 {
			t.Errorf("generated code called the game in only %d of %d trees", ran.Load(), len(trees))
		}
	})
	for i, tree := range trees {
		t.Run(tree.Name, func(t *testing.T) {
			t.Parallel()
			want := newStage(t, tree, newDice(uint64(i), 1), reference, reference)
			got := newStage(t, tree, newDice(uint64(i), 1), generated, reference)
			got.must(gen.Verify(got.home, tree.Name))
			if compare(t, want, got); got.calledByGenerated {
				ran.Add(1)
			}
		})
	}
}

// newStage starts its agents in the first of two forms.
func newStage(t *testing.T, tree *exported.Tree, d dice, forms ...Opener) *stage {
	s := &stage{dice: d, t: t, tree: tree, rough: d.oneIn(2), patches: fstest.MapFS{}}
	for i, open := range forms {
		var err error
		s.libraries[i], err = open(s.patches, bindings()...)
		s.must(err)
	}
	s.home = s.libraries[0]
	s.open()
	return s
}

func compare(t *testing.T, want, got *stage) {
	var last []string
	for tick := range ticks + 1 {
		step := (*stage).tick
		if tick == ticks {
			step = (*stage).close
		}
		wanted, seen := step(want), step(got)
		if !slices.Equal(wanted, seen) {
			text, _ := exported.XML.Encode(want.tree) // XML takes any tree
			t.Fatalf("tick %d, rough: %t (-interpreted +generated):\n%s\nthe tick before:\n%s\n%s",
				tick, want.rough, difference(wanted, seen), strings.Join(last, "\n"), text)
		}
		last = wanted[:max(len(wanted)-1, 0)]
	}
}

// difference leaves out what follows from the first one.
func difference(want, got []string) string {
	const before, after = 12, 3
	same := 0
	for same < min(len(want), len(got)) && want[same] == got[same] {
		same++
	}
	from := max(same-before, 0)
	return strings.Join(want[from:same], "\n") + "\n" + cmp.Diff(want[same:min(same+after, len(want))], got[same:min(same+after, len(got))])
}
