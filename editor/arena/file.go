package arena

import (
	"bytes"
	"encoding/json"

	"github.com/espalier-bt/espalier/editor/preview"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

// shelf is the arenas in the preview's set-up, by tree. One that is damaged does not spoil the others.
type shelf map[string]json.RawMessage

func shelfOf(setup *preview.Setup) (shelf, error) {
	all := shelf{}
	if len(setup.Arena) == 0 || string(setup.Arena) == "null" {
		return all, nil
	}
	return all, json.Unmarshal(setup.Arena, &all)
}

func read(w *workspace.Workspace, tree string) (setup Setup, err error) {
	file, err := preview.LoadSetup(w)
	if err != nil {
		return nil, err
	}
	all, err := shelfOf(file)
	if err == nil && all[tree] != nil {
		decoder := json.NewDecoder(bytes.NewReader(all[tree]))
		decoder.DisallowUnknownFields()
		err = decoder.Decode(&setup)
	}
	if err == nil {
		err = setup.check()
	}
	if err != nil {
		return nil, diag.Diagnostic{File: preview.SetupPath(w), Message: diag.Say("the arena of %s cannot be read: %s", tree, diag.Because(err))}
	}
	return setup, nil
}

// write refuses to replace an arena that cannot be read, since the user may yet repair it.
func write(w *workspace.Workspace, tree string, setup Setup) error {
	if _, err := read(w, tree); err != nil {
		return err
	}
	encoded, err := json.Marshal(setup)
	if err != nil {
		return err
	}
	return preview.EditSetup(w, func(file *preview.Setup) {
		all, _ := shelfOf(file) // it has just been read
		if all[tree] = encoded; len(setup) == 0 {
			delete(all, tree)
		}
		file.Arena, _ = json.Marshal(all) // all of it is JSON already
	})
}
