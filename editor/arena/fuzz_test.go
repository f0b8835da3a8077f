package arena_test

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/espalier-bt/espalier/editor/arena"
	"github.com/espalier-bt/espalier/editor/preview"
	"github.com/espalier-bt/espalier/meta"
)

// A set-up that is accepted can be played, with its arena, and is still accepted after an edit.
func FuzzSetup(f *testing.F) {
	w := example(f)
	whole, err := os.ReadFile(preview.SetupPath(w))
	check(f, err)
	f.Add(whole)
	f.Add([]byte(`{"version":1,"seed":2,"speed":3,"values":{"sentry/observers":{"hp":"1"}},"arena":{"sentry/observers":[` +
		`{"name":"a","kind":"agent","x":1,"y":2,"speed":2,"sensors":[{"variable":"Combat::target","sense":"in_sight","range":6,"angle":360}]},` +
		`{"name":"p","kind":"player","x":2,"y":2}]}}`))
	stubs := preview.NewSetup()
	for _, mode := range preview.Modes(meta.Status) {
		stubs.SetStub("Guard::MoveTo", preview.Stub{Mode: mode})
		data, err := json.Marshal(stubs)
		check(f, err)
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		check(t, os.WriteFile(preview.SetupPath(w), data, 0o600))
		setup, err := preview.LoadSetup(w)
		if err != nil {
			return
		}
		for _, tree := range []string{observers, "guard"} {
			if a, err := arena.Load(w, tree); err == nil {
				if session, _ := preview.Start(w, tree, preview.Options{Setup: setup, Stage: a}); session != nil {
					a.Join(session)
					play{a, t, session}.steps(3)
				}
			}
		}
		check(t, preview.EditSetup(w, func(s *preview.Setup) { s.Seed++ }))
		edited, err := preview.LoadSetup(w)
		if check(t, err); edited.Seed != setup.Seed+1 || len(edited.Stubs) != len(setup.Stubs) {
			t.Errorf("%+v became %+v", setup, edited)
		}
	})
}
