package preview_test

import (
	"slices"
	"testing"

	"github.com/espalier-bt/espalier/editor/preview"
)

func TestAnEventThatNothingHandlesIsReportedOnce(t *testing.T) {
	w := castle(t)
	r := play(t, w, "tank/tank", preview.Options{})
	r.run(2)
	for _, name := range []string{"OnHit", "Attack"} {
		check(t, r.Fire(name, zeroArguments(treeOf(t, w, "tank/tank").Scope().Agent.Method(name))))
		r.run(1)
	}
	check(t, r.Rewind(3))
	if r.run(1); !slices.Equal(r.notices, []string{"Fired Attack, but no running node handles it"}) {
		t.Errorf("the notices are %q", r.notices)
	}
}
