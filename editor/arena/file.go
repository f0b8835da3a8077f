package arena

import (
	"bytes"
	"cmp"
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

// write refuses to replace an arena that cannot be read, since the user may yet repair it,
// and one that is neither what was last read or written here nor what is to be written.
func write(w *workspace.Workspace, tree string, was, setup Setup) error {
	encoded, err := json.Marshal(setup)
	if err != nil {
		return err
	}
	var refusal error
	err = preview.EditSetup(w, func(file *preview.Setup) {
		var held Setup
		if held, refusal = read(w, tree); refusal == nil && len(held) > 0 && !sameInFile(held, was) && !sameInFile(held, setup) {
			refusal = diag.Say("the arena of %s has changed on disk meanwhile; start the preview again to take that up", tree)
		}
		if refusal != nil {
			return
		}
		all, _ := shelfOf(file) // it has just been read
		if all[tree] = encoded; len(setup) == 0 {
			delete(all, tree)
		}
		file.Arena, _ = json.Marshal(all) // all of it is JSON already
	})
	return cmp.Or(refusal, err)
}

func sameInFile(a, b Setup) bool {
	first, err := json.Marshal(a)
	second, other := json.Marshal(b)
	return err == nil && other == nil && bytes.Equal(first, second)
}
