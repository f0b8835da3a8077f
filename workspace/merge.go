package workspace

import (
	"os"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/atomicfile"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/xmlfile"
	"github.com/espalier-bt/espalier/workspace/internal/merge"
)

// A MergeSide is one of the two versions that were merged.
type MergeSide = merge.Side

// The sides, as git names them: Ours is the branch that is merged into.
const (
	Ours   = merge.Ours
	Theirs = merge.Theirs
)

// A Renumbering says that a new node or attachment of theirs has another id after a merge.
type Renumbering = merge.Renumbering

// Merged is the outcome of a [Merge].
type Merged struct {
	Data []byte
	// Conflicts has an error for each conflict that Data holds.
	Conflicts  diag.List
	Renumbered []Renumbering
}

// Merge merges what two sides have made of a tree, a prefab or a meta. base is empty if both have added
// the file. It needs no workspace, and fails if a version is no such file. path is for messages.
func Merge(path string, base, ours, theirs []byte) (Merged, error) {
	versions := [][]byte{base, ours, theirs}
	for i, data := range versions {
		var err error
		if versions[i], err = merge.Unmark(path, data); err != nil {
			return Merged{}, err
		}
	}
	result, err := merge.Files(path, versions[0], versions[1], versions[2])
	if err != nil {
		return Merged{}, err
	}
	conflicts, err := conflictsIn(path, result.Data)
	merged := Merged{Data: result.Data, Renumbered: result.Renumbered}
	for _, c := range conflicts {
		merged.Conflicts = append(merged.Conflicts, conflictProblem(path, c))
	}
	return merged, err
}

// SettleFile settles all the conflicts of a tree, prefab or meta for one side, and says how many it had.
// A file that has neither conflicts nor git's markers is not written.
func SettleFile(path string, side MergeSide) (settled int, err error) {
	held, err := os.ReadFile(path)
	if err != nil {
		return 0, diag.From(err, path)
	}
	data, err := merge.Unmark(path, held)
	if err != nil {
		return 0, err
	}
	conflicts, err := conflictsIn(path, data)
	if err != nil || len(conflicts) == 0 && !merge.HasMarkers(held) {
		return 0, err
	}
	if data, err = merge.Settle(path, data, side, everyConflict); err != nil {
		return 0, err
	}
	return len(conflicts), atomicfile.Write(path, data)
}

func everyConflict(int) bool { return true }

func conflictsIn(path string, data []byte) ([]merge.Conflict, error) {
	if !merge.MayHoldConflicts(data) {
		return nil, nil
	}
	file, err := xmlfile.Parse(path, data)
	if err != nil {
		return nil, err
	}
	return merge.Conflicts(file.Root)
}

// parseSource reads a tree or prefab, which may have git's markers.
func parseSource(path string, data []byte) (*xmlfile.File, error) {
	data, err := merge.Unmark(path, data)
	if err != nil {
		return nil, err
	}
	file, err := xmlfile.Parse(path, data)
	if err == nil {
		_, err = merge.Conflicts(file.Root)
	}
	return file, err
}

// parseMeta is like parseSource, for a meta.
func parseMeta(path string, data []byte) (*meta.Meta, error) {
	data, err := merge.Unmark(path, data)
	if err == nil {
		_, err = conflictsIn(path, data)
	}
	if err != nil {
		return nil, err
	}
	return meta.Parse(path, data)
}

func conflictProblem(path string, c merge.Conflict) diag.Diagnostic {
	return diag.Diagnostic{
		Code: "merge-conflict", File: path, Line: c.Line,
		Message: diag.Say("merge conflict over %s (ours: %s; theirs: %s)", c.Subject, c.Sides[Ours], c.Sides[Theirs]),
	}
}
